"""All that one printed map adds to the ground: lettering, arrows, counters and combat marks."""

from collections.abc import Iterator, Mapping, Sequence

from engine.grid.hexes import Hex, Point
from engine.table.core.types import Side
from engine.table.title.presentation import Party, Trail
from engine.table.title.shapes import (
    INK,
    BaseMap,
    Box,
    Disc,
    Group,
    Label,
    Lines,
    Polygon,
    Shape,
    Stroke,
)
from reports.pdf.arrows import Route, arrows
from reports.pdf.framing import INSET
from reports.pdf.lettering import Room, encloses, extent, is_lettering, moved

_BADGE, _FLASH = 0.125, "#ffe14d"
#: Where a combat's number may go, from the middle of its hex, best first.
_BADGE_PLACES = (
    *((0, 0), (0.31, -0.45), (-0.31, -0.45), (0.36, 0), (-0.36, 0), (0, -0.45), (0.3, 0.36)),
    *((-0.3, 0.36), (0, 0.38), (0, -0.59), (0.61, 0), (-0.61, 0), (0, 0.52)),
)
#: A marker narrower than this is a sign to keep in sight; a wider one is a rim or a zone.
_SIGN = 0.9
#: A marker wider than this covers several hexes, and the frame may cut it.
_ZONE = 2
#: Each side keeps to its own verge, so that the road stays in sight between them.
_VERGE = 0.07


def badge(number: int) -> list[Shape]:
    disc = Disc((0, 0), _BADGE, _FLASH, Stroke(INK, 0.022))
    return [disc, Label((0, 0.057), str(number), 0.16, bold=True, room=0.2)]


class Overlay:
    def __init__(self, base: BaseMap, parties: Mapping[Side, Party]) -> None:
        self.grid, self.parties = base.grid, parties
        labels = [shape for shape in base.shapes if isinstance(shape, Label)]
        self.numbers = [(each, extent(each)) for each in labels if not each.halo]
        # Small names belong to one hex, so they choose their places before a region's does.
        self.names = sorted((each for each in labels if each.halo), key=lambda each: each.size)
        self.streets = [
            each for each in base.shapes if isinstance(each, Group) and is_lettering(each)
        ]

    def shows(self, box: Box, hex: Hex) -> bool:
        return box.holds(self.grid.centre(hex), INSET)

    def can_mark(self, box: Box, hex: Hex) -> bool:
        return box.holds(self.grid.centre(hex), 2 * _BADGE)

    def whole(self, box: Box, counters: Sequence[Group]) -> list[Group]:
        """Part of a stack would mislead, so one that the frame cuts is left out."""
        near = [each for each in counters if box.holds(self.grid.centre(each.about["hex"]), -2)]
        cut = {
            each.about["hex"]
            for each in near
            if _is_stacked(each) and not all(encloses(box, part) for part in _footprint(each))
        }
        return [
            each
            for each in near
            if (each.about["hex"] not in cut if _is_stacked(each) else self._fits(box, each))
        ]

    def _fits(self, box: Box, marker: Group) -> bool:
        reach = extent(marker)
        return reach.width > _ZONE or encloses(box, reach) or self.shows(box, marker.about["hex"])

    def shapes(
        self, box: Box, counters: Sequence[Group], trails: Sequence[Trail], marks: Mapping[Hex, int]
    ) -> list[Shape]:
        counters = self.whole(box, counters)
        marks = {hex: n for hex, n in marks.items() if self.can_mark(box, hex)}
        room = Room(box, (part for each in counters for part in _footprint(each)))
        homes = [extent(name) for name in self.names if box.holds(name.at)]
        badges = [
            Group(badge(n), room.mark(self._around(hex), _BADGE, homes)) for hex, n in marks.items()
        ]
        moves = [*self._arrows(trails, room.taken)]
        names = [placed for name in self.names for placed in room.name(name)]
        streets = [placed for street in self.streets for placed in room.slanted(street)]
        numbers = [label for label, reach in self.numbers if room.is_free(reach)]
        sights = _sights([self.grid.corners(hex) for hex in marks])
        return [*sights, *numbers, *moves, *streets, *counters, *names, *badges]

    def _around(self, hex: Hex) -> list[Point]:
        x, y = self.grid.centre(hex)
        return [(x + east, y + south) for east, south in _BADGE_PLACES]

    def _arrows(self, trails: Sequence[Trail], taken: Sequence[Box]) -> Iterator[Shape]:
        for n, (side, party) in enumerate(self.parties.items()):
            routes = [
                self._route(trail, -_VERGE if n else _VERGE, taken)
                for trail in dict.fromkeys(trails)
                if trail.side == side
            ]
            yield from arrows(routes, party.colour, hollow=n > 0)

    def _route(self, trail: Trail, verge: float, taken: Sequence[Box]) -> Route:
        """The head stops where no counter hides it, if there is such a place in the last hex."""
        points = [(x, y + verge) for x, y in map(self.grid.centre, trail.hexes)]
        (u, v), (x, y) = points[-2:]
        near = [box for box in taken if box.holds((x, y), -0.6)]
        shorts = (n / 20 for n in range(4, 10))
        free = (
            short
            for short in shorts
            if not any(box.holds((x + (u - x) * short, y + (v - y) * short)) for box in near)
        )
        return Route(points, trail.forced, next(free, 0.5))


def _sights(outlines: Sequence[Sequence[Point]]) -> list[Shape]:
    """Only the corners of a hex that was fought over are picked out, lest a river be hidden."""

    def near(corner: Point, other: Point) -> Point:
        return 0.76 * corner[0] + 0.24 * other[0], 0.76 * corner[1] + 0.24 * other[1]

    runs = [
        (near(ring[n - 1], ring[n - 2]), ring[n - 1], near(ring[n - 1], ring[n]))
        for ring in outlines
        for n in range(len(ring))
    ]
    return [Lines(runs, Stroke(_FLASH, 0.085)), Lines(runs, Stroke(INK, 0.03))]


def _is_stacked(counter: Group) -> bool:
    return not counter.about.keys().isdisjoint(("unit", "obstacle", "overflow"))


def _footprint(counter: Group) -> Iterator[Box]:
    if "unit" in counter.about or "obstacle" in counter.about:
        yield moved(extent(counter.shapes[0]), counter.at)
        return
    for shape in counter.shapes:
        reach = extent(shape)
        solid = "overflow" in counter.about or (isinstance(shape, Polygon) and shape.fill)
        if solid or (isinstance(shape, Label | Disc | Group) and reach.width < _SIGN):
            yield moved(reach, counter.at)
