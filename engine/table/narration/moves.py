"""The moves that a take-back or a rewind can name."""

from typing import Any

from msgspec import Struct

from engine.table.core.parts import waiting_after
from engine.table.core.types import Side
from engine.table.game import PUBLIC, Game, Reader, cancelled, fact_of
from engine.table.order_text import write_order
from engine.table.rules.take_backs import moves_that_stand


class StandingMove(Struct):
    seq: int
    side: Side
    #: Null if it is sealed.
    order: str | None
    #: Whether others do not know of it. A ruling that the players agree on cannot name it then.
    secret: bool


class StandingMoves(Struct):
    moves: list[StandingMove]
    #: The reader's last move or, if that was part of a combat, the move that began the combat.
    suggested: int | None = None


def standing_moves(game: Game[Any], reader: Reader) -> StandingMoves:
    """Those that the reader can name."""
    entries, title, found = game.readable(game.entries(), reader), game.title, StandingMoves([])
    moves, known = moves_that_stand(game, reader), moves_that_stand(game, PUBLIC)
    void, combat = cancelled(entries), set(title.presentation.combat_decisions)
    waiting: dict[Side, str] = {}
    begun = None
    for entry in (each for each in entries if each.seq not in void):
        if fact := fact_of(entry):
            waiting = waiting_after(waiting, fact)
            if fact["type"] == "asked" and combat.isdisjoint(waiting.values()):
                begun = None
        elif side := moves.get(entry.seq):
            if begun is None or combat.isdisjoint(waiting.values()):
                begun = entry.seq
            body = entry.body
            order = write_order(title, title.read_logged(body["command"])) if body else None
            found.moves.append(StandingMove(entry.seq, side, order, entry.seq not in known))
            found.suggested = begun if side == reader else found.suggested
    return found
