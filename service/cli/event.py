"""What the commands of `hexlog tournament` share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from service.cli.client import account_in, remote_for
from service.client import Trouble

if TYPE_CHECKING:
    from engine.table.core.state import Table
    from engine.table.core.types import Command
    from service.client.home import Home

tournament_argument = click.argument("tournament", required=False)
named_tournament = click.argument("tournament")
because = click.option("--because", "reasons", metavar="TEXT", required=True, help="Your reasons.")
maybe_because = click.option(
    "--because", "reasons", metavar="TEXT", default="", help="Your reasons."
)
_LONGEST_FILE = 1024 * 1024

#: Makes a command from a game as its checked record has it.
Signable = Callable[["Table"], "Command"]


class Event:
    """One tournament, as this folder's player reaches it."""

    def __init__(self, home: "Home", id: str) -> None:
        self.id, self.path = id, f"/v1/tournaments/{id}"
        self.remote, self.player = remote_for(home), account_in(home).name
        self._home, self._folder = home, home.game(id)

    def get(self, route: str = "") -> Any:
        return self.remote.get(self.path + route)

    def order(self, type: str, preview: bool = False, **fields: Any) -> Any:
        path = f"{self.path}/commands{'?preview=true' * preview}"
        return self.keep(self.remote.send("POST", path, {"command": {"type": type, **fields}}))

    def send_signed(self, game: str, command: Signable) -> None:
        """The command is made here, from the game's record: the host never says what to sign."""
        from engine.table.core.types import Refusal
        from engine.table.order_text import write_orders
        from engine.titles import TITLES
        from service.client.seat import Seat

        seat = Seat(self._home, account_in(self._home), game)
        created = (table := seat.look().table).created
        if (created.game, created.tournament) != (game, self.id):
            raise Trouble(f"Game {game} is no part of this tournament, so nothing was signed.")
        if created.title not in TITLES:
            raise Trouble(f"This hexlog does not have the rules of {created.title!r}.")
        try:
            orders = write_orders(TITLES[created.title], [command(table)])
        except Refusal as refusal:
            raise Trouble(refusal.message) from refusal
        seat.send(orders, kept=False)

    def finish(
        self, view: Any, done: str, command: Callable[[Any], Signable]
    ) -> tuple[Any, list[str]]:
        """Sign what the answer has left to do, each time as `command` makes it from that."""
        from reports.tournament.text import award_lines

        failures = []
        for each in view.get("to_sign", ()):
            try:
                self.send_signed(each["game"], command(each["command"]))
            except Trouble as trouble:
                failures.append(f"Game {each['game']} did not take your order. {trouble}")
        if view.get("to_sign"):
            view = self.order("take-results")
        lines = [done, *failures, *award_lines(self.id, view.get("to_award", ()))]
        if failures:
            raise Trouble("\n".join(lines))
        return view, lines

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

    text = read_text(content_of(file), file.name)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF-")):
        raise Trouble(f"{file.name} is not plain text. Save it as plain UTF-8 text.")
    return text.replace("\r\n", "\n")


def content_of(file: BinaryIO) -> bytes:
    if len(content := file.read(_LONGEST_FILE + 1)) > _LONGEST_FILE:
        raise Trouble(f"{file.name} is larger than the limit of 1 MiB.")
    return content
