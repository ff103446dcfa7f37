"""What NATO's unit symbols are made of. The frame reaches from -1 to 1 both ways."""

from collections.abc import Sequence
from math import cos, pi, sin

from engine.grid.hexes import Point
from engine.table.title.shapes import INK, PAPER, Box, Lines, Shape, Stroke, rectangle

Run = list[Point]


def arc(x: float, y: float, wide: float, high: float, start: float) -> Run:
    """Half an ellipse, clockwise from the angle `start`."""
    angles = (start + n * pi / 6 for n in range(7))
    return [(x + wide * cos(angle), y + high * sin(angle)) for angle in angles]


CROSS: list[Run] = [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]
TRACK: Run = [
    *arc(0.35, 0, 0.35, 0.52, -pi / 2),
    *arc(-0.35, 0, 0.35, 0.52, pi / 2),
    (0.35, -0.52),
]
WHEELED: Run = [(0, -1), (0, 1)]


def framed(sign: Sequence[Run], width: float, height: float) -> list[Shape]:
    """Around the origin."""
    pen = Stroke(INK, height / 12)
    frame = rectangle(Box(-width / 2, -height / 2, width, height), PAPER, pen)
    return [frame, Lines([[(x * width / 2, y * height / 2) for x, y in run] for run in sign], pen)]
