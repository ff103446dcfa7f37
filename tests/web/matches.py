"""Games that the titles' bots play on through the API, in the visitors' names."""

from random import Random

import msgspec

from engine.record.canon import plain
from engine.record.entries import Entry
from engine.record.file import read_record
from engine.table.game import Game
from engine.table.live.actions import bot_player
from engine.titles import TITLES


class Match:
    def __init__(self, title, *visitors, **terms):
        title = TITLES[title]
        self.players = dict(zip(title.sides, visitors, strict=True))
        seats = {side: each.name for side, each in self.players.items()}
        made = visitors[0].api("POST", "/games", {"title": title.id, "seats": seats, **terms})
        self.path, self.views = f"/games/{made['id']}", {}
        for side, each in self.players.items():
            each.api("POST", f"{self.path}/join", {"side": side, "seed": side})
        for side, each in self.players.items():
            record = read_record(
                each.site.call("GET", f"/v1{self.path}/record", each.token).content
            )
            board = title.board(record.components)
            self.views[side] = Game.replay(title, board, record.entries, [side])
        self.side = title.sides[0]

    def _view(self, side):
        view = self.views[side]
        news = self.players[side].api("GET", f"{self.path}/events?after={view.table.seq}")
        view.extend(msgspec.convert(news["entries"], list[Entry]))
        return view

    def play_until(self, wanted):
        """Stops before a command that is `wanted`, given its side, that side's view and itself."""
        while True:
            view = self._view(self.side)
            assert not view.table.result, "the game ended first"
            if self.side not in view.waiting_for:
                self.side = view.waiting_for[0]
                continue
            command = plain(bot_player(view, self.side, Random(view.table.seq)))
            if wanted(self.side, view.positions[self.side], command):
                return command
            self.send(command)

    def send(self, command):
        body = {"after": self.views[self.side].table.seq, "commands": [command]}
        return self.players[self.side].api("POST", f"{self.path}/commands", body)
