"""A whole set of components: the owner's files, with stand-ins for any that are left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

import msgspec

from engine.grid.hexes import Grid
from engine.record.canon import Json, plain
from engine.record.invalid import in_words
from engine.table.components import (
    MOST_FAULTS,
    Backdrop,
    ComponentSet,
    Fault,
    FittedPoint,
    Flaw,
    Settings,
    listed,
    sheets,
)
from engine.table.components.backdrop import BACKDROP, PICTURES, Scan, backdrop_flaws
from engine.table.components.sheet import MAX_FILE, Sheet, text_of
from engine.table.components.toml import TOO_DEEP, BadToml, read_toml
from engine.table.core.types import Malformed

SETTINGS, POINTS = "settings.toml", f"{BACKDROP}.csv"
MAX_SET = 1024 * 1024
_MOST_TABLES = 1000
_NO_POINTS = "A picture needs this file, with the columns hex, x and y, to fit it to the grid."
_NO_PICTURE = "It needs its picture, map.png or map.jpg, as the backdrop."
_PICTURE_AS_TEXT = "A picture is no text. Upload it by itself, and name it as the backdrop."


class BadComponents(Malformed):
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = listed(faults)
        super().__init__("\n".join(map(str, self.faults)))


def check_sizes(sizes: Mapping[str, int]) -> None:
    """In bytes, by the file's name."""
    limit = f"It is larger than the limit of {MAX_FILE // 1024} KiB."
    if large := [Fault(name, None, None, limit) for name in sizes if sizes[name] > MAX_FILE]:
        raise BadComponents(large)
    if sum(sizes.values()) > MAX_SET:
        limit = f"With the other files, it is larger than the limit of {MAX_SET // 1024**2} MiB."
        raise BadComponents([Fault(max(sizes, key=sizes.__getitem__), None, None, limit)])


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

    def read(self, given: Mapping[str, bytes], scan: Scan | None = None) -> Json:
        """From files by name. Raises BadComponents, with the faults."""
        check_sizes({name: len(content) for name, content in given.items()})
        return self._read(given, self.stand_ins, scan)

    def could_read(self, given: Mapping[str, bytes]) -> bool:
        """Whether these look like this title's files, faults and all."""
        shapes = {f"{name}.csv": shape for name, shape in sheets(self.shape).items()}
        named = {name.lower(): content for name, content in given.items() if name.lower() in shapes}
        texts = {name: content.decode("utf-8-sig", "replace") for name, content in named.items()}
        return bool(named) and all(Sheet(n, text, shapes[n]).usable for n, text in texts.items())

    def _read(self, given: Mapping[str, bytes], stand_ins: Json, scan: Scan | None = None) -> Json:
        faults: list[Fault] = []
        own = dict(self.texts(given, faults))
        texts = dict(self.texts(self.files, faults)) | own
        settings = read_settings(texts[SETTINGS], faults)
        read = {
            name: Sheet(f"{name}.csv", texts[f"{name}.csv"], shape, stand_ins.get(name, ()))
            for name, shape in sheets(self.shape).items()
        }
        rows: Json = {name: sheet.rows for name, sheet in read.items()}
        if scan and POINTS in own:
            read[BACKDROP] = Sheet(POINTS, own[POINTS], FittedPoint)
        elif scan or POINTS in own:
            faults.append(Fault(POINTS, None, None, _NO_POINTS if scan else _NO_PICTURE))
        faults += (fault for sheet in read.values() for fault in (*sheet.faults, *_twice(sheet)))
        if not faults:
            check_sizes({sheet.file: sheet.size for sheet in read.values() if sheet.file in own})
        same = [name for name in rows if not stand_ins or plain(rows[name]) == stand_ins[name]]
        if settings and len(faults) <= MOST_FAULTS and all(sheet.usable for sheet in read.values()):
            components = self.shape(settings=settings, stand_ins=same, **rows)
            if scan and BACKDROP in read:
                components = _with_backdrop(components, read[BACKDROP], scan, faults)
            faults += _located(self.flaws(components), read, faults)
        if faults:
            raise BadComponents(faults)
        values: Json = plain(components)
        return values

    def texts(self, given: Mapping[str, bytes], faults: list[Fault]) -> Iterator[tuple[str, str]]:
        names, known = Counter(name.lower() for name in given), (*self.files, POINTS)
        for name, content in given.items():
            if name.lower() in PICTURES:
                faults.append(Fault(name, None, None, _PICTURE_AS_TEXT))
            elif name.lower() not in known or names[name.lower()] > 1:
                message = f"The files are {', '.join(known)}, each once. Rename or remove this."
                faults.append(Fault(name, None, None, message))
            elif (text := text_of(name, content, faults)) is not None:
                yield name.lower(), text


def _with_backdrop(components: Any, sheet: Sheet, scan: Scan, faults: list[Fault]) -> Any:
    """The fit is tried only if every point, and every hex, could be read."""
    points = [each for each in sheet.rows if isinstance(each, FittedPoint)]
    if not any(each.file in (POINTS, "hexes.csv") for each in faults):
        grid = Grid(components.settings.grid, (row.hex for row in components.hexes))
        faults += _located(backdrop_flaws(grid, points, scan), {BACKDROP: sheet}, faults)
    return msgspec.structs.replace(components, backdrop=Backdrop(scan.sha256, points))


def read_settings(text: str, faults: list[Fault]) -> Settings | None:
    try:
        values = read_toml(text, _MOST_TABLES)
        values.pop("title", None)
        if isinstance(grid := values.get("grid"), dict):
            values["grid"] = {key: str(value).strip().lower() for key, value in grid.items()}
        return msgspec.convert(values, Settings)
    except (BadToml, msgspec.ValidationError) as error:
        why = (
            f"{error}." if isinstance(error, BadToml) else in_words(error, values, Settings, "file")
        )
        faults.append(Fault(SETTINGS, None, None, f"{why} The exported file shows what it takes."))
    except (ValueError, RecursionError):
        faults.append(Fault(SETTINGS, None, None, f"{TOO_DEEP}."))
    return None


def title_named(given: Mapping[str, bytes]) -> str | None:
    """The title that the settings file names, if it can be read at all."""
    content = next((each for name, each in given.items() if name.lower() == SETTINGS), b"")
    try:
        return str(read_toml(content.decode("utf-8-sig"), _MOST_TABLES)["title"]).strip().lower()
    except (BadToml, ValueError, KeyError, RecursionError):
        return None


def _twice(sheet: Sheet) -> Iterator[Fault]:
    seen: dict[object, int] = {}
    blamed = None
    for number, row in zip(sheet.numbers, plain(sheet.rows), strict=True):
        key = tuple(row[column] for column in sheet.shape.key)
        if key in seen and number != blamed:
            blamed, message = number, f"Row {seen[key]} is already for {' '.join(map(str, key))}."
            yield sheet.fault(number, sheet.shape.key[0], message)
        seen.setdefault(key, number)


def _located(flaws: Iterable[Flaw], read: Mapping[str, Sheet], known: list[Fault]) -> list[Fault]:
    """Each once, though a range repeats it, and none in a cell that has a fault already."""
    unread = {(each.file, each.row, each.column) for each in known if each.column}
    numbers = {
        id(row): number
        for sheet in read.values()
        for number, row in zip(sheet.numbers, sheet.rows, strict=True)
    }
    found: dict[Fault, None] = {}
    for flaw in flaws:
        fault = read[flaw.sheet].fault(numbers.get(id(flaw.row)), flaw.column, flaw.message)
        if (fault.file, fault.row, fault.column) not in unread:
            found[fault] = None
        if len(found) > MOST_FAULTS:
            break
    return list(found)
