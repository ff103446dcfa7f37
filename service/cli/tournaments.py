"""`hexlog tournament`: create one, and read or download it."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from service.cli import directing, entering
from service.cli.client import Said, client_command, remote_for
from service.cli.event import Event, event_at, text_in, tournament_argument
from service.cli.printing import paper_option
from service.cli.starting import bid_terms, bids_from, clock_from, game_terms
from service.cli.terminal import progress_bar

if TYPE_CHECKING:
    from service.client.home import Home

_NUMBER = r"[+-]?([0-9]{1,4}(\.[0-9]+)?|\.[0-9]+)"
_POLL_SECONDS = 1
_OUTPUT = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
)


def _read_points(
    _: click.Context, __: click.Parameter, typed: tuple[str, ...]
) -> dict[str, object] | None:
    table: dict[str, object] = {}
    for each in typed:
        name, _sign, numbers = (part.strip() for part in each.rpartition("="))
        spelt = numbers.replace("\N{MINUS SIGN}", "-").replace(",", ".").replace(" ", "")
        if not name or not re.fullmatch(f"{_NUMBER}(/{_NUMBER})?", spelt) or name in table:
            raise click.BadParameter(
                f"{each!r}. Write each name once, as draw=0.5 or decisive=4/-2."
            )
        first, *second = map(float, spelt.split("/"))
        table[name] = [first, *second] if second else first
    return table or None


@client_command
@click.argument("name")
@click.option("--title", metavar="ID", required=True)
@click.option(
    "--format",
    type=click.Choice(["elimination", "double-elimination", "round-robin", "swiss"]),
    default="elimination",
)
@click.option("--mirror", is_flag=True, help="Each match is two games, with the sides swapped.")
@click.option("--rounds", type=int, help="Of a Swiss event.")
@click.option("--playoff", type=int, metavar="N", help="The top N go on to a knock-out.")
@click.option("--third-place", is_flag=True, default=None, help="Play a match for it.")
@click.option(
    "--points",
    metavar="NAME=N[/N]",
    multiple=True,
    callback=_read_points,
    help="For a win, draw, loss, bye or skip; or a level of victory, as decisive=4/-2.",
)
@click.option(
    "--tie-break",
    "tie_breaks",
    multiple=True,
    type=click.Choice(
        ["head-to-head", "sonneborn-berger", "buchholz", "buchholz-cut-1", "wins", "seed"]
    ),
    help="Repeat it, in their order.",
)
@click.option("--draws-to", metavar="SIDE|higher-seed|lower-seed", help="Who takes a draw.")
@click.option(
    "--round-scenario", "scenarios", metavar="NAME", multiple=True, help="Each round's, in order."
)
@click.option("--skips", type=int, metavar="N", help="The rounds that a player may skip.")
@click.option("--unrated", type=int, metavar="RATING", help="At which to seed the unrated.")
@click.option("--stand-in", metavar="PLAYER", help="Who plays whoever would have a bye.")
@click.option("--round-days", type=int, default=60, help="How long a round lasts.")
@click.option("--assistant", "assistants", metavar="PLAYER", multiple=True)
@click.option("--sides", nargs=2, help="For a title whose games name their seats.")
@click.option("--open/--by-invitation", default=True, help="Who may enter.")
@click.option("--public/--private", default=True, help="Who may read it and its games.")
@click.option("--about", type=click.File("rb"), help="A text file with your rules of the event.")
@click.option("--signed", is_flag=True, default=None, help="Its games take only signed orders.")
@click.option("--witness", metavar="URL", help="Another service, to witness every game's dice.")
@bid_terms
@click.option("--bid-first", type=click.Choice(["lower-seed", "higher-seed"]), help="Of open bids.")
@game_terms
def create(home: "Home", about: BinaryIO | None, **given: Any) -> Said:
    """Create a tournament, which you will direct."""
    from reports.tournament.text import host_lines

    body = {name: value for name, value in given.items() if value not in (None, ())}
    body |= {"clock": clock_from(body), "about": text_in(about) if about else ""}
    if bids := bids_from(body):
        body["bids"] = bids
    view = remote_for(home).send("POST", "/v1/tournaments", body)
    Event(home, view["id"]).keep(view)
    enter = [f"Players enter with: hexlog tournament enter {view['id']}"] * view["open"]
    return view, [f"Tournament {view['id']} is created.", *enter, *host_lines(view)]


@client_command
@click.option("--all", "everyones", is_flag=True, help="The public ones too.")
def list_tournaments(home: "Home", everyones: bool) -> Said:
    """List your tournaments."""
    from reports.tournament.text import card_line

    found = remote_for(home).get("/v1/tournaments", player=None if everyones else "me", limit=1000)
    return found, [*map(card_line, found["tournaments"])] or ["There are none."]


@client_command
@tournament_argument
def show(home: "Home", tournament: str | None) -> Said:
    """Show its invitations, rounds and standings."""
    from reports.tournament.text import overview

    view = event_at(home, tournament).get()
    return view, overview(view)


@client_command
@tournament_argument
def standings(home: "Home", tournament: str | None) -> Said:
    """Show the standings and their tie-breaks."""
    from textwrap import fill

    from reports.tournament.text import standing_lines

    view = event_at(home, tournament).get()
    return view, [*standing_lines(view), "", fill(view["tie_breaks"], 88)]


@client_command
@tournament_argument
def unfinished(home: "Home", tournament: str | None) -> Said:
    """List the running games, with their scores and the time used."""
    from reports.tournament.text import unfinished_lines

    found = event_at(home, tournament).get("/unfinished")
    return found, [*unfinished_lines(found["games"])] or ["No game is unfinished."]


@client_command
@tournament_argument
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=".")
def export(home: "Home", tournament: str | None, out: Path) -> Said:
    """Save the standings and the results as CSV, and the tournament's log."""
    from engine.record.file import SUFFIX

    event = event_at(home, tournament)
    out.mkdir(parents=True, exist_ok=True)
    names = {"standings.csv": "-standings.csv", "results.csv": "-results.csv", "record": SUFFIX}
    files = {route: out / f"{event.id}{suffix}" for route, suffix in names.items()}
    for route, file in files.items():
        file.write_bytes(event.remote.download(f"{event.path}/{route}"))
    return {"files": [*map(str, files.values())]}, [f"Wrote {file}" for file in files.values()]


@client_command
@tournament_argument
@_OUTPUT
@paper_option
def book(home: "Home", tournament: str | None, output: Path | None, paper: str) -> Said:
    """Save the tournament book, as a PDF."""
    return _fetch(event_at(home, tournament), "book", ".pdf", output, paper)


@client_command
@tournament_argument
@_OUTPUT
@paper_option
def archive(home: "Home", tournament: str | None, output: Path | None, paper: str) -> Said:
    """Save the archive: the book, the logs, every report and the CSV files."""
    return _fetch(event_at(home, tournament), "archive", ".zip", output, paper)


def _fetch(event: Event, kind: str, suffix: str, output: Path | None, paper: str) -> Said:
    """The staff have a new one made. Anyone else gets one that is up to date, or is told."""
    view, output = event.get(), output or Path(f"{event.id}{suffix}")
    with progress_bar() as progress:
        if event.player in (view["director"], *view["assistants"]):
            job = event.remote.send("POST", f"{event.path}/{kind}s", {"paper": paper})
            event.remote.wait_for(job, progress)
        content, outdated = _published(event, kind, suffix, view["seq"], progress)
    output.write_bytes(content)
    warning = (
        f"This {kind} is outdated: the event has gone on since, and no new one can be made now."
    )
    return {"files": [str(output)], "outdated": outdated}, [
        f"Wrote {output}",
        *[warning] * outdated,
    ]


def _published(
    event: Event, kind: str, suffix: str, seq: int, progress: Callable[[str, float], None]
) -> tuple[bytes, bool]:
    """The file once it covers that entry, or else an older one; and whether it is that."""
    from service.client.remote import Declined

    path = f"{event.path}/{kind}{suffix}"
    while True:
        try:
            return event.remote.download(path, seq=seq), False
        except Declined as declined:
            if declined.code in ("too-many-books", "not-made"):
                return event.remote.download(path), True
            if declined.code != f"no-{kind}":
                raise
        progress(f"Waiting for the {kind}", 0)
        time.sleep(_POLL_SECONDS)


list_tournaments.name = "list"
tournament = click.Group(
    "tournament",
    [
        create,
        list_tournaments,
        show,
        standings,
        unfinished,
        export,
        book,
        archive,
        *entering.ALL,
        *directing.ALL,
    ],
    help="Direct a tournament, or play in one.",
)
