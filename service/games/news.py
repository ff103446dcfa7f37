"""Where a player's news begins: after what they are known to have been shown."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from engine.record.entries import Entry
from engine.table.core.state import is_secret_note
from engine.table.game import Game
from engine.table.rules.take_backs import is_move
from service.errors import Forbidden, Invalid
from service.games.access import admit
from service.games.repository import GameRepository
from service.games.writer import listing
from service.responses import Seen
from service.store import Store
from service.store.logs import HeadMoved


def shown_to(store: Store, game: Game[Any], player: str, seen: int) -> int:
    """The last entry that they have `seen`, or that a notice told of before their last move. So the
    latest notice has all that came since they last looked or played."""
    entries, id = game.entries(), game.table.created.game
    moves = (e.seq for e in reversed(entries) if is_move(e) and (e.body or {})["by"] == player)
    moved = next(moves, 0)
    # A player with nowhere to be sent a notice has learnt of their turn in another way.
    told = (
        each.seq
        for each in store.deliveries.of(id)
        if each.player == player and each.seq < moved and (each.delivered or not each.channel)
    )
    return _past_own_commands(entries, max([seen, *told]), player)


def _past_own_commands(entries: Sequence[Entry], shown: int, player: str) -> int:
    """Up to the first thing that somebody else did. The last one's outcome is told again."""
    for entry in (each for each in entries[shown:] if each.kind in ("command", "dice")):
        body = entry.body or {}
        if body.get("via") in ("forced", "standing-order", "start"):
            continue
        if body.get("by") == player:
            shown = entry.seq
        elif body.get("command", {}).get("type") != "standing" and not is_secret_note(entry):
            break
    return shown


class News:
    def __init__(self, store: Store, repository: GameRepository) -> None:
        self._store = store
        self._repository = repository

    def seen(self, id: str, player: str) -> Seen:
        with self._repository.open(id) as game:
            return Seen(shown_to(self._store, game, player, self._mark(game, player)))

    def see(self, id: str, player: str, seq: int) -> Seen:
        """The mark never goes back. It takes a note that it covers out of the inbox."""
        with self._repository.open(id) as game:
            table, before = game.table, self._mark(game, player)
            if seq > table.seq:
                raise Invalid("no-such-entry", f"The log ends at entry {table.seq}.")
            if seq > before:
                self._store.seen.put(id, player, seq)
            if table.unanswered:
                with suppress(HeadMoved):  # The append has listed the game afresh.
                    self._store.logs.relist(listing(self._store, game), table.seq)
        return Seen(max(seq, before))

    def _mark(self, game: Game[Any], player: str) -> int:
        admit(game, player)
        if player not in game.table.members:
            raise Forbidden("not-seated", "Only a game's players and its judge have news of it.")
        seq = self._store.seen.of(game.table.created.game, player)
        return seq if seq <= game.table.seq else 0  # A restore can shorten the log.
