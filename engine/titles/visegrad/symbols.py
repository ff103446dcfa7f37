"""The NATO symbol of each type of unit."""

from collections.abc import Iterator
from math import cos, pi, sin

from engine.grid.hexes import Point
from engine.table.title.shapes import INK, PAPER, Box, Disc, Key, Lines, Shape, Stroke, rectangle
from engine.titles.visegrad.sheets import UnitType

Run = list[Point]


def _arc(x: float, y: float, wide: float, high: float, start: float) -> Run:
    """Half an ellipse, clockwise from the angle `start`."""
    angles = (start + n * pi / 6 for n in range(7))
    return [(x + wide * cos(angle), y + high * sin(angle)) for angle in angles]


# The frame reaches from -1 to 1 both ways.
_CROSS: list[Run] = [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]
_TRACK: Run = [
    *_arc(0.35, 0, 0.35, 0.52, -pi / 2),
    *_arc(-0.35, 0, 0.35, 0.52, pi / 2),
    (0.35, -0.52),
]
_CANOPY = [_arc(x, 0.82, 0.24, 0.36, pi) for x in (-0.24, 0.24)]
_ROTOR: Run = [(-0.7, -0.5), (0.7, 0.5), (0.7, -0.5), (-0.7, 0.5), (-0.7, -0.5)]
_ANCHOR: list[Run] = [
    [(0, -0.72), (0, 0.7)],
    [(-0.28, -0.38), (0.28, -0.38)],
    _arc(0, 0.1, 0.55, 0.6, 0),
]
_SIGNS: dict[UnitType, list[Run]] = {
    "armor": [_TRACK],
    "mech": [*_CROSS, _TRACK],
    "motorized": [*_CROSS, [(0, -1), (0, 1)]],
    "infantry": _CROSS,
    "artillery": [],
    "marine": _ANCHOR,
    "airborne": [*_CROSS, *_CANOPY],
    "airmobile": [_ROTOR],
}


def symbol(type: UnitType, width: float, height: float) -> list[Shape]:
    """Around the origin."""
    pen = Stroke(INK, height / 12)
    frame = rectangle(Box(-width / 2, -height / 2, width, height), PAPER, pen)
    if type == "artillery":
        return [frame, Disc((0, 0), height / 4.5, INK)]
    runs = [[(x * width / 2, y * height / 2) for x, y in run] for run in _SIGNS[type]]
    return [frame, Lines(runs, pen)]


def symbol_keys() -> Iterator[Key]:
    for type in _SIGNS:
        yield Key("mechanized" if type == "mech" else type, symbol(type, 0.38, 0.26))
