import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.service.cli.players import Player
from tests.service.tournaments.four_events import EVENTS, FIELD, war_at_sea
from workers.publishing import archive

GUIDE = Path(__file__).parents[3] / "docs/directing.md"


class Api:
    def __init__(self, cup):
        self._new = cup

    def create(self, name, **terms):
        self.cup = self._new([], name=name, title="freeform", **terms)
        for player in FIELD:
            self.cup.register(player)

    def roster(self, text):
        self.cup.club.post("judit", f"{self.cup.path}/roster", text.encode())

    def order(self, player, type, **fields):
        answer = self.cup.order(player, type, **fields)
        assert answer.status_code == 200, answer.json
        return answer.json

    def join(self, game):
        self.cup.join(game)

    def send(self, player, game, orders):
        club, path = self.cup.club, f"/v1/games/{game['id']}"
        answer = club.order(player, path, orders)
        assert answer.status_code == 200, answer.json

    def results(self):
        return self.cup.get("/results.csv").text


class CommandLine:
    """It creates each event by the recipe in the guide."""

    def __init__(self, server, folder):
        self._folder = folder
        self.players = {name: Player(name, folder, server) for name in ("judit", "sam", *FIELD)}
        self.judit = self.players["judit"]

    def create(self, name, **terms):
        guide = GUIDE.read_text("utf-8").replace("\\\n", "")
        recipe = re.search(f'hexlog (tournament create "{name}".*)', guide)[1]
        view = self.judit.json(*shlex.split(recipe))
        self.id = view["id"]
        return view

    def roster(self, text):
        self.judit.run("tournament", "roster", self.id, self.judit.file(text))

    def order(self, player, type, game=None, **fields):
        command = {"start-round": ["start", self.id], "take-results": ["show", self.id]}
        flags = {"winner": "--to", "reasons": "--because", "level": "--level"}
        words = [each for name, value in fields.items() for each in (flags[name], value)]
        if type == "take-results":  # A worker would do it too.
            path = f"/v1/tournaments/{self.id}/commands"
            self.judit.api().send("POST", path, {"command": {"type": type}})
        named = command.get(type, [type, self.id, *filter(None, [game])])
        return self.players[player].json("tournament", *named, *words)

    def join(self, game):
        for player in game["seats"].values():
            self.players[player].run("join", game["id"])

    def send(self, player, game, orders):
        self.players[player].run("send", "-", "--game", game["id"], input=orders)

    def results(self):
        self.judit.run("tournament", "export", self.id, "--out", self._folder)
        return (self._folder / f"{self.id}-results.csv").read_text("utf-8-sig")


def verify(file):
    verdict = CliRunner().invoke(main, ["verify", str(file)])
    assert verdict.exit_code == 0, verdict.output


@pytest.mark.parametrize(
    ("event", "archived"),
    [
        *((each, each is war_at_sea) for each in EVENTS),
        *(pytest.param(e, True, marks=pytest.mark.long) for e in EVENTS if e is not war_at_sea),
    ],
)
def test_by_the_api(cup, monkeypatch, tmp_path, event, archived):
    event(desk := Api(cup))
    if archived:
        monkeypatch.setattr("workers.publishing.archive", archive)
        desk.cup.work()
        (tmp_path / "cup.zip").write_bytes(desk.cup.get("/archive.zip").data)
        verify(tmp_path / "cup.zip")


@pytest.mark.parametrize(
    "event", [e if e is war_at_sea else pytest.param(e, marks=pytest.mark.long) for e in EVENTS]
)
def test_by_the_command_line(serve, tmp_path, event):
    desk = CommandLine(serve(), tmp_path)
    made = desk.create("Battles of the American Revolution")
    assert (made["points"]["decisive"], made["bids"]["ties"], made["skips"]) == ([4, -2], 3, 3)
    event(desk)
    assert "The top six:" in desk.judit.run("tournament", "show", desk.id).output
    desk.judit.run("tournament", "archive", desk.id, "-o", tmp_path / "cup.zip")
    verify(tmp_path / "cup.zip")
