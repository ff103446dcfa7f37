"""A title's map, counters and tables: from CSV files to the values that a record holds."""

import csv
import tomllib
from fractions import Fraction
from importlib.resources import files
from typing import Annotated, Any, ClassVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from engine.grid.hexes import Layout
from engine.record.canon import Json, plain

#: Movement points, counted in halves so that a record needs no fractions.
Halves = Annotated[int, Meta(ge=0, le=198, title="halves")]


def points(halves: int) -> str:
    return f"{halves / 2:g}"


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    grid: Layout


class Row(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a CSV file. An empty cell takes the field's default."""

    #: The columns that tell one row from another.
    key: ClassVar[tuple[str, ...]]


class ComponentSet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A title adds a list of rows for each of its files."""

    settings: Settings
    #: The files that are hexlog's inventions and not the publisher's.
    stand_ins: list[str]


def sheets(shape: type[ComponentSet]) -> dict[str, type[Row]]:
    return {
        field.name: get_args(field.type)[0]
        for field in msgspec.structs.fields(shape)
        if field.name not in ComponentSet.__struct_fields__
    }


def built_in(package: str, shape: type[ComponentSet]) -> Json:
    folder = files(package) / "components"
    parsed: Json = {
        "settings": tomllib.loads((folder / "settings.toml").read_text("utf-8")),
        "stand_ins": list(sheets(shape)),
    }
    for name, row in sheets(shape).items():
        types = {field.encode_name: field.type for field in msgspec.structs.fields(row)}
        lines = csv.DictReader((folder / f"{name}.csv").read_text("utf-8").splitlines())
        parsed[name] = [
            {column: _cell(text, types[column]) for column, text in line.items() if text}
            for line in lines
        ]
    components: Json = plain(msgspec.convert(parsed, shape, strict=False))
    return components


def _cell(text: str, kind: Any) -> object:
    if kind == Halves:
        return int(Fraction(text) * 2)
    if kind is bool:
        return text == "yes"
    return text.split() if get_origin(kind) is tuple else text
