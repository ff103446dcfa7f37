"""The moves that a take-back or a rewind can name."""

from typing import Any

from msgspec import Struct

from engine.table.core.parts import waiting_after
from engine.table.core.types import Side
from engine.table.game import Game, Reader, cancelled, fact_of
from engine.table.narration.undone import is_play
from engine.table.order_text import write_order
from engine.table.rules.take_backs import is_move, last_departure


class StandingMove(Struct):
    seq: int
    side: Side
    order: str
    #: Whether others cannot read it. A ruling that the players agree on cannot name it then.
    secret: bool


class StandingMoves(Struct):
    moves: list[StandingMove]
    #: The reader's last move or, if that was part of a combat, the move that began the combat.
    suggested: int | None = None


def standing_moves(game: Game[Any], reader: Reader) -> StandingMoves:
    """Those that the reader can read."""
    entries, title, found = game.readable(game.entries(), reader), game.title, StandingMoves([])
    void, start = cancelled(entries), last_departure(game.table)
    waiting: dict[Side, str] = {}
    begun = None
    for entry in (each for each in entries if each.seq not in void):
        if fact := fact_of(entry):
            waiting = waiting_after(waiting, fact)
        elif entry.kind in ("command", None) and is_play(entry):
            if not set(waiting.values()) & set(title.presentation.combat_decisions):
                begun = None
            if (body := entry.body) and is_move(entry) and entry.seq > start:
                begun = begun or entry.seq
                order = write_order(title, title.read_logged(body["command"]))
                secret = entry.audience is not None and entry.seq > game.table.opened_at
                move = StandingMove(entry.seq, body["side"], order, secret)
                found.moves.append(move)
                found.suggested = begun if move.side == reader else found.suggested
    return found
