"""Which part of a map to print, when all of it would be too small to read."""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

from engine.grid.hexes import Point
from engine.table.title.shapes import Box

#: A hex counts as shown if its centre is this far inside the frame.
INSET = 0.56
_MARGIN = 0.8
#: In hexes across the page. At the widest a counter's letters are over 5 points high.
WIDEST = 14.5
_WIDTHS = (8.5, 10.5, 12.5, WIDEST)


def frame(weights: Mapping[Point, int], bounds: Box, tallest: float, enough: float = 0.93) -> Box:
    """The frame that holds the most weight, no higher than `tallest` times its width.

    A closer view is taken if it keeps `enough` of what the widest holds.
    """
    if not weights:
        weights = {(bounds.left + bounds.width / 2, bounds.top + bounds.height / 2): 1}
    choices = [_heaviest(weights, width, width * tallest) for width in _WIDTHS]
    wanted = enough * sum(choices[-1].values())
    best = next(each for each in choices if sum(each.values()) >= wanted)
    tight = Box.around(best, _MARGIN)
    width = min(max(tight.width, tight.height / tallest, _WIDTHS[0]), WIDEST)
    height = min(max(tight.height, width * 0.7), width * tallest)
    return Box(
        _start(tight.left + tight.width / 2, width, bounds.left, bounds.width),
        _start(tight.top + tight.height / 2, height, bounds.top, bounds.height),
        width,
        height,
    )


def _heaviest(weights: Mapping[Point, int], width: float, height: float) -> dict[Point, int]:
    across, down = width - 2 * _MARGIN, max(height - 2 * _MARGIN, 0)
    southward = sorted(weights, key=lambda at: (at[1], at[0]))
    most, best = -1, southward
    for left in sorted({x for x, _ in weights}):
        band = [at for at in southward if left <= at[0] <= left + across]
        ys, sums = [y for _, y in band], [0, *accumulate(weights[at] for at in band)]
        for first, top in enumerate(ys):
            end = bisect_right(ys, top + down)
            if sums[end] - sums[first] > most:
                most, best = sums[end] - sums[first], band[first:end]
    return {at: weights[at] for at in best}


def _start(middle: float, length: float, low: float, room: float) -> float:
    """Centre a length on `middle`, but keep it on the map."""
    if length >= room:
        return low + (room - length) / 2
    return min(max(middle - length / 2, low), low + room - length)
