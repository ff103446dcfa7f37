"""Which part of a map to print, when all of it would be too small to read."""

from collections.abc import Mapping
from itertools import product

from engine.grid.hexes import Point
from engine.table.scene import Box

#: A hex counts as shown if its centre is this far inside the frame.
INSET = 0.55
_MARGIN = 0.9
#: In hexes across the page. At the widest a counter's letters are over 5 points high.
_NARROWEST, _WIDEST = 11.0, 15.0


def frame(weights: Mapping[Point, int], bounds: Box, tallest: float) -> Box:
    """The frame that holds the most weight, no higher than `tallest` times its width."""
    if not weights:
        weights = {(bounds.left + bounds.width / 2, bounds.top + bounds.height / 2): 1}
    across, down = _WIDEST - 2 * _MARGIN, _WIDEST * tallest - 2 * _MARGIN

    def held(corner: Point) -> list[Point]:
        box = Box(*corner, across, down)
        return [point for point in weights if box.holds(point)]

    corners = product(sorted({x for x, _ in weights}), sorted({y for _, y in weights}))
    best = max(map(held, corners), key=lambda points: sum(weights[each] for each in points))
    tight = Box.around(best, _MARGIN)
    width = max(tight.width, tight.height / tallest, _NARROWEST)
    height = max(tight.height, width * min(tallest, 0.7))
    return Box(
        _start(tight.left + tight.width / 2, width, bounds.left, bounds.width),
        _start(tight.top + tight.height / 2, height, bounds.top, bounds.height),
        width,
        height,
    )


def _start(middle: float, length: float, low: float, room: float) -> float:
    """Centre a length on `middle`, but keep it on the map."""
    if length >= room:
        return low + (room - length) / 2
    return min(max(middle - length / 2, low), low + room - length)
