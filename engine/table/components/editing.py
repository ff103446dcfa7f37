"""A title's files as an editor needs them: their columns, and their rows with faults and all."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import FieldInfo, fields

from engine.grid.hexes import Hex, Layout
from engine.table.components import (
    Fault,
    FittedPoint,
    Halves,
    Keyword,
    RoadEnd,
    Row,
    Settings,
    UnitCode,
    sheets,
)
from engine.table.components.cells import BadCell, read_cell
from engine.table.components.sets import (
    SETTINGS,
    BadComponents,
    ComponentFormat,
    check_sizes,
    read_settings,
)
from engine.table.components.sheet import Sheet

Kind = Literal["hex", "flag", "choice", "words", "text", "number"]
Role = Literal["hexes", "roads", "rivers", "table"]
_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
_KINDS: dict[Any, Kind] = {
    Hex: "hex",
    RoadEnd: "hex",
    bool: "flag",
    Literal: "choice",
    tuple: "words",
    str: "text",
    Keyword: "text",
    UnitCode: "text",
}


class SheetColumn(Struct):
    name: str
    kind: Kind
    required: bool
    #: All that its cells may hold, if it is a choice or a flag.
    choices: list[str]


class SheetFormat(Struct):
    file: str
    #: Roads join the centres of two hexes, and rivers run between them.
    role: Role
    #: The columns that tell one row from another.
    key: tuple[str, ...]
    columns: list[SheetColumn]


class SetReading(Struct):
    settings: Settings | None
    #: By file, its rows: the text of each cell, tidied if it can be read and as typed if not.
    sheets: dict[str, list[dict[str, str]]]


class _Cells(Sheet):
    """Keeps every row as text. Its faults are those that leave a row's cells in doubt."""

    def __init__(self, file: str, text: str, shape: type[Row]) -> None:
        self.cells: list[dict[str, str]] = []
        super().__init__(file, text, shape)

    def _add(self, number: int, cells: dict[str, str]) -> None:
        row = {column: cells.get(heading, "") for column, heading in self._headings.items()}
        for column, text in row.items():
            if (column, text) not in self._values:
                self._values[column, text] = text and _tidied(text, self._fields[column].type)
        self.cells.append({column: str(self._values[column, row[column]]) for column in row})


def grid_choices() -> dict[str, list[str]]:
    return {field.name: [*get_args(field.type)] for field in fields(Layout)}


def sheet_formats(component_format: ComponentFormat) -> list[SheetFormat]:
    return [
        SheetFormat(f"{name}.csv", _ROLES.get(name, "table"), row.key, [*map(_column, fields(row))])
        for name, row in sheets(component_format.shape).items()
    ]


def reading(component_format: ComponentFormat, given: Mapping[str, bytes]) -> SetReading:
    """Of the given files alone. Raises BadComponents if any could not be kept whole."""
    check_sizes({name: len(content) for name, content in given.items()})
    shapes = {f"{name}.csv": row for name, row in sheets(component_format.shape).items()}
    faults: list[Fault] = []
    texts = dict(component_format.texts(given, faults))
    settings = read_settings(texts.pop(SETTINGS), faults) if SETTINGS in texts else None
    read = [_Cells(file, text, shapes.get(file, FittedPoint)) for file, text in texts.items()]
    if faults := faults + [fault for sheet in read for fault in sheet.faults]:
        raise BadComponents(faults)
    return SetReading(settings, {sheet.file: sheet.cells for sheet in read})


def _column(field: FieldInfo) -> SheetColumn:
    held = get_args(field.type)[0] if type(None) in get_args(field.type) else field.type
    kind = _KINDS.get(held) or _KINDS.get(get_origin(held), "number")
    values = {"choice": get_args(held), "flag": [True]}.get(kind, ())
    choices = [_written(each, held) for each in values if each]
    return SheetColumn(field.encode_name, kind, field.required, choices)


def _tidied(text: str, held: Any) -> str:
    with suppress(BadCell):
        return _written(read_cell(text, held), held)
    return text


def _written(value: Any, held: Any) -> str:
    """As `read_cell` reads it, and as no spreadsheet takes for a date."""
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, tuple):
        return " ".join(value)
    if held == Halves:
        return f"{value / 2:g}"
    return value.replace("/", " of ") if get_origin(held) is Literal else str(value)
