"""Whether the points of backdrop.csv tell how the map lies in its picture."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from engine.grid.hexes import Grid
from engine.grid.projection import Projection, fitted, settle_a_projection
from engine.table.components import FittedPoint, Flaw

BACKDROP = "backdrop"
PICTURES = "map.png", "map.jpg", "map.jpeg"
MOST_POINTS = 100
#: In hexes. A point that is further from the fit is in the wrong hex, or nearly.
_FURTHEST = 0.3


class Scan(NamedTuple):
    """A picture of the map. Its size is in pixels, as it is shown."""

    sha256: str
    width: int
    height: int


def projection(grid: Grid, points: Sequence[FittedPoint]) -> Projection:
    """From the grid's points to the picture's pixels."""
    return fitted([grid.centre(each.hex) for each in points], [(p.x, p.y) for p in points])


def backdrop_flaws(grid: Grid, points: Sequence[FittedPoint], scan: Scan) -> Iterator[Flaw]:
    if strays := [*_strays(grid, points, scan)]:
        yield from strays
    elif not 4 <= len(points) <= MOST_POINTS:
        yield Flaw(BACKDROP, f"Give from 4 to {MOST_POINTS} hexes, near the corners of the map.")
    elif not _settle(grid, points):
        yield Flaw(
            BACKDROP, "All its hexes, or all but one, are in a line. Add others, far off it."
        )
    elif _miss(grid, points) > _FURTHEST:
        yield _misfit(grid, points)


def _strays(grid: Grid, points: Sequence[FittedPoint], scan: Scan) -> Iterator[Flaw]:
    outside = f"It is outside the picture, which is {scan.width} by {scan.height} pixels."
    for point in points:
        if point.hex not in grid:
            yield Flaw(BACKDROP, f"Hex {point.hex} is not in hexes.csv.", point, "hex")
        if point.x > scan.width or point.y > scan.height:
            yield Flaw(BACKDROP, outside, point, "x" if point.x > scan.width else "y")


def _settle(grid: Grid, points: Sequence[FittedPoint]) -> bool:
    return settle_a_projection([grid.axial[each.hex] for each in points])


def _miss(grid: Grid, points: Sequence[FittedPoint]) -> float:
    """How many hexes the worst point is from the fit."""
    fit, centres = projection(grid, points), [grid.centre(each.hex) for each in points]
    if not all(map(fit.shows, centres)):
        return float("inf")
    misses = (dist(fit(c), (p.x, p.y)) / fit.width(c) for c, p in zip(centres, points, strict=True))
    return max(misses) if all(fit.shows(grid.centre(h)) for h in grid.axial) else float("inf")


def _misfit(grid: Grid, points: Sequence[FittedPoint]) -> Flaw:
    """A row is blamed if it is the only one without which the others agree."""
    without = {point: [each for each in points if each != point] for point in points}
    blamed = [
        point
        for point, others in without.items()
        if _settle(grid, others) and _miss(grid, others) <= _FURTHEST
    ]
    if len(blamed) == 1 and len(points) > 5:
        x, y = projection(grid, without[blamed[0]])(grid.centre(blamed[0].hex))
        message = f"The other rows put the centre of {blamed[0].hex} at {x:.0f}, {y:.0f}."
        return Flaw(BACKDROP, message, blamed[0], "hex")
    return Flaw(
        BACKDROP,
        "No view of a flat map has these hexes at these points. Check their numbers, that x runs "
        "right and y down, and the grid in settings.toml.",
    )
