"""The commands that begin a game, or call it off."""

import shlex
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from service.cli.client import Said, account_in, client_command, game_argument, remote_for, seat_at
from service.client import Trouble

if TYPE_CHECKING:
    from service.client.home import Home
    from service.client.seat import Seat


def _options(context: click.Context, parameter: click.Parameter, given: list[str]) -> object:
    if not all("=" in each for each in given):
        raise click.BadParameter("Write an option as NAME=VALUE.")
    pairs = (each.split("=", 1) for each in given)
    return {name: {"true": True, "false": False}.get(value, value) for name, value in pairs}


_TERMS = (
    click.option("--components", metavar="DIGEST", help="A set that was uploaded."),
    click.option("--scenario", metavar="ID"),
    click.option("--option", "options", metavar="NAME=VALUE", multiple=True, callback=_options),
    click.option("--answer", metavar="TIME", help="A clock: the time to answer, like 3d or 12h."),
    click.option("--bank", metavar="TIME", help="A clock: each side's time for the whole game."),
    click.option("--reminder", metavar="TIME", help="How long before a deadline to remind."),
    click.option("--holiday", metavar="TIME", help="Each side's holiday allowance."),
    click.option("--timeout", type=click.Choice(["claim", "forfeit"]), help="When time runs out."),
)
_BIDS = (
    click.option("--bids", type=click.Choice(["open", "sealed"]), help="Bid for sides."),
    click.option(
        "--bid-step", metavar="POINTS", type=click.FloatRange(0.5, 1000), help="Such as 0.5 or 1."
    ),
    click.option("--bid-ties", metavar="N", type=int, help="Sealed: a die decides after so many."),
)


def game_terms(command: Callable[..., Said]) -> Callable[..., Said]:
    for option in reversed(_TERMS):
        command = option(command)
    return command


def bid_terms(command: Callable[..., Said]) -> Callable[..., Said]:
    for option in reversed(_BIDS):
        command = option(command)
    return command


def bids_from(body: dict[str, Any]) -> dict[str, Any] | None:
    """Takes the options of the bids out of the others."""
    parts = {"bids": "method", "bid_step": "step", "bid_ties": "ties", "bid_first": "first"}
    bids = {field: body.pop(name) for name, field in parts.items() if name in body}
    if bids and "method" not in bids:
        raise click.UsageError("The terms of bids need --bids open or --bids sealed.")
    return bids or None


def clock_from(body: dict[str, Any]) -> dict[str, Any] | None:
    """Takes the clock's options out of the others."""
    parts = "answer", "bank", "reminder", "holiday", "timeout"
    return {name: body.pop(name) for name in parts if name in body} or None


@client_command
@click.argument("title")
@click.option("--side", help="Yours; the title's first, if left out.")
@click.option("--against", metavar="PLAYER", help="If left out, you get an invitation to pass on.")
@click.option(
    "--seat",
    "others",
    metavar="SEAT[=PLAYER]",
    multiple=True,
    help="For a title whose games name their seats: each, in order of play.",
)
@click.option("--judge", metavar="PLAYER")
@click.option("--public", is_flag=True, help="Let anyone read it.")
@click.option("--signed", is_flag=True, help="Take no order that its player has not signed.")
@click.option("--witness", metavar="URL", help="Another service, to witness the dice.")
@game_terms
@bid_terms
@click.option("--bid-first", metavar="SEAT", help="Open: the seat that bids first.")
def new(
    home: "Home",
    title: str,
    side: str | None,
    against: str | None,
    others: list[str],
    **given: Any,
) -> Said:
    """Create a game, and take your seat."""
    from service.client.seat import Seat

    account = account_in(home)
    remote = remote_for(home)
    sides = {each["id"]: each["sides"] for each in remote.get("/v1/titles")["titles"]}
    if title not in sides:
        raise Trouble(f"The titles are {', '.join(sides)}.")
    named = {seat: player or None for seat, _, player in (each.partition("=") for each in others)}
    if len(named) < len(others):
        raise Trouble("Two seats have the same name. Give each its own.")
    seats = named or dict.fromkeys(sides[title], against)
    own = (seat for seat, player in seats.items() if player == account.name)
    if (side := side or next(own, next(iter(seats)))) not in seats or (named and against):
        raise Trouble(f"Your side is one of {', '.join(seats)}; with --seat, leave out --against.")
    seats[side] = account.name
    body = {name: value for name, value in given.items() if value is not None}
    body["clock"] = clock_from(body)
    if bids := bids_from(body):
        body["bids"] = bids
    id = remote.send("POST", "/v1/games", body | {"title": title, "seats": seats})["id"]
    seat = Seat(home, account, id)
    seat.check_terms(bool(given["signed"]), given["witness"], given["bids"])
    game, terms = _joined(seat, side, None)
    by_name = any(name for other, name in seats.items() if other != side)
    ways = [f"  hexlog join {id}"] if by_name else []
    ways += (
        f"  hexlog join {id} --side {shlex.quote(free)} --invitation {code}"
        for free, code in game["invitations"].items()
    )
    created = f"Game {id} is created, and you {_part(game, side)}. Each opponent joins with:"
    return game, [*terms, created, *ways]


def _part(game: dict[str, Any], side: str) -> str:
    from service.client.wording import unsettled

    return "will bid for a side" if unsettled(game) else f"play {side}"


def _joined(seat: "Seat", side: str, invitation: str | None) -> tuple[dict[str, Any], list[str]]:
    """With what the host can still do, by the record and not by the host's own account."""
    from engine.table.verify.trust import host_can

    game, table = seat.join(side, invitation), seat.look().table
    terms = host_can(table.created.signed, table.witnessing.witness)
    return game | {"trust": terms}, terms


@client_command
@game_argument
@click.option("--side", help="Needed with an invitation.")
@click.option("--invitation", metavar="CODE")
def join(home: "Home", game: str | None, side: str | None, invitation: str | None) -> Said:
    """Take your seat in a game, with a random seed for its dice."""
    seat = seat_at(home, game)
    if not (side := side or (None if invitation else seat.side_in(seat.remote.get(seat.path)))):
        raise Trouble("No seat there is kept for you by name. Give --side and --invitation.")
    joined, terms = _joined(seat, side, invitation)
    prompt = seat.remote.get(f"{seat.path}/actions")["prompt"]
    return joined, [f"You {_part(joined, side)} in game {seat.id}.", *terms, prompt]


@client_command
@game_argument
def cancel(home: "Home", game: str | None) -> Said:
    """Call off a game that has not begun, or decline your seat in it."""
    seat = seat_at(home, game, status="open")
    return seat.send("cancel", kept=False), [f"Game {seat.id} is cancelled."]


COMMANDS = (new, join, cancel)
