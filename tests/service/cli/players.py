"""A player who has nothing but the command line."""

import json

from click.testing import CliRunner
from msgspec import convert

from engine.record.entries import Entry
from engine.table.game import Game
from engine.titles import TITLES
from service.cli import main
from service.client import remote
from tests.engine.table.test_orders import BOARDS


class Player:
    def __init__(self, name, folder, server):
        self.name, self.home, self.address = name, folder / name, f"{name}@example.org"
        self.server = server
        self.run("register", name, "--server", server.url)

    def run(self, *arguments, status=0, input=None):
        result = CliRunner().invoke(
            main, [*map(str, arguments), "--home", str(self.home)], input=input
        )
        assert result.exit_code == status, (result.output, result.exception)
        return result

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--json", status=status).stdout)

    def file(self, text):
        path = self.home / "turn.txt"
        path.write_text(text, "utf-8-sig", newline="\r\n")
        return path

    def send(self, text, status=0):
        return self.json("send", self.file(text), status=status)

    def api(self):
        token = json.loads((self.home / "account.json").read_text())["token"]
        return remote.Remote(self.server.url, token)

    def game(self):
        """As this player knows it."""
        api = self.api()
        (card,) = api.get("/v1/games", player="me")["games"]
        entries = convert(api.get(f"/v1/games/{card['id']}/events")["entries"], list[Entry])
        return Game.replay(TITLES[card["title"]], BOARDS[card["title"]], entries)


def start(players, title="visegrad", *options):
    anna, bela = players
    id = anna.json("new", title, "--against", "bela", *options)["id"]
    bela.run("join", id[:6])
    return id
