"""A whole set of components: the owner's files, with stand-ins for any that are left out."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

import msgspec

from engine.record.canon import Json, plain
from engine.table.components import ComponentSet, Fault, Flaw, Settings, sheets
from engine.table.components.sheet import Sheet, text_of
from engine.table.core.types import Malformed

SETTINGS = "settings.toml"


class BadComponents(Malformed):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


@dataclass(frozen=True)
class ComponentFormat:
    """How one title's components are read and checked."""

    #: It has the stand-ins' files in its folder `components`.
    package: str
    shape: type[ComponentSet]
    flaws: Callable[[Any], Iterable[Flaw]]

    @cached_property
    def files(self) -> dict[str, bytes]:
        names = SETTINGS, *(f"{name}.csv" for name in sheets(self.shape))
        return {name: (files(self.package) / "components" / name).read_bytes() for name in names}

    @cached_property
    def stand_ins(self) -> Json:
        return self._read(self.files, {})

    def read(self, given: Mapping[str, bytes]) -> Json:
        """From files by name. Raises BadComponents, with every fault."""
        return self._read(given, self.stand_ins)

    def could_read(self, given: Mapping[str, bytes]) -> bool:
        """Whether these look like this title's files, faults and all."""
        shapes = {f"{name}.csv": shape for name, shape in sheets(self.shape).items()}
        named = {name.lower(): content for name, content in given.items() if name.lower() in shapes}
        texts = {name: content.decode("utf-8-sig", "replace") for name, content in named.items()}
        return bool(named) and all(Sheet(n, text, shapes[n]).usable for n, text in texts.items())

    def _read(self, given: Mapping[str, bytes], stand_ins: Json) -> Json:
        faults: list[Fault] = []
        texts = dict(self._texts(self.files, faults)) | dict(self._texts(given, faults))
        settings = _settings(texts[SETTINGS], faults)
        read = {
            name: Sheet(f"{name}.csv", texts[f"{name}.csv"], shape, stand_ins.get(name, ()))
            for name, shape in sheets(self.shape).items()
        }
        faults += (fault for sheet in read.values() for fault in (*sheet.faults, *_twice(sheet)))
        rows = {name: sheet.rows for name, sheet in read.items()}
        same = [name for name in rows if not stand_ins or plain(rows[name]) == stand_ins[name]]
        if settings and all(sheet.usable for sheet in read.values()):
            components = self.shape(settings=settings, stand_ins=same, **rows)
            unread = {(each.file, each.row, each.column) for each in faults if each.column}
            found = (_located(flaw, read[flaw.sheet]) for flaw in self.flaws(components))
            faults += (each for each in found if (each.file, each.row, each.column) not in unread)
        if faults:
            raise BadComponents(sorted(faults, key=lambda fault: (fault.file, fault.row or 0)))
        values: Json = plain(components)
        return values

    def _texts(self, given: Mapping[str, bytes], faults: list[Fault]) -> Iterator[tuple[str, str]]:
        names = [name.lower() for name in given]
        for name, content in given.items():
            if name.lower() not in self.files or names.count(name.lower()) > 1:
                message = (
                    f"The files are {', '.join(self.files)}, each once. Rename or remove this."
                )
                faults.append(Fault(name, None, None, message))
            elif (text := text_of(name, content, faults)) is not None:
                yield name.lower(), text


def _settings(text: str, faults: list[Fault]) -> Settings | None:
    try:
        values = tomllib.loads(text)
        values.pop("title", None)
        if isinstance(grid := values.get("grid"), dict):
            values["grid"] = {key: str(value).strip().lower() for key, value in grid.items()}
        return msgspec.convert(values, Settings)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        faults.append(
            Fault(SETTINGS, None, None, f"{error}. The exported file shows what it takes.")
        )
    except (ValueError, RecursionError):
        faults.append(Fault(SETTINGS, None, None, "A value is too long or nested too deep."))
    return None


def title_named(given: Mapping[str, bytes]) -> str | None:
    """The title that the settings file names, if it can be read at all."""
    content = next((each for name, each in given.items() if name.lower() == SETTINGS), b"")
    try:
        return str(tomllib.loads(content.decode("utf-8-sig"))["title"]).strip().lower()
    except (ValueError, KeyError, RecursionError):
        return None


def _twice(sheet: Sheet) -> Iterator[Fault]:
    seen: dict[object, int] = {}
    for number, row in zip(sheet.numbers, plain(sheet.rows), strict=True):
        key = tuple(row[column] for column in sheet.shape.key)
        if seen.setdefault(key, number) != number:
            message = f"Row {seen[key]} is already for {' '.join(map(str, key))}."
            yield Fault(sheet.file, number, sheet.shape.key[0], message)


def _located(flaw: Flaw, sheet: Sheet) -> Fault:
    numbers = (n for n, row in zip(sheet.numbers, sheet.rows, strict=True) if row is flaw.row)
    return Fault(sheet.file, next(numbers, None), flaw.column, flaw.message)
