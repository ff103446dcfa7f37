"""`hexlog dispute`, and a judge's offline questions: `explain`, `dice` and `adjudicate`."""

import json
import sys
from collections.abc import Iterable
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.client import Said, client_command, seat_at
from service.cli.records import FILE, UNREADABLE, checked, read_file
from service.cli.terminal import Stop, VerdictCommand, failure, say

if TYPE_CHECKING:
    from service.client.home import Home

_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _print(value: object, lines: Iterable[str], as_json: bool) -> None:
    from engine.record.canon import plain

    say(json.dumps(plain(value), indent=2) if as_json else "\n".join(lines))


@click.command(cls=VerdictCommand)
@click.argument("file", metavar="RECORD", type=FILE)
@click.argument("seq", type=click.IntRange(1))
@click.option("--case", "as_case", is_flag=True, help="Print that moment as a case file.")
@_json
def explain(file: Path, seq: int, as_case: bool, as_json: bool) -> None:
    """Lay open the command that an entry belongs to."""
    from engine.table.cases import from_record
    from engine.table.core.types import Malformed
    from engine.table.narration import explanation
    from engine.titles import TITLES
    from reports.judging import explanation_text

    with checked(file) as record:
        try:
            if as_case:
                sys.stdout.buffer.write(from_record.case_of(TITLES, record, seq).encode())
            else:
                found = explanation.explain(TITLES, record, seq)
                _print(found, explanation_text(found), as_json)
        except Malformed as error:
            raise click.BadParameter(error.message, param_hint="SEQ") from error


@click.command(cls=VerdictCommand)
@click.argument("file", metavar="RECORD", type=FILE)
@_json
def dice(file: Path, as_json: bool) -> None:
    """Count each side's rolls, test their spread, and measure luck in combat."""
    from engine.table.narration.dice_stats import dice_statistics
    from engine.titles import TITLES
    from reports.judging import statistics_text

    with checked(file) as record:
        found = dice_statistics(TITLES, record)
        _print(found, statistics_text(found), as_json)


@click.command(cls=VerdictCommand)
@click.argument("file", metavar="CASE", type=FILE)
def adjudicate(file: Path) -> None:
    """Play a position, orders and dice by today's rules.

    Exits with 0 if all went as the file expects, 1 if not, and 2 if it cannot be played.
    """
    from engine.table.cases import run
    from engine.table.cases.format import MAX_CASE_FILE, read_cases
    from engine.table.core.types import Malformed
    from engine.titles import TITLES
    from reports.judging import adjudication_text

    content, surprised = read_file(file, BytesIO, MAX_CASE_FILE), False
    try:
        for case in read_cases(TextIOWrapper(content, "utf-8-sig").read()):
            if case.title not in TITLES:
                raise Malformed(f"The titles are {', '.join(TITLES)}.")
            found = run.adjudicate(TITLES[case.title], case)
            say("\n".join([f"== {case.name or file.name} ==", *adjudication_text(found)]))
            surprised |= bool(found.surprises)
    except UnicodeError as error:
        raise Stop(f"{file} is not UTF-8. Save it as UTF-8.", UNREADABLE) from error
    except (Malformed, OSError) as error:
        raise Stop(f"{file}: {error!s:.2000}", UNREADABLE) from error
    except Exception as error:  # A position typed by hand can be one that no game could reach.
        message = f"{file}: the rules cannot play this position ({failure(error)})."
        raise Stop(message, UNREADABLE) from error
    sys.exit(int(surprised))


@client_command
@click.argument("game", required=False)
def dispute(home: "Home", game: str | None) -> Said:
    """Show the open dispute: statements, audit, time used and notices."""
    from service.client import wording

    seat = seat_at(home, game)
    papers = seat.remote.get(f"{seat.path}/dispute")
    return papers, list(wording.dispute_file(papers))
