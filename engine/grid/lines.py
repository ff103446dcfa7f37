"""What a straight line between two hex centres crosses, worked out exactly."""

from collections.abc import Container
from functools import cache
from itertools import product
from math import prod

from engine.grid.hexes import STEPS, Axial, Grid, Hex, offsets_within


def crossed(grid: Grid, start: Hex, end: Hex) -> list[tuple[Hex | None, ...]]:
    """Between the two ends: each hex that the line passes through, and as a pair the two hexes of
    each hexside that it runs along. Touching a corner is neither. None is off the map."""
    (q, r), (end_q, end_r) = grid.axial[start], grid.axial[end]
    return [
        tuple(grid.at.get((q + dq, r + dr)) for dq, dr in group)
        for group in _crossed((end_q - q, end_r - r))
    ]


def unobstructed(grid: Grid, start: Hex, reach: int, obstacles: Container[Hex]) -> list[Hex]:
    """The hexes within reach whose line from `start` crosses no obstacle, nor runs between two."""
    q, r = grid.axial[start]
    around = [grid.at.get((q + dq, r + dr)) for dq, dr in offsets_within(reach)]
    hidden: set[int] = set()
    for one, other, behind in _shadows(reach):
        if around[one] in obstacles and around[other] in obstacles:
            hidden |= behind
    return [hex for index, hex in enumerate(around) if hex and index not in hidden]


def sectors(grid: Grid, start: Hex, end: Hex) -> tuple[int, ...]:
    """The hexside by which a line leaves `start` for `end`: two, if it leaves by a corner."""
    (q, r), (end_q, end_r) = grid.axial[start], grid.axial[end]
    return _sectors((end_q - q, end_r - r))


def _across(offset: Axial) -> tuple[int, int, int]:
    """Distances across the three pairs of hexsides: a hex is where each is within 1."""
    q, r = offset
    return q - r, q + 2 * r, -2 * q - r


@cache
def _sectors(end: Axial) -> tuple[int, ...]:
    line = _across(end)
    nearness = [sum(a * b for a, b in zip(line, _across(step), strict=True)) for step in STEPS]
    return tuple(direction for direction in range(6) if nearness[direction] == max(nearness))


@cache
def _crossed(end: Axial) -> list[tuple[Axial, ...]]:
    speeds = _across(end)
    length = abs(prod(filter(None, speeds)))  # So that it meets each hexside at a whole number.
    stretches: dict[tuple[int, int], list[Axial]] = {}
    qs, rs = (range(min(each, 0), max(each, 0) + 1) for each in end)
    for hex in product(qs, rs):
        enters, leaves = 0, length
        for speed, centre in zip(speeds, _across(hex), strict=True):
            if speed:
                middle, half = centre * length // speed, length // abs(speed)
                enters, leaves = max(enters, middle - half), min(leaves, middle + half)
            elif abs(centre) > 1:
                leaves = enters
        if enters < leaves and hex not in ((0, 0), end):
            # Two hexes share a stretch of the line only if it is their common side.
            stretches.setdefault((enters, leaves), []).append(hex)
    return [tuple(hexes) for _, hexes in sorted(stretches.items())]


@cache
def _shadows(reach: int) -> list[tuple[int, int, set[int]]]:
    """Each pair of hexes, or one hex twice, and those that lie behind it: all as indices into
    `offsets_within`."""
    offsets = offsets_within(reach)
    behind: dict[tuple[Axial, ...], set[int]] = {}
    for index, end in enumerate(offsets):
        for group in _crossed(end):
            behind.setdefault(group, set()).add(index)
    return [(offsets.index(g[0]), offsets.index(g[-1]), ends) for g, ends in behind.items()]
