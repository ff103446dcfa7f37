"""A stack too deep for its hex goes on in an empty one, on a card that says where it stands."""

from collections.abc import Collection
from math import dist

from engine.grid.hexes import Grid, Hex
from engine.table.title.shapes import (
    INK,
    PAPER,
    SMALL_PRINT,
    Box,
    Group,
    Label,
    Lines,
    Shape,
    Stroke,
    rectangle,
)
from engine.titles.beartrap.state import State

_TOP, _HALF = -0.49, 0.495
_REACH = 4


def spare_hex(state: State, hex: Hex, taken: Collection[Hex]) -> Hex:
    """The nearest where a card hides little, and has room above for its heading."""
    board, grid = state.board, state.board.grid

    def cost(spare: Hex) -> float:
        row, (_, y) = board.hexes[spare], grid.centre(spare)
        marked = bool(row.landmark or row.label or row.hotel) or spare in state.rubble
        above = [each for each in grid.neighbours[spare] if grid.centre(each)[1] < y - 0.1]
        deep = any(len(state.stacks.get(each, ())) > 3 for each in above)
        return grid.distance(hex, spare) + 100 * (spare in taken) + 1.5 * marked + 0.5 * deep

    return min(grid.within(hex, _REACH), key=cost)


def card(grid: Grid, hex: Hex, spare: Hex, bottom: float) -> Group:
    """Its heading takes the place of the spare hex's number, and a line ties it to the stack."""
    (x, y), (east, south) = grid.centre(spare), grid.centre(hex)
    share = 1 - 0.3 / dist((x, y), (east, south))
    tie = [[(0.0, 0.0), ((east - x) * share, (south - y) * share)]]
    shapes: list[Shape] = [
        Lines(tie, Stroke(INK, 0.045)),
        rectangle(Box(-_HALF, _TOP, 2 * _HALF, bottom - _TOP + 0.015), PAPER, Stroke(INK, 0.02)),
        Label((0, -0.35), f"also in {hex}", SMALL_PRINT, bold=True, room=0.92),
    ]
    return Group(shapes, (x, y), about={"hex": hex, "overflow": spare})
