"""The signs that tell terrain and water apart without their colours."""

from collections.abc import Iterable, Sequence
from math import pi, sin

from engine.grid.hexes import Point
from engine.table.title.shapes import Lines, Stroke

#: Each kind's colour, and its lines around the origin.
_SIGNS: dict[str, tuple[str, Sequence[Sequence[Point]]]] = {
    "forest": ("#5f8a4c", [[(0, 0.09), (0, 0.04), (-0.06, 0.04), (0, -0.09), (0.06, 0.04),
                            (0, 0.04)]]),
    "rough": ("#a08650", [[(-0.09, 0.03), (-0.05, -0.02), (0, -0.04), (0.05, -0.02),
                           (0.09, 0.03)]]),
    "marsh": ("#4f9285", [[(-0.1, 0.04), (0.1, 0.04)], [(0, 0.04), (0, -0.07)],
                          [(-0.07, -0.04), (-0.035, 0.04)], [(0.07, -0.04), (0.035, 0.04)]]),
    "mountain": ("#6f5640", [[(-0.12, 0.07), (-0.03, -0.09), (0.05, 0.07)],
                             [(0.025, 0.02), (0.06, -0.04), (0.12, 0.07)]]),
    "sea": ("#8db6d6", [[(n * 0.025 - 0.1, 0.02 * sin(n * pi / 2)) for n in range(9)]]),
}  # fmt: skip
#: Clear of a hex's number, its city and its name.
IN_A_HEX = (-0.29, -0.15), (0.29, -0.15), (-0.22, 0.16), (0.22, 0.16)
IN_A_KEY = (-0.14, 0.0), (0.14, 0.0)


def signs(terrain: str, places: Iterable[Point]) -> list[Lines]:
    """Nothing for clear terrain, or for a kind that an owner has added."""
    if terrain not in _SIGNS:
        return []
    colour, sign = _SIGNS[terrain]
    runs = [[(x + east, y + south) for x, y in run] for east, south in places for run in sign]
    return [Lines(runs, Stroke(colour, 0.016))]


def winding(straight: Lines) -> Lines:
    """A river meanders, as no road does."""
    bends = [(n / 8, 0.06 * sin(n * pi / 4)) for n in range(9)]
    runs = [
        [(x + (u - x) * on - (v - y) * off, y + (v - y) * on + (u - x) * off) for on, off in bends]
        for (x, y), (u, v) in straight.runs
    ]
    return Lines(runs, straight.stroke)
