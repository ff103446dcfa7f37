"""Take a player's commands: once, however often they are sent."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from engine.record.canon import digest
from engine.record.entries import Entry
from engine.record.receipts import Receipt
from engine.table import submission
from engine.table.game import Game
from engine.table.terms import Command
from service.access import admit
from service.clerk import Clerk
from service.errors import Invalid
from service.shelf import Shelf
from service.store import Store
from service.views import Answer, Draft, Preview, Refused


class _Memo(Struct, array_like=True):
    """Enough to give an answer again; its entries and receipt are in the log."""

    request: bytes
    after: int
    entries: int
    accepted: int
    remaining: int
    refused: Refused | None


class Submissions:
    def __init__(self, store: Store, shelf: Shelf, clerk: Clerk) -> None:
        self._logs = store.logs
        self._shelf = shelf
        self._clerk = clerk

    def submit(
        self, id: str, player: str, after: int, values: Sequence[object], key: str | None
    ) -> Answer:
        memo_key = None if key is None else digest([player, key])[:16]

        def play(game: Game[Any]) -> Answer:
            reader, commands = admit(game, player), _read(game, values)
            request = digest([after, commands])[:16]
            # Asked after the game is loaded: a twin that is stored later moves the head.
            if memo_key and (memo := self._recall(id, memo_key, request)):
                entries = self._logs.read(id, memo.after, memo.entries)
                receipt = self._logs.receipt(id, entries[-1].seq)
                return _answer(memo, commands, game.readable(entries, reader), receipt)
            head, follows = game.table.seq, game.table.hash
            outcome = submission.submit(self._clerk.umpire(game), player, after, commands)
            refused = None if outcome.refused is None else Refused.of(outcome.refused)
            entries = outcome.entries
            memo = _Memo(
                request, head, len(entries), outcome.accepted, len(outcome.remaining), refused
            )
            remember = (memo_key, msgspec.msgpack.encode(memo)) if memo_key else None
            receipt = self._clerk.file(game, follows, entries, remember)
            return _answer(memo, commands, game.readable(entries, reader), receipt)

        return self._clerk.amend(id, play)

    def preview(self, id: str, player: str, after: int, values: Sequence[object]) -> Preview:
        with self._shelf.borrow(id) as game:
            reader = admit(game, player)
            outcome = submission.preview(game, player, after, _read(game, values))
            return Preview(
                accepted=outcome.accepted,
                remaining=list(outcome.remaining),
                entries=[_draft(entry) for entry in game.readable(outcome.entries, reader)],
                forecast=outcome.forecast,
            )

    def _recall(self, id: str, memo_key: bytes, request: bytes) -> _Memo | None:
        if (stored := self._logs.answer(id, memo_key)) is None:
            return None
        memo = msgspec.msgpack.decode(stored, type=_Memo)
        if memo.request != request:
            message = "You used that Idempotency-Key for another submission. Give each its own."
            raise Invalid("idempotency-key-reused", message)
        return memo


def _read(game: Game[Any], values: Sequence[object]) -> list[Command]:
    return [game.title.read_command(value, index) for index, value in enumerate(values)]


def _answer(memo: _Memo, commands: list[Command], entries: list[Entry], receipt: Receipt) -> Answer:
    return Answer(
        accepted=memo.accepted,
        refused=memo.refused,
        remaining=commands[len(commands) - memo.remaining :],
        entries=entries,
        receipt=receipt,
    )


def _draft(entry: Entry) -> Draft:
    body = entry.body and {name: value for name, value in entry.body.items() if name != "salt"}
    return Draft(entry.seq, entry.audience, body)
