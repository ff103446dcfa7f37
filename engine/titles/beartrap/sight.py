"""6.1 Range and 6.2.1 Line of sight."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.titles.beartrap.board import LONGEST_SIGHT
from engine.titles.beartrap.state import State


def reach(state: State, unit: str) -> int:
    """How far the unit sees and fires; -1 if it sees nothing, not even its own hex."""
    piece = state.pieces[unit]
    if not piece.able:
        return -1
    return 1 if state.night else LONGEST_SIGHT if piece.status == "normal" else 2


def in_line(state: State, hex: Hex) -> dict[Hex, int]:
    """The hexes with a line of sight to this one, and their range."""
    return state.board.view_from(hex, state.options["city-sight"] == "road")


def sees(state: State, unit: str, hex: Hex) -> bool:
    return in_line(state, state.hex_of(unit)).get(hex, 99) <= reach(state, unit)


def seen_from(state: State, unit: str, hex: Hex) -> Iterator[Hex]:
    """What the unit would see from a hex."""
    limit = reach(state, unit)
    return (other for other, distance in in_line(state, hex).items() if distance <= limit)


def watchers(state: State, side: Side, hex: Hex) -> Iterator[str]:
    """The side's pieces that see the hex. Passengers see by their own status."""
    for other, distance in _held_in_line(state, hex):
        for unit in state.with_passengers(state.stacks[other]):
            if state.pieces[unit].side == side and distance <= reach(state, unit):
                yield unit


def stacks_seen_from(state: State, unit: str, hex: Hex) -> list[Hex]:
    """What the unit, or anyone aboard it, would see from a hex."""
    limit = max(reach(state, each) for each in state.with_passengers([unit]))
    return [other for other, distance in _held_in_line(state, hex) if distance <= limit]


def _held_in_line(state: State, hex: Hex) -> list[tuple[Hex, int]]:
    view = in_line(state, hex)
    return [(other, view[other]) for other in filter(state.stacks.__contains__, view)]
