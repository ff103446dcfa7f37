"""The answer to a submission, and what is remembered so as to give it again."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.record.entries import Entry
from engine.record.receipts import Receipt
from engine.table.core.types import Command
from engine.table.game import Game
from engine.table.order_text import write_orders
from engine.table.rules import standing_orders
from service.errors import Invalid
from service.responses import Answer, Refused
from service.store.logs import Logs


class Memo(Struct, array_like=True, omit_defaults=True):
    """Enough to give an answer again; its entries and receipt are in the log."""

    request: bytes
    after: int
    entries: int
    accepted: int
    remaining: int
    refused: Refused | None
    #: The entry that then waited for its share, if the submission made one.
    pending: int = 0
    #: Until when the request that brought the submission may yet play more of it.
    busy_until: float = 0

    def given_up(self) -> "Memo":
        return replace(self, busy_until=0)

    def encoded(self) -> bytes:
        return msgspec.msgpack.encode(self)


def recall(logs: Logs, id: str, key: bytes, request: bytes) -> Memo | None:
    if (stored := logs.answer(id, key)) is None:
        return None
    memo = msgspec.msgpack.decode(stored, type=Memo)
    if memo.request != request:
        message = "You used that Idempotency-Key for another submission. Give each its own."
        raise Invalid("idempotency-key-reused", message)
    return memo


def answer_again(
    logs: Logs, game: Game[Any], player: str, memo: Memo, commands: list[Command]
) -> Answer:
    """As it stands now: a worker may have finished what was pending."""
    id, pending = game.table.created.game, memo.pending
    entries = logs.read(id, memo.after, None if pending else memo.entries)
    end = memo.entries
    for entry in entries[end:]:
        body = entry.body or {}
        automatic = body.get("via") in ("forced", "standing-order", "start")
        if entry.kind in ("command", "joined") and not (pending or automatic):
            break
        end += 1
        pending = entry.seq if body.get("rolls") else pending * (body.get("for") != pending)
    end = memo.entries if pending == memo.pending else end
    receipt = logs.receipt(id, entries[end - 1].seq)
    return answer(game, player, replace(memo, pending=pending), commands, entries[:end], receipt)


def answer(
    game: Game[Any],
    player: str,
    memo: Memo,
    commands: list[Command],
    entries: list[Entry],
    receipt: Receipt,
) -> Answer:
    return Answer(
        accepted=memo.accepted,
        refused=memo.refused,
        remaining=commands[len(commands) - memo.remaining :],
        unplayed=write_orders(game.title, commands[memo.accepted :]),
        warnings=standing_orders.warnings(game.title, entries, game.table.side_of(player)),
        entries=game.readable(entries, game.reader(player)),
        receipt=receipt,
        pending=bool(memo.pending),
    )
