"""Take a player's commands: once, however often they are sent."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.record.canon import digest
from engine.record.entries import Entry
from engine.record.receipts import Receipt
from engine.table.core.commands import AppointJudge, ReplacePlayer
from engine.table.core.types import Command, Refusal
from engine.table.game import Game, Reader
from engine.table.live import submission
from engine.table.order_text import read_orders, write_orders
from engine.table.rules import standing_orders
from service.errors import Invalid
from service.games.access import admit
from service.games.repository import GameRepository
from service.games.writer import GameWriter
from service.limits import log_length
from service.players.registry import Registry
from service.responses import Answer, Draft, Preview, Refused
from service.store import Store

MAX_COMMANDS = 1000

#: Commands as JSON values, or orders as text.
Sent = Sequence[object] | str


class _Memo(Struct, array_like=True):
    """Enough to give an answer again; its entries and receipt are in the log."""

    request: bytes
    after: int
    entries: int
    accepted: int
    remaining: int
    refused: Refused | None


class _Read(NamedTuple):
    commands: list[Command]
    #: The line of each, if they came as text.
    lines: list[int]

    def locate(self, refusal: Refusal) -> Refusal:
        if self.lines and refusal.index is not None:
            refusal.line = self.lines[refusal.index]
        return refusal


class Submissions:
    def __init__(
        self, store: Store, repository: GameRepository, writer: GameWriter, registry: Registry
    ) -> None:
        self._registry = registry
        self._logs = store.logs
        self._attachments = store.attachments
        self._repository = repository
        self._writer = writer

    def submit(self, id: str, player: str, after: int, sent: Sent, key: str | None) -> Answer:
        memo_key = None if key is None else digest([player, key])[:16]

        def play(game: Game[Any]) -> Answer:
            reader, read = admit(game, player), self._read(game, sent)
            request = digest([after, read.commands])[:16]
            # Asked after the game is loaded: a twin that is stored later moves the head.
            if memo_key and (memo := self._recall(id, memo_key, request)):
                entries = self._logs.read(id, memo.after, memo.entries)
                receipt = self._logs.receipt(id, entries[-1].seq)
                return _answer(game, reader, memo, read.commands, entries, receipt)
            log_length.check_game(game, player, read.commands)
            self._writer.call_time(game)
            head, follows = game.table.seq, game.table.hash
            umpire = self._writer.umpire(game)
            try:
                outcome = submission.submit(umpire, player, after, read.commands)
            except Refusal as refusal:
                raise read.locate(refusal) from None
            refused = Refused.of(read.locate(outcome.refused)) if outcome.refused else None
            entries = outcome.entries
            memo = _Memo(
                request, head, len(entries), outcome.accepted, len(outcome.remaining), refused
            )
            remember = (memo_key, msgspec.msgpack.encode(memo)) if memo_key else None
            receipt = self._writer.append(game, follows, entries, remember, umpire.new_dice)
            return _answer(game, reader, memo, read.commands, entries, receipt)

        return self._writer.update(id, play)

    def preview(self, id: str, player: str, after: int, sent: Sent) -> Preview:
        with self._repository.open(id) as game:
            reader, read = admit(game, player), self._read(game, sent)
            log_length.check_game(game, player, read.commands)
            try:
                outcome = submission.preview(game, player, after, read.commands)
            except Refusal as refusal:
                raise read.locate(refusal) from None
            return Preview(
                accepted=outcome.accepted,
                remaining=list(outcome.remaining),
                unplayed=write_orders(game.title, outcome.remaining),
                entries=[_draft(entry) for entry in game.readable(outcome.entries, reader)],
                forecast=outcome.forecast,
                standing=outcome.cover,
            )

    def _read(self, game: Game[Any], sent: Sent) -> _Read:
        read, id = _parse(game, sent), game.table.created.game
        for hash in filter(None, (getattr(each, "attachment", None) for each in read.commands)):
            if not self._attachments.has(id, hash):
                message = f"No file has the hash {hash}. POST it to /v1/games/{id}/attachments."
                raise Invalid("unknown-attachment", message)
        for index, command in enumerate(read.commands):
            if isinstance(command, ReplacePlayer | AppointJudge):
                read.commands[index] = replace(command, player=self._registry.find(command.player))
        return read

    def _recall(self, id: str, memo_key: bytes, request: bytes) -> _Memo | None:
        if (stored := self._logs.answer(id, memo_key)) is None:
            return None
        memo = msgspec.msgpack.decode(stored, type=_Memo)
        if memo.request != request:
            message = "You used that Idempotency-Key for another submission. Give each its own."
            raise Invalid("idempotency-key-reused", message)
        return memo


def _parse(game: Game[Any], sent: Sent) -> _Read:
    if not isinstance(sent, str):
        return _Read([game.title.read_command(value, n) for n, value in enumerate(sent)], [])
    orders = read_orders(game.title, game.board, sent)
    if not 0 < len(orders) <= MAX_COMMANDS:
        message = f"The text has {len(orders)} orders; send from 1 to {MAX_COMMANDS} at a time."
        raise Invalid("invalid-request", message)
    return _Read([order.command for order in orders], [order.line for order in orders])


def _answer(
    game: Game[Any],
    reader: Reader,
    memo: _Memo,
    commands: list[Command],
    entries: list[Entry],
    receipt: Receipt,
) -> Answer:
    return Answer(
        accepted=memo.accepted,
        refused=memo.refused,
        remaining=commands[len(commands) - memo.remaining :],
        unplayed=write_orders(game.title, commands[memo.accepted :]),
        warnings=standing_orders.warnings(game.title, entries),
        entries=game.readable(entries, reader),
        receipt=receipt,
    )


def _draft(entry: Entry) -> Draft:
    body = entry.body and {name: value for name, value in entry.body.items() if name != "salt"}
    return Draft(entry.seq, entry.audience, body)
