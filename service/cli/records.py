"""`hexlog verify` and `replay`: they need a file, and no service."""

import atexit
import gc
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from service.cli.terminal import (
    NO_VERDICT,
    Stop,
    Unsound,
    VerdictCommand,
    one_is_a_verdict,
    say,
    watched,
)

if TYPE_CHECKING:
    from engine.record.file import Record
    from engine.table.verify.verdict import Verdict
    from reports.pdf.archival import Source

T = TypeVar("T")

UNREADABLE = NO_VERDICT
#: Above the longest log with all its attachments.
MAX_FILE = 1024**3
_STATUS = {"sound": 0, "unsound": 1, "unconfirmed": 3}
FILE = click.Path(dir_okay=False, path_type=Path)


def _key(context: click.Context, parameter: click.Parameter, key: str | None) -> str | None:
    if key is not None and not re.fullmatch("[0-9a-fA-F]{64}", key):
        raise click.BadParameter("A key is 64 hexadecimal digits, as GET /v1/key gives it.")
    return key and key.lower()


def _font(context: click.Context, parameter: click.Parameter, path: Path | None) -> str:
    if path is None:
        return ""
    from reports.pdf.fonts import BadFont, load_font

    try:
        return load_font(path)
    except BadFont as error:
        raise click.BadParameter(str(error)) from error


font_option = click.option(
    "--font", type=FILE, envvar="HEXLOG_FONT", callback=_font, help="A font for other scripts."
)


@click.command(cls=VerdictCommand)
@click.argument("file", type=click.Path(path_type=Path))
@font_option
@click.option("--key", metavar="HEX", callback=_key, help="The key that must have signed it.")
@click.option("--receipt", "receipts", type=FILE, multiple=True, help="A receipt that you kept.")
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def verify(
    file: Path, key: str | None, receipts: tuple[Path, ...], as_json: bool, font: str
) -> None:
    """Check a game's record or report, or a tournament's archive.

    Exits with 0 if it is sound, 1 if unsound, 2 if it could not be read or checked, and 3 if no
    fault was found but not all could be confirmed.
    """
    from engine.record.file import read_receipt
    from engine.titles import TITLES
    from reports.processes import cores
    from service.cli.stretches import seams, verify_in_stretches

    gc.set_threshold(100_000)  # A record is many objects, and none of them garbage.
    atexit.register(gc.freeze)  # Nor need they be searched for it as the process ends.
    held = [read_file(each, read_receipt, MAX_FILE) for each in receipts]
    if _is_archive(file):
        from reports.tournament.checking import verify_archive

        with _reading(file), watched() as progress:
            found = verify_archive(file, key, held, progress, cores())
        finish(found, as_json)
    record, printed = read_file(file, _opened, MAX_FILE)
    if record.format == "hexlog-tournament":
        from reports.tournament.checking import verify_log

        finish(verify_log(record, key, held, printed), as_json)
    found = verify_in_stretches(record, TITLES, seams(record.entries, cores()), key, held)
    if printed:
        from reports.pdf.page_check import check_pages

        check_pages(found, record, *printed)
    finish(found, as_json)


def finish(verdict: "Verdict", as_json: bool = False) -> NoReturn:
    import json

    from engine.record.canon import plain
    from reports.text import verdict_text

    say(json.dumps(plain(verdict), indent=2) if as_json else verdict_text(verdict).rstrip("\n"))
    sys.exit(_STATUS[verdict.verdict])


@click.command(cls=VerdictCommand)
@click.argument("file", metavar="RECORD", type=FILE)
@click.option("--at", metavar="SEQ", type=click.IntRange(1), help="Stop after this entry.")
@click.option("--unit", metavar="ID", help="Only what names this unit.")
@click.option("--hex", metavar="HEX", help="Only what names this hex.")
@click.option("--turn", type=click.IntRange(0), help="Only this turn; 0 is the set-up.")
@click.option("--side", help="Only what followed from this side's orders.")
def replay(
    file: Path,
    at: int | None,
    unit: str | None,
    hex: str | None,
    turn: int | None,
    side: str | None,
) -> None:
    """Tell a record's game in words."""
    from reports.text import Filter, replay_text

    only = Filter(unit, hex and hex.zfill(4), turn, side)

    with checked(file) as record:
        if at is not None and at > len(record.entries):
            message = f"The record ends at entry {len(record.entries)}."
            raise click.BadParameter(message, param_hint="--at")
        for line in replay_text(record, at, None if only == Filter() else only):
            say(line)


@contextmanager
def checked(file: Path) -> Iterator["Record"]:
    """An unsound record is still told as far as it can be, since a judge needs that, but never
    without a word."""
    with one_is_a_verdict():
        yield from _checked(file)


def _checked(file: Path) -> Iterator["Record"]:
    from engine.table.verify import verdict
    from engine.titles import TITLES

    record, _ = read_file(file, _opened, MAX_FILE)
    if record.format == "hexlog-tournament":
        raise Stop(f"{file} is a tournament's log. Give one of its games.", UNREADABLE)
    found = verdict.verify(record, TITLES)
    if found.verdict != "unsound":
        if found.title not in TITLES:
            raise Stop(f"This hexlog does not have the title {found.title!r}.", UNREADABLE)
        yield record
        return
    fault = found.findings[0]
    unsound = f"{file} is unsound, from entry {fault.seq}: {fault.message} See `hexlog verify`."
    try:
        yield record
    except click.ClickException:
        raise
    except Exception as error:  # Forged facts can break a title's code in any way.
        raise Unsound(f"{unsound} It cannot be replayed to its end.") from error
    raise Unsound(unsound)


def _opened(content: bytes) -> tuple["Record", tuple["Source", bytes] | None]:
    """A record, and the report that carried it if one did."""
    from engine.record.file import read_log

    if not content.startswith(b"%PDF-"):
        return read_log(content), None
    from reports.pdf.archival import source_of

    source = source_of(content)
    return read_log(source.content), (source, content)


def _is_archive(path: Path) -> bool:
    if not path.is_file():
        return path.is_dir()
    with _reading(path), path.open("rb") as file:
        return file.read(2) == b"PK"


def read_file(file: Path, reader: Callable[[bytes], T], most: int) -> T:
    with _reading(file), file.open("rb") as opened, BytesIO() as content:
        # A pipe has no size until it is read, and read(most) would reserve all that memory.
        size = file.stat().st_size
        while size <= most and content.write(opened.read(1024**2)):
            size = content.tell()
        if size > most:
            raise Stop(f"{file} is over the limit of {most:,} bytes.", UNREADABLE)
        return reader(content.getvalue())


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    from engine.record.file import Unreadable

    try:
        yield
    except OSError as error:
        raise Stop(f"Cannot read {file}: {error.strerror}.", UNREADABLE) from error
    except Unreadable as error:
        raise Stop(f"{file}: {error}", UNREADABLE) from error
