"""A bot in a seat. It knows only what the API shows to its player."""

import secrets
from random import Random
from typing import Any, NamedTuple

import msgspec

from engine.record.batches import Batch
from engine.record.canon import Json, plain
from engine.record.entries import Entry
from engine.record.file import read_record
from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.core.types import Side
from engine.table.game import Game
from engine.table.live.actions import bot_player
from engine.table.title.definition import Title
from service.client.remote import Remote


class Account(NamedTuple):
    remote: Remote
    signer: Signer | None


def register(server: str, name: str, signs: bool) -> Account:
    remote = Remote(server, Remote(server).send("POST", "/v1/players", {"name": name})["token"])
    if signer := Signer(secrets.token_bytes(32)) if signs else None:
        remote.send("PUT", "/v1/me/key", {"key": signer.key})
    return Account(remote, signer)


def trust_terms(witness: str | None) -> Json:
    return {"signed": True, "witness": witness} if witness else {}


class Bot:
    def __init__(self, account: Account, title: Title[Any], game: str, side: Side) -> None:
        self._remote, self._signer = remote, signer = account
        self._path = f"/v1/games/{game}"
        self._side = side
        self._rng = Random()
        seat = {"side": side, "seed": secrets.token_hex(16), "key": signer and signer.key}
        joined = remote.send("POST", f"{self._path}/join", seat)
        self.receipt = msgspec.convert(joined["receipt"], Receipt)
        self.submissions = 0
        record = read_record(remote.download(f"{self._path}/record"))
        self.game = Game.replay(title, title.board(record.components), record.entries, [side])

    def play(self) -> None:
        """Catch up, and play for as long as the game waits for this side alone."""
        self._fold(self._remote.get(f"{self._path}/events", after=self.game.table.seq))
        while self._side in self.game.waiting_for:
            submission = self._submission(plain(bot_player(self.game, self._side, self._rng)))
            answer = self._remote.send("POST", f"{self._path}/commands", submission)
            self._fold(answer)
            self.receipt = msgspec.convert(answer["receipt"], Receipt)
            self.submissions += 1
            if len(self.game.waiting_for) > 1:
                return  # The other has a question to answer, which playing on might withdraw.

    def _submission(self, command: Json) -> Json:
        table = self.game.table
        if self._signer is None:
            return {"after": table.seq, "commands": [command]}
        batch = Batch(table.created.game, table.seq, table.hash, secrets.token_hex(16))
        return batch.submission(self._signer, [command])

    def _fold(self, answer: Json) -> None:
        self.game.extend(msgspec.convert(answer["entries"], list[Entry]))
