"""A board as plain shapes, which any medium can draw.

Lengths are in hex widths, x to the east and y to the south. Later shapes cover earlier ones, and
none is translucent. A colour is `#rrggbb`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import atan2, cos, dist, sin
from typing import Literal, NamedTuple

from engine.grid.hexes import Grid, Hex, Point

Colour = str
INK: Colour = "#1f2328"
PAPER: Colour = "#ffffff"

#: The height of a row of the legend.
KEY_HEIGHT = 0.36
#: The least width of a column of the legend.
KEY_WIDTH = 2.8
#: The size of a counter's letters. A printed map is never so wide that they fall under 5 points.
SMALL_PRINT = 0.145


class Stroke(NamedTuple):
    colour: Colour
    width: float
    #: The lengths of dash and gap; none for a solid line.
    dash: tuple[float, ...] = ()


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: Colour | None
    stroke: Stroke | None = None


class Lines(NamedTuple):
    """Any number of open lines, drawn with one pen."""

    runs: Sequence[Sequence[Point]]
    stroke: Stroke


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: Colour
    stroke: Stroke | None = None


class Label(NamedTuple):
    """`at` is on the baseline. A `halo` parts the letters from what is under them."""

    at: Point
    text: str
    size: float
    colour: Colour = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"
    halo: Colour | None = None
    #: Text that is wider than this is condensed, and keeps its height.
    room: float | None = None


@dataclass(frozen=True)
class Group:
    """Shapes drawn around their own origin, which is put `at` a point and turned clockwise."""

    shapes: Sequence["Shape"]
    at: Point = (0, 0)
    degrees: float = 0
    #: What the shapes stand for, such as a `hex` or a `unit`.
    about: Mapping[str, str] = field(default_factory=dict)


class Jpeg(NamedTuple):
    """A picture that fills a box."""

    box: "Box"
    content: bytes


Shape = Polygon | Lines | Disc | Label | Group | Jpeg


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float) -> "Box":
        xs, ys = zip(*points, strict=True)
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        return cls(min(xs) - margin, min(ys) - margin, width + 2 * margin, height + 2 * margin)

    def holds(self, point: Point, margin: float = 0) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        return margin <= x <= self.width - margin and margin <= y <= self.height - margin


class Key(NamedTuple):
    """A line of the legend: some 16 letters, and a sample around the origin, up to a hex wide."""

    meaning: str
    sample: Sequence[Shape]


@dataclass(frozen=True)
class BaseMap:
    """All of a map that no move changes."""

    grid: Grid
    shapes: Sequence[Shape]
    keys: Sequence[Key]
    #: Those of the keys that hold on a picture of the printed map too.
    counter_keys: Sequence[Key] = ()

    @property
    def bounds(self) -> Box:
        return Box.around(map(self.grid.centre, self.grid.axial), margin=0.75)


def rectangle(box: Box, fill: Colour | None, stroke: Stroke | None = None) -> Polygon:
    left, top, right, bottom = box.left, box.top, box.left + box.width, box.top + box.height
    return Polygon(((left, top), (right, top), (right, bottom), (left, bottom)), fill, stroke)


def hex_fill(grid: Grid, hex: Hex, fill: Colour, **about: str) -> Group:
    face = Polygon(grid.corners(hex), fill, Stroke("#8f8c7d", 0.01))
    return Group([face], about={"hex": hex, **{k: v for k, v in about.items() if v}})


def hex_numbers(grid: Grid) -> Iterator[Label]:
    """They leave free everything less than 0.32 above a hex's centre."""
    for hex in grid.axial:
        x, y = grid.centre(hex)
        yield Label((x, y - 0.34), hex, 0.172, "#4a4f57")


def hexsides(grid: Grid, sides: Iterable[tuple[Hex, int]], stroke: Stroke) -> Lines:
    """Each side is a hex and a direction."""
    return Lines([grid.hexside(hex, direction) for hex, direction in sides], stroke)


def arrow(points: Sequence[Point], stroke: Stroke, short: float = 0) -> tuple[Lines, Polygon]:
    """The shaft and the head, through two points or more, stopping `short` of the last."""
    *before, (x, y) = points
    angle = atan2(y - before[-1][1], x - before[-1][0])
    short = min(short, dist(before[-1], (x, y)) / 2)

    def back(length: float, aside: float = 0) -> Point:
        along = short + length
        return (
            x - along * cos(angle) - aside * sin(angle),
            y - along * sin(angle) + aside * cos(angle),
        )

    head = Polygon((back(0), back(0.19, 0.085), back(0.19, -0.085)), stroke.colour)
    return Lines([[*before, back(0.17)]], stroke), head


def fill_key(meaning: str, fill: Colour, *pattern: Shape) -> Key:
    patch = rectangle(Box(-0.3, -0.14, 0.6, 0.28), fill, Stroke("#8a8878", 0.012))
    return Key(meaning, [patch, *pattern])


def line_key(meaning: str, stroke: Stroke) -> Key:
    return Key(meaning, [Lines([[(-0.3, 0), (0.3, 0)]], stroke)])


def legend(keys: Sequence[Key], width: float) -> tuple[list[Shape], float]:
    """The keys in columns, to the right of the origin and below it; and their height."""
    columns = max(int(width / KEY_WIDTH), 1)
    rows = -(-len(keys) // columns)
    shapes: list[Shape] = []
    for n, key in enumerate(keys):
        words = Label((0.6, 0.07), key.meaning, 0.19, anchor="start", room=KEY_WIDTH - 1.16)
        at = n // rows * width / columns + 0.5, (n % rows + 0.5) * KEY_HEIGHT
        shapes.append(Group([*key.sample, words], at))
    return shapes, rows * KEY_HEIGHT
