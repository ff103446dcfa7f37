"""`hexlog report` prints a record here, and `hexlog print` has a worker print a game."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from service.cli.client import Said, client_command, seat_at
from service.cli.records import FILE, UNREADABLE, checked, font_option
from service.cli.terminal import Stop, progress_bar, say, watched

if TYPE_CHECKING:
    from service.client.home import Home

F = TypeVar("F", bound=Callable[..., Any])

paper_option = click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4"
)


def _edition_options(command: F) -> F:
    log = click.option("--log", is_flag=True, help="Add the complete log as an appendix.")
    dispute = click.option(
        "--dispute",
        metavar="[SEQ]",
        type=click.IntRange(0),
        is_flag=False,
        flag_value=0,
        help="Print a dispute report: of the last, or the one raised at or against this entry.",
    )
    public = click.option(
        "--public", is_flag=True, help="Leave out every secret, so that anyone may be shown it."
    )
    return paper_option(log(dispute(public(command))))


@click.command()
@click.argument("file", metavar="RECORD", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, help="The PDF to write.")
@_edition_options
@font_option
def report(file: Path, output: Path, dispute: int | None, public: bool, **edition: Any) -> None:
    """Print a record as an after-action report."""
    from engine.table.core.types import Malformed
    from engine.table.rules.disputes import find_dispute
    from reports.edition import Edition, without_secrets
    from reports.pdf import make_report

    with checked(file) as record:
        if output.exists() and output.samefile(file):
            raise click.BadParameter("That would overwrite the record.", param_hint="--output")
        try:
            seq = None if dispute is None else find_dispute(record.entries, dispute or None).seq
        except Malformed as error:
            raise click.BadParameter(error.message, param_hint="--dispute") from error
        with watched() as progress:
            shown = without_secrets(record) if public else record
            pdf = make_report(shown, Edition(dispute=seq, **edition), progress)
            progress("Done", 1)
        try:
            output.write_bytes(pdf)
        except OSError as error:
            raise Stop(f"Cannot write {output}: {error.strerror}.", UNREADABLE) from error
        say(f"Wrote {output}.")


@client_command
@click.argument("game", required=False)
@click.option("-o", "--output", type=FILE, help="The PDF to write; by default GAME.pdf.")
@_edition_options
def print_game(home: "Home", game: str | None, output: Path | None, **edition: Any) -> Said:
    """Have a worker print the game as you may see it, and save the PDF."""
    seat = seat_at(home, game)
    asked = {name: value for name, value in edition.items() if value is not None}
    if not asked["public"]:
        del asked["public"]  # An older service does not know the field.
    job = seat.remote.send("POST", f"{seat.path}/reports", asked)
    with progress_bar() as progress:
        result = seat.remote.wait_for(job, progress)
    output = output or Path(f"{seat.id}.pdf")
    output.write_bytes(seat.remote.download(result["url"]))
    return {"files": [str(output)]}, [f"Wrote {output}"]


print_game.name = "print"
