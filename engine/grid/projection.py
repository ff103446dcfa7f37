"""How a flat map lies in a photograph of it."""

from collections.abc import Sequence
from itertools import combinations
from math import dist
from statistics import fmean
from typing import NamedTuple

from engine.grid.hexes import Axial, Point

Terms = tuple[float, float, float]


class Projection(NamedTuple):
    """Each is a x + b y + c of a point, which lands at `across` / `depth`, `down` / `depth`."""

    across: Terms
    down: Terms
    depth: Terms

    def __call__(self, point: Point) -> Point:
        x, y, depth = (a * point[0] + b * point[1] + c for a, b, c in self)
        return x / depth, y / depth

    def shows(self, point: Point) -> bool:
        """Whether it is before the horizon, and not seen in a mirror."""
        (a, b, c), (d, e, f), (g, h, i) = self
        handedness = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
        return handedness > 1e-6 and g * point[0] + h * point[1] + i > 0.01

    def width(self, point: Point) -> float:
        """What a length of 1 becomes, near a point."""
        x, y = point
        return fmean(dist(self(point), self(to)) for to in ((x + 1e-3, y), (x, y + 1e-3))) * 1e3

    def from_origin(self, origin: Point, unit: float) -> "Projection":
        """The same, for points that are measured from `origin` in steps of `unit`."""
        x, y = origin
        return Projection(*((a * unit, b * unit, a * x + b * y + c) for a, b, c in self))


def settle_a_projection(points: Sequence[Axial]) -> bool:
    """Four or more different points do, unless all but one of them are in a line."""
    return len(points) > 3 and all(
        sum((c - a) * (y - b) != (d - b) * (x - a) for x, y in points) > 1
        for (a, b), (c, d) in combinations(points[:3], 2)
    )


def fitted(points: Sequence[Point], places: Sequence[Point]) -> Projection:
    """By least squares. If the places settle nothing, it `shows` nothing."""
    (x0, y0), (u0, v0) = (map(fmean, zip(*each, strict=True)) for each in (points, places))
    rows: list[tuple[float, ...]] = []
    for (x, y), (u, v) in zip(points, places, strict=True):
        x, y, u, v = x - x0, y - y0, u - u0, v - v0
        rows += (x, y, 1, 0, 0, 0, -u * x, -u * y, u), (0, 0, 0, x, y, 1, -v * x, -v * y, v)
    normal = [[sum(row[i] * row[j] for row in rows) for j in range(9)] for i in range(8)]
    a, b, c, d, e, f, g, h = _solved(normal)
    across, down = (a + u0 * g, b + u0 * h, c + u0), (d + v0 * g, e + v0 * h, f + v0)
    return Projection(across, down, (g, h, 1)).from_origin((-x0, -y0), 1)


def _solved(rows: list[list[float]]) -> list[float]:
    """Normal equations need no exchange of rows."""
    for n in range(len(rows)):
        if rows[n][n] < 1e-9:
            return [0] * len(rows)
        pivot = [value / rows[n][n] for value in rows[n]]
        rows = [[v - row[n] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[-1] for row in rows]
