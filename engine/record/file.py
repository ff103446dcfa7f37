"""A record as a file of JSON lines."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, Literal, NoReturn, TypeVar

import msgspec
from msgspec import Struct

from engine.record.canon import Json, canon
from engine.record.clipping import clipped
from engine.record.entries import Created, Entry
from engine.record.invalid import in_words
from engine.record.receipts import Receipt

#: The latest. A record has the lowest that it can, so that earlier programs read it if they may.
FORMAT_VERSION = 3
SUFFIX = ".hexlog.jsonl"
LARGEST_ATTACHMENT = 8 * 2**20

Format = Literal["hexlog-record", "hexlog-tournament"]
T = TypeVar("T")


class Unreadable(Exception):
    """The file is no record, so nothing can be said of the game in it."""

    def __init__(self, message: str) -> None:
        super().__init__(clipped(message, 600))


class Record(Struct, frozen=True):
    components: Json
    entries: list[Entry]
    receipt: Receipt
    #: By SHA-256: the files that its readable commands name.
    attachments: dict[str, bytes] = {}
    #: A tournament's log has the same file and chain, with other bodies.
    format: Format = "hexlog-record"

    @property
    def created(self) -> Created:
        return msgspec.convert(self.entries[0].body, Created)

    @property
    def version(self) -> int:
        terms = (self.entries[0].body or {}) if self.format == "hexlog-record" else {}
        return 3 if terms.get("bids") else 2 if terms.get("witness") else 1


def attached(entries: Iterable[Entry]) -> dict[str, int]:
    """The hash of each file that a command names, with the first entry that does."""
    found: dict[str, int] = {}
    for entry in entries:
        if (body := entry.body) and body.get("kind") == "command":
            if "attachment" in body["command"]:
                found.setdefault(str(body["command"]["attachment"]), entry.seq)
    return found


def is_picture(filename: str) -> bool:
    return filename.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp"))


class _Header(Struct, omit_defaults=True, forbid_unknown_fields=True):
    format: Format
    version: int
    components: Json
    attachments: dict[str, bytes] = {}


class _Footer(Struct, forbid_unknown_fields=True):
    receipt: Receipt


def write_record(record: Record) -> bytes:
    header = _Header(record.format, record.version, record.components, record.attachments)
    return msgspec.json.Encoder().encode_lines([header, *record.entries, _Footer(record.receipt)])


def read_record(content: bytes) -> Record:
    if (record := read_log(content)).format != "hexlog-record":
        raise Unreadable("This is a tournament's log, and not a game's record.")
    return record


def read_log(content: bytes) -> Record:
    """Read the form of a game's or a tournament's log. `verify` says whether it is sound."""
    lines = _lines(content)
    if (first := next(lines, None)) is None:
        raise Unreadable("The file is empty.")
    header = _line(*first, _Header, "the header of a hexlog record")
    if not 1 <= header.version <= FORMAT_VERSION:
        raise Unreadable(
            f"Line {first[0]}: the record has format version {header.version}, "
            f"and this hexlog reads up to version {FORMAT_VERSION}. Upgrade hexlog."
        )
    entries, last = [], next(lines, first)
    for line in lines:
        entries.append(_as_written(last[1]) or _line(*last, Entry, "an entry"))
        last = line
    footer = _line(*last, _Footer, "the closing receipt, so the file may be cut short")
    if not entries:
        raise Unreadable(f"Line {last[0]}: the record has no entries before its receipt.")
    record = Record(header.components, entries, footer.receipt, header.attachments, header.format)
    if record.version != header.version:
        raise Unreadable(
            f"Line {first[0]}: a record has format version 3 if its game has bids, or else "
            "version 2 if it was created with a witness, and otherwise version 1."
        )
    return record


def read_receipt(content: bytes) -> Receipt:
    """A saved receipt: by itself, or inside the answer that brought it."""
    value = _parse(1, _text(content))
    if isinstance(value, dict):
        value = value.get("receipt", value)
    return _convert(1, value, Receipt, "a receipt")


def _lines(content: bytes) -> Iterator[tuple[int, str]]:
    """One at a time, so that a file of rubbish is refused at its first line."""
    for number, line in enumerate(BytesIO(content), 1):
        if not line.isspace() and (text := _text(line.removesuffix(b"\n"), number)).strip():
            yield number, text


def _text(content: bytes, first_line: int = 1) -> str:
    try:
        return content.decode("utf-8-sig" if first_line == 1 else "utf-8")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + first_line
        raise Unreadable(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from error


def _as_written(line: str) -> Entry | None:
    """The quick way, for a line that is spelt as `write_record` spells it. Such a line has no key
    twice. None for any other, and for one with a number that may be too large."""
    try:
        entry = _decode_entry(line)
        spelt = msgspec.json.encode(entry)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    small = b":" + b"0" * 16 not in spelt.translate(_NUMBERS)
    return entry if small and spelt == line.encode() else None


def _line(number: int, line: str, shape: type[T], expected: str) -> T:
    return _convert(number, _parse(number, line), shape, expected)


def _convert(number: int, value: Any, shape: type[T], expected: str) -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        why = in_words(error, value, shape, "line")
        raise Unreadable(f"Line {number} is not {expected}. {why}") from error


def _parse(number: int, text: str) -> Any:
    try:
        value = _DECODER.decode(text)
        canon(value)  # Half a surrogate pair is JSON, but has no hash.
    except json.JSONDecodeError as error:
        where = f"Line {number + error.lineno - 1}, column {error.colno},"
        raise Unreadable(f"{where} is cut short or is not JSON: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"Line {number} cannot be read: {error}.") from error
    return value


def _object(pairs: list[tuple[str, Any]]) -> Json:
    value = dict(pairs)
    if len(value) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"the key {twice!r} stands twice")
    return value


def _integer(text: str) -> int:
    return int(text) if abs(int(text)) < 2**53 else _no_integer(text)


def _no_integer(text: str) -> NoReturn:
    raise ValueError(f"{text[:30]} is not a whole number below 2^53")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_float=_no_integer,
    parse_constant=_no_integer,
)
_decode_entry = msgspec.json.Decoder(Entry, float_hook=_no_integer).decode
#: Makes every digit a zero, and all that may stand before a number a colon.
_NUMBERS = bytes.maketrans(b"123456789,[-", b"000000000:::")
