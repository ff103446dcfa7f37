"""The commands with which a player plays a game, from `hexlog new` to `download`."""

import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from service.cli.client import Said, account_in, client_command, remote_for, seat_at
from service.client import Trouble

if TYPE_CHECKING:
    from service.client.checking import Checked
    from service.client.home import Home, Journal
    from service.client.seat import Seat

_game = click.argument("game", required=False)
_LONGEST_FILE = 1024 * 1024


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


def game_terms(command: Callable[..., Said]) -> Callable[..., Said]:
    for option in reversed(_TERMS):
        command = option(command)
    return command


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
    seats = named or dict.fromkeys(sides[title], against)
    own = (seat for seat, player in seats.items() if player == account.name)
    if (side := side or next(own, next(iter(seats)))) not in seats or (named and against):
        raise Trouble(f"Your side is one of {', '.join(seats)}; with --seat, leave out --against.")
    seats[side] = account.name
    body = {name: value for name, value in given.items() if value is not None}
    body["clock"] = clock_from(body)
    id = remote.send("POST", "/v1/games", body | {"title": title, "seats": seats})["id"]
    seat = Seat(home, account, id)
    seat.check_terms(bool(given["signed"]), given["witness"])
    game, terms = _joined(seat, side, None)
    by_name = any(name for other, name in seats.items() if other != side)
    ways = [f"  hexlog join {id}"] if by_name else []
    ways += (
        f"  hexlog join {id} --side {shlex.quote(free)} --invitation {code}"
        for free, code in game["invitations"].items()
    )
    created = f"Game {id} is created, and you play {side}. Each opponent joins with:"
    return game, [*terms, created, *ways]


def _joined(seat: "Seat", side: str, invitation: str | None) -> tuple[dict[str, Any], list[str]]:
    """With what the host can still do, by the record and not by the host's own account."""
    from engine.table.verify.trust import host_can

    game, table = seat.join(side, invitation), seat.look().table
    terms = host_can(table.created.signed, table.witnessing.witness)
    return game | {"trust": terms}, terms


@client_command
@_game
@click.option("--side", help="Needed with an invitation.")
@click.option("--invitation", metavar="CODE")
def join(home: "Home", game: str | None, side: str | None, invitation: str | None) -> Said:
    """Take your seat in a game, with a random seed for its dice."""
    seat = seat_at(home, game)
    if not (side := side or (None if invitation else seat.side_in(seat.remote.get(seat.path)))):
        raise Trouble("No seat there is kept for you by name. Give --side and --invitation.")
    joined, terms = _joined(seat, side, invitation)
    prompt = seat.remote.get(f"{seat.path}/actions")["prompt"]
    return joined, [f"You play {side} in game {seat.id}.", *terms, prompt]


@client_command
@_game
def accept(home: "Home", game: str | None) -> Said:
    """Accept what the client last stopped for, such as a gap in the shares, and play on."""
    from service.client import objections

    seat = seat_at(home, game)
    if not (accepted := objections.accept(seat.folder)):
        raise Trouble(f"The client has stopped for nothing in game {seat.id} that can be accepted.")
    said = f"Accepted, in game {seat.id}. `hexlog verify` will still report it."
    return {"accepted": accepted}, [said]


@client_command
def inbox(home: "Home") -> Said:
    """List the games and tournaments that wait for you."""
    from reports.tournament.text import card_line
    from service.client import wording
    from service.client.seat import Seat

    account, lines = account_in(home), []
    remote = remote_for(home)
    games = remote.get("/v1/games", waiting="me", limit=1000)
    for game in games["games"]:
        seat = Seat(home, account, game["id"])
        side, game["kept"] = seat.side_in(game), seat.folder.kept
        lines += [wording.game_line(game, side), seat.remote.get(f"{seat.path}/actions")["prompt"]]
        if side and any(time["expired"] for whose, time in game["time"].items() if whose != side):
            lines.append("Time has run out: send claim or give-time.")
        lines += [*wording.table_matters(game, side), *wording.kept_orders(seat.folder), ""]
    games["tournaments"] = remote.get("/v1/tournaments", waiting="me")["tournaments"]
    for card in games["tournaments"]:
        if card["director"] == account.name and card["round"]:
            wanted = "Its round is complete or overdue. See: hexlog tournament show"
        else:
            wanted = "You are invited. Accept with: hexlog tournament enter"
        lines += [card_line(card), f"{wanted} {card['id']}", ""]
    return games, lines or ["No game waits for you."]


@client_command
@_game
@click.option("--map", "map_file", type=click.Path(path_type=Path), help="Save the map, as SVG.")
def show(home: "Home", game: str | None, map_file: Path | None) -> Said:
    """Tell what has happened since you moved, the position, and what is wanted."""
    from reports.text import news, position_text
    from service.client import wording

    seat = seat_at(home, game)
    checked, now = seat.look(), seat.remote.get(seat.path)
    record, (not_sent, warnings) = checked.record, _warnings(seat, checked, seat.folder.journal)
    side, wanted = seat.side_in(now), seat.remote.get(f"{seat.path}/actions")
    if map_file:
        map_file.write_bytes(seat.remote.download(f"{seat.path}/map.svg"))
    more = {"prompt": wanted["prompt"], "standing": wanted["standing"], "kept": seat.folder.kept}
    return now | more | not_sent, [
        wording.game_line(now, side),
        *(news(record, side) if side else ()),
        *position_text(record),
        *wording.standing(None if now["result"] else wanted["standing"]),
        "",
        *warnings,
        *wording.table_matters(now, side),
        wanted["prompt"],
        *(() if now["result"] else wording.kept_orders(seat.folder)),
    ]


def _warnings(seat: "Seat", game: "Checked", before: "Journal") -> tuple[dict[str, Any], list[str]]:
    from service.client import wording

    found = list(seat.checker.not_sent(game, before.sent_after))
    lines = [*wording.not_sent(game.record, found), *filter(None, [seat.lacks_key(game.table)])]
    return {"not_sent": [each._asdict() for each in found]}, lines


@client_command
@_game
@click.option("--unit", metavar="ID", help="List this unit's orders.")
def actions(home: "Home", game: str | None, unit: str | None) -> Said:
    """List legal orders, ready to paste into a file."""
    from engine.table.orders.vocabulary import unit_names
    from engine.table.orders.words import fold
    from service.client import wording

    seat = seat_at(home, game)
    seat.record()
    listed = seat.remote.get(f"{seat.path}/actions")
    able = " ".join(listed["units"])
    if unit:
        meanings = unit_names(listed["units"]).look_up(fold(unit).split())
        if len(meanings) != 1:
            raise Trouble(f"{unit} is not one of the units with orders now: {able or 'none'}.")
        listed = seat.remote.get(f"{seat.path}/actions", unit=meanings[0])
    units = [f"# With orders of their own, for --unit: {able}"] if able and not unit else []
    return listed, [f"# {listed['prompt']}", *wording.legal_orders(listed["orders"]), *units]


@client_command
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--game", metavar="ID", help="Needed if you have several.")
@click.option("--preview", is_flag=True, help="Check the orders, and send nothing.")
@click.option("--kept", is_flag=True, help="Send the orders that were kept, in place of a file.")
@click.option("--discard", is_flag=True, help="Drop the orders that were kept.")
def send(
    home: "Home", file: BinaryIO | None, game: str | None, preview: bool, kept: bool, discard: bool
) -> Said:
    """Send a file of orders, or - for standard input. Those that must wait are kept."""
    from service.client import wording
    from service.client.home import read_text

    if bool(file) + kept + discard != 1 or (discard and preview):
        raise click.UsageError("Give a file of orders, or --kept, or --discard.")
    seat = seat_at(home, game)
    orders = read_text(file.read(_LONGEST_FILE + 1), file.name) if file else seat.folder.kept
    if len(orders.encode()) > _LONGEST_FILE - 1024 or not (file or orders):
        raise Trouble("Orders must be under 1 MiB." if file else "No orders are kept.")
    if discard:
        seat.folder.kept = ""
        return {"discarded": orders}, ["Dropped:", orders]
    if preview:
        answer = seat.preview(orders)
        return answer, wording.preview(answer)
    return _send(seat, orders, kept)


@client_command
@click.argument("file", type=click.File("rb"))
@click.argument("text")
@click.option("--game", metavar="ID", help="Needed if you have several.")
def attach(home: "Home", file: BinaryIO, text: str, game: str | None) -> Said:
    """Post a move with a file, in a game whose moves are text."""
    from engine.table.orders.words import fold, quote

    if len(content := file.read(_LONGEST_FILE + 1)) > _LONGEST_FILE:
        raise Trouble("A file can have up to 1 MiB.")
    seat, name = seat_at(home, game), re.sub("[^a-z0-9._]+", "-", fold(Path(file.name).name))
    hash = seat.remote.send("POST", f"{seat.path}/attachments", content)["sha256"]
    return _send(seat, f"attach {hash} {name[-64:].strip('._-') or 'file'} {quote(text)}", False)


def _send(seat: "Seat", orders: str, kept: bool) -> Said:
    from reports.text import story
    from service.client import wording

    before, answer = seat.folder.journal, seat.send(orders, kept)
    game, wanted = seat.look(), seat.remote.get(f"{seat.path}/actions")
    ended, (not_sent, warnings) = game.table.result, _warnings(seat, game, before)
    return answer | not_sent, [
        *story(game.record, answer["entries"][0]["seq"] - 1),
        "",
        *warnings,
        *wording.outcome(answer),
        wanted["prompt"],
        *(() if ended else wording.kept_orders(seat.folder)),
    ]


@client_command
@_game
@click.option("--after", metavar="SEQ", type=click.IntRange(0), default=0)
def log(home: "Home", game: str | None, after: int) -> Said:
    """Tell the game so far, in words."""
    from engine.record.canon import plain
    from reports.text import story

    record = seat_at(home, game).record()
    return {"entries": plain(record.entries[after:])}, story(record, after)


@client_command
@_game
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=".")
def download(home: "Home", game: str | None, out: Path) -> Said:
    """Save the record, your last receipt, the map, attached files, and any report."""
    import msgspec

    from engine.record.file import SUFFIX, attached
    from service.client.remote import Declined

    seat = seat_at(home, game)
    record = seat.checker.check(content := seat.remote.download(f"{seat.path}/record")).record
    files = {
        SUFFIX: content,
        ".receipt.json": msgspec.json.encode(record.receipt),
        ".svg": seat.remote.download(f"{seat.path}/map.svg"),
    }
    for hash, seq in attached(record.entries).items():
        name = str((record.entries[seq - 1].body or {})["command"].get("filename"))
        if hash in record.attachments:
            files[f"-{seq}-{Path(name).name}"] = record.attachments[hash]
    with suppress(Declined):  # There is none until the game has ended, or one is asked for.
        files[".pdf"] = seat.remote.download(f"{seat.path}/report.pdf")
    out.mkdir(parents=True, exist_ok=True)
    paths = [out / f"{seat.id}{suffix}" for suffix in files]
    for path, content in zip(paths, files.values(), strict=True):
        path.write_bytes(content)
    return {"files": list(map(str, paths))}, [f"Wrote {path}" for path in paths]


COMMANDS = (new, join, accept, inbox, show, actions, send, attach, log, download)
