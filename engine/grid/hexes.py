"""Where a numbered hex lies, and what it touches."""

from collections.abc import Iterable
from functools import cache
from math import cos, radians, sin, sqrt
from typing import Annotated, Literal

from msgspec import Meta, Struct

Hex = Annotated[str, Meta(pattern=r"^[0-9]{4}$", max_length=4, description="A hex of 4 digits")]
Point = tuple[float, float]
Axial = tuple[int, int]

#: One step across each hexside, clockwise. A direction is an index into this.
STEPS: tuple[Axial, ...] = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_COMPASS = {
    "pointy": ("NE", "E", "SE", "SW", "W", "NW"),
    "flat": ("NE", "SE", "S", "SW", "NW", "N"),
}
_PITCH = sqrt(3) / 2


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """How a printed map numbers its hexes.

    Pointy-topped hexes lie in straight rows, flat-topped ones in straight columns. The `stagger`
    lines sit half a hex further along, in the direction in which the other number grows.
    """

    orientation: Literal["pointy", "flat"]
    numbering: Literal["row-column", "column-row"]
    rows_grow: Literal["south", "north"]
    columns_grow: Literal["east", "west"]
    stagger: Literal["even", "odd"]

    def axial(self, hex: Hex) -> Axial:
        first, second = int(hex[:2]), int(hex[2:])
        row, column = (first, second) if self.numbering == "row-column" else (second, first)
        east = 1 if self.columns_grow == "east" else -1
        south = 1 if self.rows_grow == "south" else -1
        shifted = 0 if self.stagger == "even" else 1
        if self.orientation == "pointy":
            halves = east * (2 * column + (row % 2 == shifted)) + (1 - shifted)
            return (halves - south * row) // 2, south * row
        halves = south * (2 * row + (column % 2 == shifted)) + (1 - shifted)
        return east * column, (halves - east * column) // 2


class Grid:
    """The hexes of one map. Points are in hex widths, x to the east and y to the south."""

    def __init__(self, layout: Layout, hexes: Iterable[Hex]) -> None:
        self.layout = layout
        self.compass = _COMPASS[layout.orientation]
        self.axial = {hex: layout.axial(hex) for hex in hexes}
        self.at = {axial: hex for hex, axial in self.axial.items()}
        #: The six neighbours by direction; None is off the map.
        self.ring = {
            hex: tuple(self.at.get((q + dq, r + dr)) for dq, dr in STEPS)
            for hex, (q, r) in self.axial.items()
        }
        self.neighbours = {
            hex: tuple(sorted(filter(None, ring))) for hex, ring in self.ring.items()
        }

    def __contains__(self, hex: Hex) -> bool:
        return hex in self.axial

    def distance(self, a: Hex, b: Hex) -> int:
        (aq, ar), (bq, br) = self.axial[a], self.axial[b]
        return max(abs(aq - bq), abs(ar - br), abs(aq + ar - bq - br))

    def direction(self, hex: Hex, neighbour: Hex) -> int:
        return self.ring[hex].index(neighbour)

    def on_edge(self, hex: Hex) -> bool:
        return None in self.ring[hex]

    def within(self, hex: Hex, reach: int) -> list[Hex]:
        """Every hex no further than `reach`, this one included."""
        q, r = self.axial[hex]
        around = [self.at.get((q + dq, r + dr)) for dq, dr in offsets_within(reach)]
        return sorted(filter(None, around))

    def centre(self, hex: Hex) -> Point:
        q, r = self.axial[hex]
        if self.layout.orientation == "pointy":
            return q + r / 2, r * _PITCH
        return q * _PITCH, r + q / 2

    def bearing(self, direction: int) -> int:
        """Degrees clockwise from east."""
        return 60 * direction - (60 if self.layout.orientation == "pointy" else 30)

    def corners(self, hex: Hex) -> tuple[Point, ...]:
        """Clockwise; hexside `d` runs from corner `d` to the next."""
        x, y = self.centre(hex)
        angles = (radians(self.bearing(direction) - 30) for direction in range(6))
        return tuple((x + cos(a) / sqrt(3), y + sin(a) / sqrt(3)) for a in angles)

    def hexside(self, hex: Hex, direction: int) -> tuple[Point, Point]:
        corners = self.corners(hex)
        return corners[direction], corners[(direction + 1) % 6]


@cache
def offsets_within(reach: int) -> list[Axial]:
    span = range(-reach, reach + 1)
    return [(q, r) for q in span for r in span if abs(q + r) <= reach]


def opposite(direction: int) -> int:
    return (direction + 3) % 6
