"""What a straight line between two hex centres crosses, worked out exactly."""

from fractions import Fraction
from functools import cache

from engine.grid.hexes import STEPS, Axial, Grid, Hex


def crossed(grid: Grid, start: Hex, end: Hex) -> list[tuple[Hex | None, ...]]:
    """Between the two ends: each hex that the line passes through, and as a pair the two hexes of
    each hexside that it runs along. Touching a corner is neither. None is off the map."""
    (q, r), (end_q, end_r) = grid.axial[start], grid.axial[end]
    return [
        tuple(grid.at.get((q + dq, r + dr)) for dq, dr in group)
        for group in _crossed((end_q - q, end_r - r))
    ]


def sectors(grid: Grid, start: Hex, end: Hex) -> list[int]:
    """The hexside by which a line leaves `start` for `end`: two, if it leaves by a corner."""
    (q, r), (end_q, end_r) = grid.axial[start], grid.axial[end]
    line = _across((end_q - q, end_r - r))
    nearness = [sum(a * b for a, b in zip(line, _across(step), strict=True)) for step in STEPS]
    return [direction for direction in range(6) if nearness[direction] == max(nearness)]


def straight_row(grid: Grid, start: Hex, end: Hex) -> list[Hex] | None:
    """From `start` to `end`, both included, if they lie in one row of hexes on the map."""
    direction, row = sectors(grid, start, end)[0], [start]
    for _ in range(grid.distance(start, end)):
        if (onward := grid.ring[row[-1]][direction]) is None:
            return None
        row.append(onward)
    return row if row[-1] == end else None


def _across(offset: Axial) -> tuple[int, int, int]:
    """Distances across the three pairs of hexsides: a hex is where each is within 1."""
    q, r = offset
    return q - r, q + 2 * r, -2 * q - r


@cache
def _crossed(end: Axial) -> list[tuple[Axial, ...]]:
    reach = max(abs(end[0]), abs(end[1])) + 1
    stretches: dict[tuple[Fraction, Fraction], list[Axial]] = {}
    for hex in ((q, r) for q in range(-reach, reach + 1) for r in range(-reach, reach + 1)):
        enters, leaves = Fraction(0), Fraction(1)
        for speed, centre in zip(_across(end), _across(hex), strict=True):
            if speed:
                bounds = Fraction(centre - 1, speed), Fraction(centre + 1, speed)
                enters, leaves = max(enters, min(bounds)), min(leaves, max(bounds))
            elif abs(centre) > 1:
                leaves = enters
        if enters < leaves and hex not in ((0, 0), end):
            # Two hexes share a stretch of the line only if it is their common side.
            stretches.setdefault((enters, leaves), []).append(hex)
    return [tuple(hexes) for _, hexes in sorted(stretches.items())]
