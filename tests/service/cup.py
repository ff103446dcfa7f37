"""A tournament in a club. judit directs it."""

import os

from service.hosting.folder import DataFolder
from service.store.worker import work_off
from tests.service.club import Club


class Cup:
    def __init__(self, store, folder, entrants=("anna", "bela", "sam"), club=None, **terms):
        """The caller sets HEXLOG_DATA, for the jobs that sign."""
        assert os.environ["HEXLOG_DATA"] == str(folder)
        self.club = club = club or Club(store)
        club.restart(DataFolder(folder).signer())
        terms = {"name": "Winter <b>Cup", "title": "visegrad"} | terms
        created = club.post("judit", "/v1/tournaments", terms)
        assert created.status_code == 201, created.json
        self.path = created.headers["Location"]
        for player in entrants:
            if player not in club.tokens:
                self.register(player)
            assert self.order(player, "enter").status_code == 200

    def register(self, name):
        self.club.tokens[name] = self.club.post(None, "/v1/players", {"name": name}).json["token"]

    def order(self, sender, type, query="", **fields):
        body = {"command": {"type": type, **fields}}
        return self.club.post(sender, f"{self.path}/commands{query}", body)

    def get(self, route="", player="judit"):
        return self.club.get(player, self.path + route)

    def start(self, **fields):
        """Returns the round's games."""
        answer = self.order("judit", "start-round", **fields)
        assert answer.status_code == 200, answer.json
        return [game for match in answer.json["rounds"][-1]["matches"] for game in match["games"]]

    def join(self, game):
        path = f"/v1/games/{game['id']}"
        for side, player in game["seats"].items():
            self.club.post(player, f"{path}/join", {"side": side, "seed": player})
        return path

    def send(self, player, game, /, **command):
        path = f"/v1/games/{game['id']}"
        after = self.club.get(player, path).json["seq"]
        answer = self.club.send(player, path, command, after=after)
        assert answer.status_code == 200, answer.json

    def lose(self, game, loser):
        self.join(game)
        self.send(loser, game, type="resign")

    def work(self):
        work_off(self.club.store)

    def game(self, game):
        """As the tournament has it now."""
        matches = (match for round in self.get().json["rounds"] for match in round["matches"])
        return next(each for m in matches for each in m["games"] if each["id"] == game["id"])

    def inbox(self, player):
        return self.club.get(player, "/v1/tournaments?waiting=me").json["tournaments"]

    def places(self):
        return [row["player"] for row in self.get().json["standings"]]
