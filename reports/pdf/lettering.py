"""Room on a printed map for names and marks: inside the frame, and clear of the counters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, cos, radians, sin

from engine.grid.hexes import Point
from engine.table.title.shapes import PAPER, Box, Disc, Group, Label, Lines, Polygon, Shape, Stroke
from reports.pdf.pen import span

_CAPITALS = 0.72
#: The least gap between lettering and the frame.
_GUTTER = 0.05
#: A name larger than this needs room for its halo too.
_SMALL = 0.17
#: How far above a name the sign of its place reaches.
_PLACE = 0.6
#: Where a name may go instead, best first: a little lower, above its hex, or beside it.
_NUDGES = (0, 0), (0, 0.16), (0, -0.73), (0, -0.89), (0.5, 0), (-0.5, 0), (0, 0.33)


def extent(shape: Shape) -> Box:
    """Without the width of any stroke. A group's turning is ignored."""
    match shape:
        case Label(at=(_, y), size=size):
            left, width = span(shape)
            return Box(left, y - size * _CAPITALS, width, size * _CAPITALS)
        case Polygon(points):
            return Box.around(points, 0)
        case Lines(runs):
            return Box.around([point for run in runs for point in run] or [(0, 0)], 0)
        case Disc(centre, radius):
            return Box.around([centre], radius)
        case Group(at=at):
            parts = [*map(extent, shape.shapes)] or [Box(0, 0, 0, 0)]
            corners = [(x + w * n, y + h * n) for x, y, w, h in parts for n in (0, 1)]
            return moved(Box.around(corners, 0), at)
    raise TypeError(shape)


def moved(box: Box, by: Point) -> Box:
    return Box(box.left + by[0], box.top + by[1], box.width, box.height)


def overlap(box: Box, others: Iterable[Box]) -> float:
    """The area that they cover of it."""
    left, top, right, bottom = box.left, box.top, box.left + box.width, box.top + box.height
    return sum(
        (min(right, x + width) - max(left, x)) * (min(bottom, y + height) - max(top, y))
        for x, y, width, height in others
        if y < bottom and top < y + height and x < right and left < x + width
    )


def encloses(frame: Box, box: Box) -> bool:
    far = box.left + box.width, box.top + box.height
    return frame.holds((box.left, box.top), _GUTTER) and frame.holds(far, _GUTTER)


def is_lettering(shape: Shape) -> bool:
    if isinstance(shape, Group):
        return bool(shape.shapes) and all(isinstance(each, Label) for each in shape.shapes)
    return isinstance(shape, Label)


class Room:
    """A frame, and the parts of it that are taken. What finds no room is left out, never cut."""

    def __init__(self, frame: Box, taken: Iterable[Box]) -> None:
        self.frame, self.taken = frame, list(taken)

    def is_free(self, box: Box) -> bool:
        return encloses(self.frame, box) and not overlap(box, self.taken)

    def mark(self, places: Sequence[Point], radius: float, spare: Sequence[Box]) -> Point:
        """The first of the places that hide least. It is better to hide `spare` than the taken."""

        def harm(at: Point) -> float:
            box = Box.around([at], radius)
            return (
                (not encloses(self.frame, box)) + 4 * overlap(box, self.taken) + overlap(box, spare)
            )

        best = min(places, key=harm)
        self.taken.append(Box.around([best], radius))
        return best

    def name(self, label: Label) -> Iterator[Label]:
        x, y = label.at
        if not (self.frame.holds((x, y), 0.15) and self.frame.holds((x, y - _PLACE))):
            return
        left, top, width, height = extent(label)
        halo = max(label.size - _SMALL, 0) / 2
        home = Box(left - halo, top - halo, width + 2 * halo, height + 2 * halo)
        west = self.frame.left + 2 * _GUTTER - home.left
        east = west + self.frame.width - 4 * _GUTTER - home.width
        for aside, down in _NUDGES:
            by = min(max(aside * home.width, west), east), down
            if self.is_free(box := moved(home, by)):
                self.taken.append(box)
                yield label._replace(at=(x + by[0], y + down))
                return

    def slanted(self, group: Group) -> Iterator[Group]:
        """A name that runs along a street cannot move off it. Arrows pass under its band."""
        labels = [each for each in group.shapes if isinstance(each, Label)]
        left, _, width, height = extent(Group(labels))
        c, s = cos(radians(group.degrees)), sin(radians(group.degrees))
        steps = max(ceil(width / 0.12), 1)
        along = (left + width * n / steps for n in range(steps + 1))
        boxes = [moved(Box.around([(x * c, x * s)], height / 2), group.at) for x in along]
        if all(map(self.is_free, boxes)):
            self.taken += boxes
            band = Lines([[(left, 0), (left + width, 0)]], Stroke(PAPER, height * 1.6))
            yield replace(group, shapes=[band, *labels])
