"""A private Redis that syncs every append, and games put into it."""

import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.record.batches import Batch
from engine.record.canon import plain
from engine.record.signatures import Signer
from engine.table.live.actions import bot_player
from service.games.submissions import Signatures
from service.hosting import redis_server
from service.hosting.children import Children
from service.hosting.folder import DataFolder
from service.settings import Settings
from service.store import Store
from service.wiring import Service
from tests.bench.web import served

#: By game and player.
_SIGNERS = {}


@contextmanager
def private_service(folder=None, **settings):
    """With its Redis's URL and its data folder as `url` and `folder`."""
    with TemporaryDirectory(prefix="hexlog-") as path, Children() as children:
        folder = folder or DataFolder(Path(path))
        url = redis_server.start(children, folder, children.enter_context(folder.claim()))
        service = Service(Store.at(url), folder.signer(), Settings.read(settings))
        service.url, service.folder, service.tokens = url, folder, {}
        service.environment = settings
        yield service


@contextmanager
def witnessed_service():
    """Its witness has a Redis and a gunicorn of its own."""
    with TemporaryDirectory(prefix="hexlog-") as path:
        folder = DataFolder(Path(path))
        with (
            private_service(HEXLOG_WITNESS_FOR=folder.signer().key) as witness,
            served(witness, "warm") as port,
            private_service(folder, HEXLOG_WITNESSES=f"http://127.0.0.1:{port}") as service,
        ):
            yield service


def new_game(service, title, prefix="", signed=False, witnessed=False, public=False):
    """Each player is named after their side."""
    seats = {side: prefix + side for side in service.titles[title].sides}
    for name in set(seats.values()) - service.tokens.keys():
        service.tokens[name] = service.registry.register(name).token
    terms = dict.fromkeys(("scenario", "judge", "clock", "components"))
    terms |= {"signed": signed, "witness": service.witnesses.urls[0] if witnessed else None}
    creator = next(iter(seats.values()))
    id = service.setup.create(
        creator, title=title, seats=seats, options={}, public=public, **terms
    ).id
    for side, name in seats.items():
        key = _SIGNERS.setdefault((id, name), Signer(os.urandom(32))).key if signed else None
        service.setup.join(id, name, side=side, seed=side, invitation=None, key=key)
    return id


def next_move(service, id, rng):
    """The player, and the bot's submission; None once the game is over."""
    with service.repository.open(id) as game:
        if not game.waiting_for:
            return None
        side, table = game.waiting_for[0], game.table
        player, commands = table.players[side], [plain(bot_player(game, side, rng))]
        if signer := _SIGNERS.get((id, player)):
            batch = Batch(id, table.seq, table.hash, os.urandom(16).hex())
            return player, batch.submission(signer, commands)
        return player, {"after": table.seq, "commands": commands}


def play(service, id, rng, until=float("inf")):
    """As a client does it, with an idempotency key for each submission."""
    while (move := next_move(service, id, rng)) and move[1]["after"] < until:
        (player, body), key = move, rng.randbytes(16).hex()
        signed = Signatures(body["batch"], body["signatures"]) if "batch" in body else None
        service.submissions.submit(id, player, body["after"], body["commands"], key, signed)
    return id
