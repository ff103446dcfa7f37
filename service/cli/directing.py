"""The commands of `hexlog tournament` that change one."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from service.cli.client import Said, account_in, client_command, remote_for
from service.client import Trouble

if TYPE_CHECKING:
    from engine.table.core.types import Command
    from service.client.home import Home

tournament_argument = click.argument("tournament", required=False)
_tournament = click.argument("tournament")
_because = click.option("--because", "reasons", metavar="TEXT", required=True, help="Your reasons.")
_DEADLINE = "A date, as 2030-01-31, or a time with its zone."
_LONGEST_FILE = 1024 * 1024


class Event:
    """One tournament, as this folder's player reaches it."""

    def __init__(self, home: "Home", id: str) -> None:
        self.id, self.path = id, f"/v1/tournaments/{id}"
        self.remote, self.player = remote_for(home), account_in(home).name
        self._home, self._folder = home, home.game(id)

    def get(self, route: str = "") -> Any:
        return self.remote.get(self.path + route)

    def order(self, type: str, preview: bool = False, **fields: object) -> Any:
        path = f"{self.path}/commands{'?preview=true' * preview}"
        return self.keep(self.remote.send("POST", path, {"command": {"type": type, **fields}}))

    def send_signed(self, game: str, command: Callable[[Mapping[str, str]], "Command"]) -> None:
        """The command is made here, from the game's seats: the host never says what to sign."""
        from engine.table.core.types import Refusal
        from engine.table.order_text import write_orders
        from engine.titles import TITLES
        from service.client.seat import Seat

        seat = Seat(self._home, account_in(self._home), game)
        created = seat.record().created
        if (created.game, created.tournament) != (game, self.id):
            raise Trouble(f"Game {game} is no part of this tournament, so nothing was signed.")
        if created.title not in TITLES:
            raise Trouble(f"This hexlog does not have the rules of {created.title!r}.")
        try:
            orders = write_orders(TITLES[created.title], [command(created.seats)])
        except Refusal as refusal:
            raise Trouble(refusal.message) from refusal
        seat.send(orders, kept=False)

    def keep(self, answer: Any) -> Any:
        from msgspec import convert

        from engine.record.receipts import Receipt

        if answer["receipt"]:
            self._folder.keep_receipt(convert(answer["receipt"], Receipt))
        return answer


def event_at(home: "Home", typed: str | None) -> Event:
    """By the start of its id; with none, your only one that is not over."""

    def listed(player: str | None) -> list[Any]:
        found = remote_for(home).get("/v1/tournaments", player=player, limit=1000)["tournaments"]
        return [each for each in found if each["id"].startswith((typed or "").lower())]

    own = listed("me")
    if typed:
        ids = [each["id"] for each in own or listed(None)] or [typed.lower()]
    else:
        ids = [each["id"] for each in own if each["status"] != "ended"] or [e["id"] for e in own]
    if len(ids) != 1:
        raise Trouble(f"Name the tournament: {', '.join(ids[:10]) or 'you are in none'}.")
    return Event(home, ids[0])


def text_in(file: BinaryIO) -> str:
    from service.client.home import read_text

    text = read_text(_content(file), file.name)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF-")):
        raise Trouble(f"{file.name} is not plain text. Save it as plain UTF-8 text.")
    return text.replace("\r\n", "\n")


def _content(file: BinaryIO) -> bytes:
    if len(content := file.read(_LONGEST_FILE + 1)) > _LONGEST_FILE:
        raise Trouble(f"{file.name} is larger than the limit of 1 MiB.")
    return content


@client_command
@tournament_argument
@click.option("--invitation", metavar="CODE")
@click.option("--rating", type=int)
@click.option("--prefer", "prefers", metavar="SIDE")
def enter(home: "Home", tournament: str | None, **fields: Any) -> Said:
    """Enter a tournament, or accept an invitation to it."""
    from reports.tournament.text import host_lines

    view = event_at(home, tournament).order("enter", **fields)
    entered = f"You have entered {view['name']}. You will be told when a round starts."
    return view, [entered, *host_lines(view)]


@client_command
@_tournament
@click.argument("side", required=False)
def prefer(home: "Home", tournament: str, side: str | None) -> Said:
    """Say which side you would rather play; with none, that you do not mind."""
    return event_at(home, tournament).order("prefer", side=side), ["Noted."]


@client_command
@_tournament
@click.argument("player", required=False)
@click.option("--because", "reasons", metavar="TEXT", default="", help="Your reasons.")
def withdraw(home: "Home", tournament: str, player: str | None, reasons: str) -> Said:
    """Withdraw yourself or, as the director, another. Unfinished games are lost."""
    from engine.tournament.directing import forfeit

    event, failures = event_at(home, tournament), []
    view, gone = event.order("withdraw", player=player, reasons=reasons), player or event.player
    for each in view.get("to_sign", ()):
        try:
            event.send_signed(each["game"], lambda seats: forfeit(seats, event.player, gone))
        except Trouble as trouble:
            failures.append(f"Game {each['game']} could not be ended. {trouble}")
    if view.get("to_sign"):
        view = event.order("take-results")
    left = [
        f"Game {game['id']} is left for its judge to award."
        for round in view["rounds"]
        for match in round["matches"]
        for game in match["games"]
        if not game["ended"] and gone.casefold() in map(str.casefold, match["players"])
    ]
    if failures:
        raise Trouble("\n".join([f"{gone} is withdrawn.", *failures, *left]))
    return view, [f"{gone} is withdrawn.", *left]


@client_command
@_tournament
@click.argument("file", metavar="CSV", type=click.File("rb"))
def roster(home: "Home", tournament: str, file: BinaryIO) -> Said:
    """Invite everyone in a file with the columns name, email and rating."""
    from reports.tournament.text import invitation_lines

    event = event_at(home, tournament)
    view = event.keep(event.remote.send("POST", f"{event.path}/roster", _content(file)))
    return view, [*invitation_lines(view), f"Each accepts with: hexlog tournament enter {event.id}"]


@client_command
@_tournament
@click.argument("player")
@click.option("--rating", type=int)
@click.option("--stand-in", is_flag=True, help="As an opponent who cannot advance.")
def invite(home: "Home", tournament: str, **fields: Any) -> Said:
    """Invite a registered player."""
    view = event_at(home, tournament).order("invite", **fields)
    return view, [f"{fields['player']} can accept with: hexlog tournament enter {view['id']}"]


@client_command
@_tournament
@click.argument("player")
@click.argument("rating", type=int, required=False)
def rate(home: "Home", tournament: str, **fields: Any) -> Said:
    """Set or remove an entrant's rating, before the first round."""
    return event_at(home, tournament).order("rate", **fields), ["The seeding is changed."]


@client_command
@_tournament
@click.argument("player")
def appoint(home: "Home", tournament: str, player: str) -> Said:
    """Add an assistant judge."""
    view = event_at(home, tournament).order("appoint", player=player)
    return view, [f"The assistants are {', '.join(view['assistants'])}."]


@client_command
@tournament_argument
@click.option("--deadline", help=_DEADLINE)
@click.option("--pair", "pairs", nargs=2, multiple=True, metavar="PLAYER PLAYER")
@click.option("--bye", "byes", multiple=True, metavar="PLAYER")
@click.option("--stand-in", "stand_ins", multiple=True, metavar="PLAYER", help="To fill a bye.")
@click.option("--preview", is_flag=True, help="Show the pairings, and start nothing.")
def start(home: "Home", tournament: str | None, preview: bool, **fields: Any) -> Said:
    """Pair the next round, create its games and tell the players."""
    from reports.tournament.text import round_lines

    view = event_at(home, tournament).order("start-round", preview, **fields)
    closing = "Nothing was started, and the ids will differ." if preview else "The round has begun."
    return view, [*round_lines(view["rounds"][-1]), closing]


@client_command
@_tournament
@click.argument("deadline")
def extend(home: "Home", tournament: str, deadline: str) -> Said:
    """Move the round's deadline."""
    from reports.tournament.text import card_line

    view = event_at(home, tournament).order("extend", deadline=deadline)
    return view, [card_line(view)]


@client_command
@_tournament
@click.argument("game")
@click.option("--to", "winner", metavar="PLAYER", help="The winner, or the winning side.")
@click.option("--draw", is_flag=True)
@_because
def award(home: "Home", tournament: str, draw: bool, **fields: Any) -> Said:
    """As its judge, end a game or amend its result."""
    from engine.table.core.commands import Award
    from engine.tournament.directing import side_meant
    from reports.tournament.text import standing_lines

    if draw == bool(fields["winner"]):
        raise click.UsageError("Give --to or --draw.")
    event, reasons, winner = event_at(home, tournament), fields["reasons"], fields["winner"]
    to_sign = event.order("award", preview=True, **fields).get("to_sign")
    if to_sign and to_sign[0]["game"].startswith(fields["game"].lower()):
        event.send_signed(
            to_sign[0]["game"],
            lambda seats: Award(reasons=reasons, winner=side_meant(seats, winner)),
        )
        view = event.order("take-results")
    else:
        view = event.order("award", **fields)
    return view, ["The game is awarded.", *standing_lines(view)]


@client_command
@_tournament
@click.argument("witness", metavar="URL|none")
@_because
def set_witness(home: "Home", tournament: str, witness: str, reasons: str) -> Said:
    """Name another witness, or none, for the games of later rounds."""
    from reports.tournament.text import host_lines

    url = None if witness.lower() == "none" else witness
    view = event_at(home, tournament).order("set-witness", witness=url, reasons=reasons)
    return view, ["Running games keep their witness. In later ones:", *host_lines(view)]


@client_command
@_tournament
@click.argument("file", type=click.File("rb"))
def write_up(home: "Home", tournament: str, file: BinaryIO) -> Said:
    """Set your account of the event, for the book, from a text file."""
    return event_at(home, tournament).order("write-up", text=text_in(file)), ["It is in the book."]


@client_command
@_tournament
@_because
def close(home: "Home", tournament: str, reasons: str) -> Said:
    """End the event with rounds still to play."""
    return event_at(home, tournament).order("close", reasons=reasons), ["The tournament is over."]


ALL = (
    enter,
    prefer,
    withdraw,
    roster,
    invite,
    rate,
    appoint,
    start,
    extend,
    award,
    set_witness,
    write_up,
    close,
)
