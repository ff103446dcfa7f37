"""The commands of `hexlog tournament` that run its rounds."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from service.cli.client import Said, client_command
from service.cli.event import (
    because,
    event_at,
    maybe_because,
    named_tournament,
    text_in,
    tournament_argument,
)
from service.client import Trouble

if TYPE_CHECKING:
    from engine.table.core.state import Table
    from engine.table.core.types import Command
    from service.client.home import Home

_PAIRING = (
    click.option("--deadline", help="A date, as 2030-01-31, or a time with its zone."),
    click.option("--scenario", help="In place of the event's, for this round."),
    click.option("--pair", "pairs", nargs=2, multiple=True, metavar="PLAYER PLAYER"),
    click.option("--bye", "byes", multiple=True, metavar="PLAYER"),
    click.option("--stand-in", "stand_ins", multiple=True, metavar="PLAYER", help="To fill a bye."),
    click.option("--preview", is_flag=True, help="Show the pairings, and start nothing."),
)
_level = click.option("--level", help="Of victory, from the event's table of points.")
_ending = click.option(
    "--ending",
    type=click.Choice(
        ["no-show", "timed-out", "conceded", "withdrawn", "adjudicated", "double-forfeit"]
    ),
    help="Why the game was awarded.",
)


def _pairing(command: Callable[..., Said]) -> Callable[..., Said]:
    for option in reversed(_PAIRING):
        command = option(command)
    return command


@client_command
@tournament_argument
@_pairing
def start(home: "Home", tournament: str | None, preview: bool, **fields: Any) -> Said:
    """Pair the next round, create its games and tell the players."""
    return _start(home, tournament, "start-round", preview, fields)


@client_command
@named_tournament
@_pairing
@maybe_because
def re_pair(home: "Home", tournament: str, preview: bool, **fields: Any) -> Said:
    """Pair the last round again, if none of its games has begun."""
    return _start(home, tournament, "re-pair", preview, fields)


def _void(table: "Table") -> "Command":
    from engine.tournament.awards import VOID

    if table.started or table.result:
        raise Trouble("The service calls it void, but it has begun. Award it if you agree.")
    return VOID


def _start(home: "Home", tournament: str | None, type: str, preview: bool, fields: Any) -> Said:
    from reports.tournament.text import round_lines

    event = event_at(home, tournament)
    view = event.order(type, preview, **{k: v for k, v in fields.items() if v is not None})
    lines = ["Nothing was started, and the ids will differ."]
    if not preview:
        view, lines = event.finish(view, "The round has begun.", lambda _: _void)
    return view, [*round_lines(view, view["rounds"][-1]), *lines]


@client_command
@named_tournament
@click.argument("deadline")
def extend(home: "Home", tournament: str, deadline: str) -> Said:
    """Move the round's deadline."""
    from reports.tournament.text import card_line

    view = event_at(home, tournament).order("extend", deadline=deadline)
    return view, [card_line(view)]


@client_command
@named_tournament
@click.argument("game")
@click.option("--to", "winner", metavar="PLAYER", help="The winner, or the winning side.")
@click.option("--draw", is_flag=True)
@click.option("--double-forfeit", is_flag=True, help="Both players lose.")
@_level
@_ending
@because
def award(
    home: "Home", tournament: str, game: str, winner: str | None, reasons: str, **how: Any
) -> Said:
    """As its judge or one of the staff, end a game or amend its result."""
    from engine.table.core.commands import Award
    from engine.tournament.awards import side_meant
    from engine.tournament.results import paired
    from reports.tournament.text import standing_lines

    ending = "double-forfeit" if how["double_forfeit"] else how["ending"]
    if how["draw"] + bool(winner) + (ending == "double-forfeit") != 1:
        raise click.UsageError("Give --to, --draw or --double-forfeit.")
    stated: dict[str, Any] = {
        name: value for name, value in (("level", how["level"]), ("ending", ending)) if value
    }
    fields: dict[str, Any] = {"game": game, "winner": winner, "reasons": reasons}
    event = event_at(home, tournament)
    to_sign = event.order("award", preview=True, **fields, **stated).get("to_sign")
    if to_sign and to_sign[0]["game"].startswith(game.lower()):
        event.send_signed(
            to_sign[0]["game"],
            lambda table: Award(reasons=reasons, winner=side_meant(paired(table), winner)),
        )
        view = (
            event.order("classify", game=game, **stated) if stated else event.order("take-results")
        )
    else:
        view = event.order("award", **fields, **stated)
    return view, ["The game is awarded.", *standing_lines(view)]


@client_command
@named_tournament
@click.argument("game")
@_level
@_ending
def classify(home: "Home", tournament: str, **fields: Any) -> Said:
    """Give a result its level of victory, or say why the game was awarded."""
    from reports.tournament.text import standing_lines

    if not (fields["level"] or fields["ending"]):
        raise click.UsageError("Give --level or --ending.")
    view = event_at(home, tournament).order("classify", **fields)
    return view, ["The result is classified.", *standing_lines(view)]


@client_command
@named_tournament
@click.argument("witness", metavar="URL|none")
@because
def set_witness(home: "Home", tournament: str, witness: str, reasons: str) -> Said:
    """Name another witness, or none, for the games of later rounds."""
    from reports.tournament.text import host_lines

    url = None if witness.lower() == "none" else witness
    view = event_at(home, tournament).order("set-witness", witness=url, reasons=reasons)
    return view, ["Running games keep their witness. In later ones:", *host_lines(view)]


@client_command
@named_tournament
@click.argument("file", type=click.File("rb"))
def write_up(home: "Home", tournament: str, file: BinaryIO) -> Said:
    """Set your account of the event, for the book, from a text file."""
    return event_at(home, tournament).order("write-up", text=text_in(file)), ["It is in the book."]


@client_command
@named_tournament
@because
def close(home: "Home", tournament: str, reasons: str) -> Said:
    """End the event with rounds still to play."""
    return event_at(home, tournament).order("close", reasons=reasons), ["The tournament is over."]


ALL = start, re_pair, extend, award, classify, set_witness, write_up, close
