"""What a notice says. All of it comes from its reader's view."""

from typing import Any, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from engine.record.file import Record
from engine.record.receipts import Receipt
from engine.table.core.time_used import stamp
from engine.table.core.types import Side
from engine.table.game import EVERYTHING, Game
from engine.table.live.actions import prompt
from reports.svg import map_svg
from reports.text import story
from service.games.due_work import addressee
from service.games.news import shown_to
from service.games.repository import GameRepository
from service.settings import Settings
from service.store import Store

_MOVE, _NEWS, _OVER = "Your move", "News of your game", "The game is over"


class Notice(Struct, kw_only=True):
    #: `your-move`, `news` or `reminder`.
    kind: str
    game: str
    title: str
    player: str
    side: Side
    seq: int
    headline: str
    #: Since the player was last shown the game.
    happened: list[str]
    wanted: str
    deadline: str | None
    link: str
    receipt: Receipt
    #: Left out if the webhook's owner has asked for that.
    map_svg: str | UnsetType = UNSET


class Composed(NamedTuple):
    notice: Notice
    #: As the player may read it.
    record: Record
    #: The entry after which the news begins.
    after: int


def compose(
    store: Store,
    repository: GameRepository,
    settings: Settings,
    game: Game[Any],
    side: Side,
    reminder: bool,
    with_map: bool,
) -> Composed:
    table, id = game.table, game.table.created.game
    player = addressee(game, side)
    reader = game.reader(player)
    record = repository.record(game, reader)
    deadline = table.deadlines().get(side)
    if side == EVERYTHING and table.dispute:
        after = table.dispute.seq - 1
    else:
        seen = store.seen.of(id, player)  # If they were quicker than the notice, it tells it all.
        after = shown_to(store, game, player, seen if seen < table.seq else 0)
    headline, wanted = _wanted(game, side, reader)
    if (said := table.unanswered.get(side, 0)) > after and headline in (_NEWS, _OVER, _MOVE):
        headline = _said(record, said, table.changed_at.get(side, 0)) or headline
    notice = Notice(
        kind="reminder" if reminder else "your-move" if side in game.waiting_for else "news",
        game=id,
        title=game.title.name,
        player=player,
        side=side,
        seq=table.seq,
        headline="Your time is running out" if reminder else headline,
        happened=list(story(record, after)),
        wanted=wanted,
        deadline=None if deadline is None else stamp(deadline),
        link=f"{settings.url}/games/{id}",
        receipt=record.receipt,
        map_svg=map_svg(game.title, game.positions[reader]).decode() if with_map else UNSET,
    )
    return Composed(notice, record, after)


def _said(record: Record, seq: int, changed_at: int) -> str | None:
    """The headline for a note, a file or a sealed order, unless play has gone on since."""
    if record.entries[seq - 1].kind == "command":
        if "attachment" in (record.entries[seq - 1].body or {})["command"]:
            return "A file for you" if seq + 1 >= changed_at else None
        return "A note for you" if seq > changed_at else None
    return "An order was sealed" if seq + 1 >= len(record.entries) else None


def _wanted(game: Game[Any], side: Side, reader: str) -> tuple[str, str]:
    table, now = game.table, prompt(game, reader)
    if side == EVERYTHING:
        return "A dispute waits for your ruling", f"See it with: hexlog show {table.created.game}"
    if table.dispute and side in table.dispute.waiting_for:
        return "A dispute waits for your answer", f"Send answer-dispute, with your statement. {now}"
    if side in table.yet_to_back:
        return "A ruling is proposed", f"Send the same ruling to agree, or decline-ruling. {now}"
    if table.result:
        return _OVER, "Only `hexlog download`, for the record and the report."
    if side in table.unseeded and side in table.players:
        again = f"Look the game over, and give a new seed with: hexlog join {table.created.game}"
        return "Your game has new dice", f"Your last moves may have been undone. {again}"
    if side in table.unseeded:
        id = table.created.game
        decline = "" if table.created.tournament else f"; or decline it with: hexlog cancel {id}"
        return "A seat is kept for you", f"Take it with: hexlog join {id}{decline}"
    if table.offer and side in table.yet_to_accept:
        answers = f"accept-take-back {table.offer.seq}, or decline-take-back"
        return "A take-back is asked for", f"Send {answers}. {now}"
    if table.times[side].expired:
        return "Your time has run out", f"Your opponent may claim the win until you move. {now}"
    if any(table.times[other].expired for other in table.others(side)):
        return "Your opponent is out of time", f"You may send claim, or give-time, or wait. {now}"
    return _MOVE if side in game.waiting_for else _NEWS, now
