"""A service and its players, for tests that go through the API."""

import os
from random import Random

import msgspec

from engine.record.canon import plain
from engine.record.signatures import Signer
from engine.table.live.actions import bot_player
from service.api.app import create_app
from service.settings import Settings
from service.wiring import Service

SEATS = {"russia": "anna", "allies": "bela"}
SIGNER = Signer(bytes(range(32)))


def note(text="Good evening."):
    return {"type": "note", "text": text}


class Club:
    """anna and bela play, judit judges, and sam has no part in the game."""

    def __init__(self, store):
        self.store = store
        self.restart()
        self.tokens = {}
        for name in ("anna", "bela", "judit", "sam"):
            self.tokens[name] = self.post(None, "/v1/players", {"name": name}).json["token"]

    def restart(self, signer=SIGNER):
        self.service = Service(self.store, signer, Settings.read(os.environ))
        self.app = create_app(self.service)

    def headers(self, player):
        return {"Authorization": f"Bearer {self.tokens[player]}"} if player else {}

    def get(self, player, path):
        return self.app.test_client().get(path, headers=self.headers(player))

    def post(self, player, path, body=None, headers=()):
        data = body if isinstance(body, bytes | None) else msgspec.json.encode(body)
        headers = self.headers(player) | dict(headers)
        return self.app.test_client().post(path, data=data, headers=headers)

    def call(self, method, player, path, body=None):
        return self.app.test_client().open(
            path, method=method, json=body, headers=self.headers(player)
        )

    def order(self, player, path, text, query="", key=None):
        body, headers = (
            {"after": self.seq(path), "orders": text},
            {"Idempotency-Key": key} if key else {},
        )
        return self.post(player, f"{path}/commands{query}", body, headers)

    def create(self, by="anna", **fields):
        body = {"title": "visegrad", "seats": SEATS, "judge": "judit"} | fields
        return self.post(by, "/v1/games", body)

    def start(self, **fields):
        """Returns the path of a game that both players have joined."""
        path = self.create(**fields).headers["Location"]
        for side, player in SEATS.items():
            joined = self.post(player, f"{path}/join", {"side": side, "seed": player})
            assert joined.status_code == 200, joined.json
        return path

    def seq(self, path):
        return self.get("anna", path).json["seq"]

    def send(self, player, path, *commands, after=None, key=None, query=""):
        body = {"after": self.seq(path) if after is None else after, "commands": commands}
        headers = {"Idempotency-Key": key} if key else {}
        return self.post(player, f"{path}/commands{query}", body, headers)

    def bot_move(self, path):
        """Who is to play, and what the title's bot would send."""
        with self.service.repository.open(game_id(path)) as game:
            side = game.waiting_for[0]
            return SEATS[side], plain(bot_player(game, side, Random(game.table.seq)))

    def play_until(self, path, wanted):
        """Stop before the first command that is `wanted`, and return it with its player."""
        while True:
            player, command = self.bot_move(path)
            if wanted(command):
                return player, command
            answer = self.send(player, path, command)
            assert answer.status_code == 200, answer.json

    def contents(self):
        redis = self.store.redis
        return {key: redis.dump(key) for key in redis.scan_iter()}


def game_id(path):
    return path.rpartition("/")[2]


def of_type(name):
    return lambda command: command["type"] == name


def problem(response):
    """The status and code of an answer that must be an RFC 9457 problem."""
    assert response.mimetype == "application/problem+json", response.text
    assert response.json["status"] == response.status_code
    assert response.json["detail"]
    return response.status_code, response.json["code"]
