"""6.1 Range and 6.2.1 Line of sight."""

from collections.abc import Iterable, Iterator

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


def seen_from(state: State, unit: str, hex: Hex) -> Iterable[Hex]:
    """What the unit would see from a hex."""
    view, limit = in_line(state, hex), reach(state, unit)
    return view if limit == LONGEST_SIGHT else [other for other in view if view[other] <= limit]


def watchers(state: State, side: Side, hex: Hex) -> Iterator[str]:
    """The side's pieces that see the hex. Passengers see by their own status."""
    view, stacks, pieces = in_line(state, hex), state.stacks, state.pieces
    for other in filter(stacks.__contains__, view):
        for unit in stacks[other]:
            if pieces[unit].side == side:
                for each in unit, *pieces[unit].passengers:
                    if view[other] <= reach(state, each):
                        yield each
