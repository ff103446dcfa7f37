"""Change a copy of one reader's view, to ask what would happen if."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal
from engine.titles.beartrap import facing
from engine.titles.beartrap.changes import put
from engine.titles.beartrap.stacking import check_hex, check_level
from engine.titles.beartrap.state import Chit, State
from engine.titles.beartrap.terms import Level, enemy

T = TypeVar("T")


def check_known(view: State, unit: str) -> None:
    if unit not in view.pieces:
        raise Refusal("4.3", f"This game has no unit {unit}. The map shows those in play.")
    if view.pieces[unit].counter is None:
        raise Refusal("3.6", f"You have not seen what {unit} is.")


def take_for_infantry(view: State) -> list[str]:
    """Each piece that the reader has not seen, as an assault's odds do. Returns which they are."""
    unknown = [unit for unit, piece in view.pieces.items() if piece.counter is None]
    pool = sorted(view.board.pool, key=lambda each: view.board.counters[each].type != "infantry")
    for unit in unknown:
        view.pieces[unit].counter = pool[0]
    return unknown


def stand(view: State, unit: str, hex: Hex, level: Level, towards: Hex) -> None:
    check_hex(view, hex)
    check_level(view, unit, hex, level)
    counter = view.counter(unit)
    if counter.off_map:
        raise Refusal("6.5", f"{unit} fires from off the map, and never comes on.")
    if view.at(hex, level, enemy(counter.side)):
        raise Refusal("3.1.4", f"The enemy holds {hex}, so {unit} cannot be there.")
    piece = put(view, unit, hex, level)
    if not counter.leader:
        piece.facing = facing.towards(view.board, hex, towards)
        piece.rear = facing.way_back(view.board, hex, piece.facing) if counter.vehicle else None


def now_or_later(
    view: State, units: Sequence[str], attempt: Callable[[], T]
) -> tuple[T, Refusal | None]:
    """Try it on the chit in hand and, failing that, with a fresh action for each of the units. With
    the outcome comes what stood against it on a chit of their own side."""
    side, objection = view.pieces[units[0]].side, None
    if view.chit and view.chit.side == side:
        try:
            return attempt(), None
        except Refusal as refusal:
            objection = refusal
    in_hand = view.chit, view.action
    free_to_act(view, units)
    try:
        return attempt(), objection
    finally:
        view.chit, view.action = in_hand


def free_to_act(view: State, units: Sequence[str]) -> None:
    """9.0 has the one chit on which any unit may act, whatever it has done."""
    carriers = [carrier for unit in units if (carrier := view.pieces[unit].carrier)]
    view.chit = Chit("desperation", view.pieces[units[0]].side, rallied=[*units, *carriers])
    view.action = None
