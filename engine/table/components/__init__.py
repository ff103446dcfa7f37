"""A title's map, counters and tables: the shape of their files, and of what a record holds."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, NamedTuple, get_args

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from engine.grid.hexes import Hex, Layout
from engine.record.clipping import clipped

#: Reading stops once more than these are found.
MOST_FAULTS = 200

#: Movement points, counted in halves so that a record needs no fractions.
Halves = Annotated[int, Meta(ge=0, le=198, title="halves")]
UnitCode = Annotated[str, Meta(pattern="^[A-Z][A-Z0-9-]*$", max_length=16, title="unit")]
#: A name that other cells refer to, held in lower case with dashes for its spaces.
Keyword = Annotated[str, Meta(title="keyword")]
#: A hex, or `off` for a road that leaves the map.
RoadEnd = Annotated[str, Meta(pattern="^([0-9]{4}|off)$", max_length=4, title="road end")]
#: From a picture's left or top, rounded so that a record needs no fractions.
Pixels = Annotated[int, Meta(ge=0, le=999_999, title="pixels")]


def points(halves: int) -> str:
    return f"{halves / 2:g}"


class Settings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    grid: Layout


class Row(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a CSV file. An empty cell takes the field's default."""

    #: The columns that tell one row from another.
    key: ClassVar[tuple[str, ...]]
    #: By column, a name that the rules know though the stand-ins may not use it.
    reserved: ClassVar[tuple[tuple[str, str], ...]] = ()
    #: The columns that a file may leave out altogether.
    optional: ClassVar[tuple[str, ...]] = ()
    #: How one line may stand for many rows: by a range in `hex`, or a path in `from` and `to`.
    many: ClassVar[Literal["range", "path", None]] = None


class FittedPoint(Row, frozen=True):
    """Where a hex's centre is in a picture of the map."""

    key = ("hex",)

    hex: Hex
    x: Pixels
    y: Pixels


class Backdrop(Struct, frozen=True, forbid_unknown_fields=True):
    #: The SHA-256 of the picture, which is in no record.
    picture: str
    points: list[FittedPoint]


class ComponentSet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A title adds a list of rows for each of its files."""

    settings: Settings
    #: The files that are hexlog's inventions and not the publisher's.
    stand_ins: list[str]
    backdrop: Backdrop | UnsetType = UNSET


class Flaw(NamedTuple):
    """What a title's own check finds: in a sheet, and perhaps in one row and column of it."""

    sheet: str
    message: str
    row: Row | None = None
    column: str | None = None


class Fault(Struct, frozen=True):
    """A flaw as its owner is told of it. Rows count as a spreadsheet shows them."""

    file: str
    row: int | None
    column: str | None
    message: str

    def __str__(self) -> str:
        row = f", row {self.row}" if self.row else ""
        return f"{self.file}{row}{f', column {self.column}' if self.column else ''}: {self.message}"


def listed(faults: Iterable[Fault]) -> list[Fault]:
    """In order, and neither too many nor too long."""
    found = sorted(faults, key=lambda fault: (fault.file, fault.row or 0))
    shown = [Fault(f.file, f.row, f.column, clipped(f.message, 600)) for f in found[:MOST_FAULTS]]
    message = f"There are more than these {MOST_FAULTS} faults. Mend them, and check again."
    return shown + [Fault(each.file, None, None, message) for each in found[MOST_FAULTS:][:1]]


def sheets(shape: type[ComponentSet] | None) -> dict[str, type[Row]]:
    return {
        field.name: get_args(field.type)[0]
        for field in (msgspec.structs.fields(shape) if shape else ())
        if field.name not in ComponentSet.__struct_fields__
    }
