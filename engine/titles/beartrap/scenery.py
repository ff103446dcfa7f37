"""Houses, trees and monuments. They are ornament: a hex's terrain is all that counts."""

from collections.abc import Iterator, Sequence
from math import cos, hypot, radians, sin
from zlib import crc32

from engine.grid.hexes import Point
from engine.table.title.shapes import PAPER, Box, Disc, Label, Polygon, Shape, Stroke, rectangle

MONUMENT = "#5b3430"

_ROOFS = ("#c0b9b0", "#c6bfb4", "#bab4ae", "#c9beb1", "#cab3a8")
_LEAVES = ("#82a96b", "#8fb375", "#789f64")
_EAVES = Stroke("#a69e93", 0.008)
#: Each plot is a centre, a length and a depth. All keep below the hex's number.
_QUARTERS = (
    ((-0.2, -0.12, 0.32, 0.2), (0.21, -0.12, 0.3, 0.18), (-0.17, 0.2, 0.24, 0.2),
     (0.17, 0.2, 0.26, 0.22)),
    ((-0.27, 0.02, 0.16, 0.44), (0.13, -0.13, 0.42, 0.17), (0.1, 0.2, 0.32, 0.22)),
    ((0.28, 0.02, 0.16, 0.44), (-0.13, -0.12, 0.4, 0.2), (-0.1, 0.22, 0.34, 0.18)),
    ((0, -0.14, 0.62, 0.16), (-0.19, 0.17, 0.22, 0.24), (0.17, 0.18, 0.28, 0.2)),
)  # fmt: skip
_TREES = ((-0.3, -0.12), (0.0, -0.14), (0.3, -0.13), (-0.27, 0.17), (0.02, 0.1), (0.29, 0.16),
          (-0.02, 0.36))  # fmt: skip
_FACADE = (
    *((-0.26, 0.2), (-0.26, -0.06), (0, -0.25), (0.26, -0.06), (0.26, 0.2), (0.13, 0.2)),
    *((0.13, 0.02), (-0.13, 0.02), (-0.13, 0.2)),
)


def houses(seed: str, roads: Sequence[int]) -> Iterator[Shape]:
    """Around the origin, and lining any `roads`, which are bearings in degrees."""
    if not roads:
        quarter = _QUARTERS[int(_chance(seed) * len(_QUARTERS))]
        for n, (x, y, length, depth) in enumerate(quarter):
            yield _house(f"{n}{seed}", (x, y), length, depth, 0)
        return
    built: list[Point] = []
    for bearing in roads:
        for aside in -0.25, 0.25:
            at = _turned((0.18, aside), bearing)
            clear = all(_from_road(at, other) > 0.24 for other in roads)
            apart = all(hypot(at[0] - x, at[1] - y) > 0.3 for x, y in built)
            under_number = at[1] < -0.2 and abs(at[0]) < 0.25
            if clear and apart and not under_number:
                built.append(at)
                yield _house(f"{len(built)}{seed}", at, 0.28, 0.16, bearing)


def trees(seed: str) -> Iterator[Shape]:
    for n, (x, y) in enumerate(_TREES):
        east, south, size = (_chance(f"{what}{n}{seed}") for what in ("east", "south", "size"))
        at = x + (east - 0.5) * 0.12, y + (south - 0.5) * 0.1
        yield Disc(at, 0.095 + size * 0.05, _LEAVES[int(east * 30) % len(_LEAVES)])


def sample(terrain: str) -> list[Shape]:
    """As much of a terrain's ornament as fits in the legend."""
    if terrain == "woods":
        return [Disc((n * 0.19 - 0.19, 0), 0.085, leaves) for n, leaves in enumerate(_LEAVES)]
    if terrain == "built-up":
        return [_house(str(x), (x, 0), 0.22, 0.15, 0) for x in (-0.14, 0.14)]
    if terrain == "landmark":
        return [Polygon([(x / 2, y / 2 + 0.01) for x, y in _FACADE], MONUMENT)]
    return []


def monument() -> list[Shape]:
    return [Polygon(_FACADE, MONUMENT)]


def arena() -> list[Shape]:
    def oval(reach: float) -> list[Point]:
        angles = map(radians, range(0, 360, 15))
        return [(reach * cos(angle), 0.62 * reach * sin(angle) - 0.02) for angle in angles]

    return [Polygon(oval(0.33), MONUMENT), Polygon(oval(0.21), _LEAVES[1], Stroke(PAPER, 0.025))]


def hotel() -> list[Shape]:
    sign = rectangle(Box(-0.16, -0.16, 0.32, 0.32), "#4b5d66", Stroke(PAPER, 0.025))
    return [sign, Label((0, 0.09), "H", 0.25, PAPER, bold=True)]


def _chance(seed: str) -> float:
    """From 0 up to 1, and the same on every machine."""
    return crc32(seed.encode()) % 997 / 997


def _turned(point: Point, degrees: float) -> Point:
    (x, y), angle = point, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def _from_road(point: Point, bearing: int) -> float:
    along, aside = _turned(point, -bearing)
    return abs(aside) if along > 0 else hypot(along, aside)


def _house(seed: str, at: Point, length: float, depth: float, bearing: int) -> Shape:
    length *= 0.8 + 0.2 * _chance(f"length{seed}")
    signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
    corners = (_turned((x * length / 2, y * depth / 2), bearing) for x, y in signs)
    roof = _ROOFS[int(_chance(f"roof{seed}") * len(_ROOFS))]
    return Polygon([(at[0] + x, at[1] + y) for x, y in corners], roof, _EAVES)
