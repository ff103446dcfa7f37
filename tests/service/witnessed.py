"""A witness on loopback, and a club whose players have keys."""

import os
from functools import cache
from random import Random
from threading import Thread

from fakeredis import FakeRedis, FakeServer
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Response

from engine.record.batches import Batch
from engine.record.canon import plain
from engine.record.file import read_record
from engine.record.signatures import Signer
from engine.table.live.actions import bot_player
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.api.app import create_app
from service.settings import Settings
from service.store import Store, keys
from service.store.worker import work_off
from service.wiring import Service
from tests.service.club import SIGNER, Club, game_id

PLAYERS = "anna", "bela"
RESIGN = {"type": "resign"}


def empty_store():
    return Store(FakeRedis(server=FakeServer()))


def roll(dice="6d6"):
    return {"type": "roll", "dice": dice, "purpose": "the attack"}


def ruling(type, **fields):
    return {"type": type, "reasons": "As agreed.", **fields}


@cache
def _app(private_key):
    """Making one takes longer than most tests."""
    return create_app(Service(empty_store(), Signer(private_key), Settings()))


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class WitnessServer:
    """`fault` is None, "down", "mute" (it stores a share, and the answer is lost), or "closed"
    (it gives no share, but tells of its last)."""

    def __init__(self, private_key):
        self.private_key, self.signer, self.fault = private_key, Signer(private_key), None
        self.restart(empty_store())
        self._server = make_server("127.0.0.1", 0, self._answer, request_handler=_Quiet)
        self.url = f"http://127.0.0.1:{self._server.port}"
        self.named = {"url": self.url, "key": self.signer.key}

    def restart(self, store, **settings):
        settings = Settings(**{"witness_for": frozenset([SIGNER.key])} | settings)
        self.store, self.service = store, Service(store, self.signer, settings)
        self.app = _app(self.private_key)
        self.app.extensions["hexlog"] = self.service

    def last(self, path):
        return self.service.share_giver.last(SIGNER.key, game_id(path))

    def _answer(self, environ, start_response):
        refuses = "down", "closed" if environ["REQUEST_METHOD"] == "POST" else "down"
        answer = None if self.fault in refuses else Response.from_app(self.app, environ, True)
        lost = answer is None or self.fault == "mute"
        return (Response(status=502) if lost else answer)(environ, start_response)

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class SigningClub(Club):
    """Its games are signed and witnessed, and freeform, unless a test says otherwise."""

    def __init__(self, store, witness):
        super().__init__(store)
        self.witness = witness
        self.signers = {name: Signer(name.encode().ljust(32)) for name in self.tokens}
        for name, signer in self.signers.items():
            self.call("PUT", name, "/v1/me/key", {"key": signer.key})

    def create(self, by="anna", title="freeform", **fields):
        seats = dict(zip(TITLES[title].sides, PLAYERS, strict=True))
        usual = {"title": title, "seats": seats, "signed": True, "witness": self.witness.url}
        return super().create(by, **usual | fields)

    def start(self, **fields):
        created = self.create(**fields)
        assert created.status_code == 201, created.json
        self.join_all(created.headers["Location"])
        return created.headers["Location"]

    def join(self, player, path, **fields):
        side = self.table(path).side_of(player)
        body = {"side": side, "seed": player, "key": self.signers[player].key} | fields
        return self.post(player, f"{path}/join", body)

    def join_all(self, path):
        for player in PLAYERS:
            joined = self.join(player, path)
            assert joined.status_code == 200, joined.json

    def table(self, path):
        with self.service.repository.open(game_id(path)) as game:
            return game.table

    def entries(self, path, kind=None):
        return [e for e in self.store.logs.read(game_id(path)) if kind in (None, e.kind)]

    def sign(self, player, path, *commands, signer=None):
        """The body of a submission, for the game as it stands."""
        table = self.table(path)
        batch = Batch(game_id(path), table.seq, table.hash, os.urandom(16).hex())
        return batch.submission(signer or self.signers[player], commands)

    def submit(self, player, path, body, key=None):
        return self.post(player, f"{path}/commands", body, {"Idempotency-Key": key} if key else {})

    def play(self, player, path, *commands, signer=None):
        """Signed commands that the service must take. Returns its answer."""
        answer = self.submit(player, path, self.sign(player, path, *commands, signer=signer))
        assert answer.status_code == 200, answer.json
        return answer.json

    def bot_move(self, path):
        with self.service.repository.open(game_id(path)) as game:
            side = game.waiting_for[0]
            return game.table.players[side], plain(bot_player(game, side, Random(game.table.seq)))

    def step(self, path):
        player, command = self.bot_move(path)
        return self.play(player, path, command)

    def work(self, kinds=("share", "bot")):
        """Run the workers on these kinds of due work, as if its time had come."""
        redis = self.store.redis
        for queue in self.store.work.queues.values():
            queue.empty()
        for name in redis.zrange(keys.DUE, 0, -1):
            wanted = name.decode().partition(":")[0] in kinds
            redis.zadd(keys.DUE, {name: 0}) if wanted else redis.zrem(keys.DUE, name)
        work_off(self.store)

    def record(self, path, reader="judit"):
        return read_record(self.get(reader, f"{path}/record").data)

    def verdict(self, path, reader="judit"):
        return verify(self.record(path, reader), TITLES, SIGNER.key)

    def findings(self, path, reader="judit"):
        """The verdict's word, and then its findings' codes."""
        verdict = self.verdict(path, reader)
        return [verdict.verdict, *(each.code for each in verdict.findings)]
