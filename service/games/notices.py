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
from reports.text import last_move, story
from service.games.due_work import addressee
from service.games.repository import GameRepository
from service.settings import Settings


class Notice(Struct, kw_only=True):
    #: `your-move`, `news` or `reminder`.
    kind: str
    game: str
    title: str
    player: str
    side: Side
    seq: int
    headline: str
    #: Since the player last moved.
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
    headline, wanted = _wanted(game, side, reader)
    judging = side == EVERYTHING and table.dispute
    after = judging.seq - 1 if judging else last_move(record, side)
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


def _wanted(game: Game[Any], side: Side, reader: str) -> tuple[str, str]:
    table, now = game.table, prompt(game, reader)
    if side == EVERYTHING:
        return "A dispute waits for your ruling", f"See it with: hexlog show {table.created.game}"
    if table.dispute and side in table.dispute.waiting_for:
        return "A dispute waits for your answer", f"Send answer-dispute, with your statement. {now}"
    if table.result:
        return "The game is over", "Only `hexlog download`, for the record and the report."
    if side in table.unseeded and side in table.players:
        again = f"Look the game over, and give a new seed with: hexlog join {table.created.game}"
        return "Your game has new dice", f"Your last moves may have been undone. {again}"
    if side in table.unseeded:
        return "A seat is kept for you", f"Take it with: hexlog join {table.created.game}"
    if table.offer and side in table.yet_to_accept:
        answers = f"accept-take-back {table.offer.seq}, or decline-take-back"
        return "A take-back is asked for", f"Send {answers}. {now}"
    if table.times[side].expired:
        return "Your time has run out", f"Your opponent may claim the win until you move. {now}"
    if any(table.times[other].expired for other in table.others(side)):
        return "Your opponent is out of time", f"You may send claim, or give-time, or wait. {now}"
    return "Your move" if side in game.waiting_for else "News of your game", now
