"""Which part of a map to print, when all of it would be too small to read."""

from collections.abc import Mapping
from itertools import product

from engine.grid.hexes import Point
from engine.table.scene import Box

#: A hex counts as shown if its centre is this far inside the frame.
INSET = 0.55
_MARGIN = 0.9
#: In hexes across the page. At the widest a counter's letters are over 5 points high.
_WIDTHS = (11.0, 13.0, 15.0)
#: A closer view is taken if it keeps this much of what the widest holds: stragglers do not count.
_ENOUGH = 0.95


def frame(weights: Mapping[Point, int], bounds: Box, tallest: float) -> Box:
    """The frame that holds the most weight, no higher than `tallest` times its width."""
    if not weights:
        weights = {(bounds.left + bounds.width / 2, bounds.top + bounds.height / 2): 1}
    choices = [_heaviest(weights, width, width * tallest) for width in _WIDTHS]
    enough = _ENOUGH * sum(choices[-1].values())
    best = next(each for each in choices if sum(each.values()) >= enough)
    tight = Box.around(best, _MARGIN)
    width = max(tight.width, tight.height / tallest, _WIDTHS[0])
    height = max(tight.height, width * min(tallest, 0.7))
    return Box(
        _start(tight.left + tight.width / 2, width, bounds.left, bounds.width),
        _start(tight.top + tight.height / 2, height, bounds.top, bounds.height),
        width,
        height,
    )


def _heaviest(weights: Mapping[Point, int], width: float, height: float) -> dict[Point, int]:
    corners = product(sorted({x for x, _ in weights}), sorted({y for _, y in weights}))
    boxes = (Box(x, y, width - 2 * _MARGIN, height - 2 * _MARGIN) for x, y in corners)
    held = ({at: weight for at, weight in weights.items() if box.holds(at)} for box in boxes)
    return max(held, key=lambda each: sum(each.values()))


def _start(middle: float, length: float, low: float, room: float) -> float:
    """Centre a length on `middle`, but keep it on the map."""
    if length >= room:
        return low + (room - length) / 2
    return min(max(middle - length / 2, low), low + room - length)
