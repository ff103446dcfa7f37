"""One stream per game or tournament. An item is one whole submission, and its id is its last
entry's number."""

import time
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct
from redis import Redis, WatchError

from engine.record.dice import DiceSecret
from engine.record.entries import Entry
from engine.record.receipts import Receipt
from service.store import keys
from service.store.changes import KEPT
from service.store.compression import pack, unpack
from service.store.lists import Listing, Lists, Place
from service.store.work import Due

_APPEND = files(__package__).joinpath("append.lua").read_text()
_read_entries = msgspec.json.Decoder(list[Entry]).decode
_read_secret = msgspec.msgpack.Decoder(DiceSecret).decode

#: What reading and folding a damaged log can raise.
DAMAGED = LookupError, ValueError, TypeError, msgspec.DecodeError

#: Its id, and the name and value of each field in turn.
_Item = tuple[bytes, list[bytes]]


class HeadMoved(Exception):
    """The log no longer ends where the writer thought. Nothing was written."""


class Append(Struct, kw_only=True):
    """What is stored all at once, or not at all."""

    #: The hash that the log must end with; None for a new log.
    follows: str | None
    entries: Sequence[Entry]
    #: Kept with the entries, so that a worker can close a record without holding the key.
    receipt: Receipt
    listing: Listing
    due: Sequence[Due] = ()
    #: An idempotency key, and what to remember under it.
    answer: tuple[bytes, bytes] | None = None
    #: The secret behind a commitment that these entries make.
    dice: DiceSecret | None = None


class Logs:
    def __init__(self, redis: Redis, space: str) -> None:
        self._redis = redis
        self._space = space
        self._append = redis.register_script(_APPEND)

    def append(self, new: Append) -> None:
        game, receipt, listing = new.receipt.game, new.receipt, new.listing
        on, off = listing.lists(self._space)
        log, cards = keys.log(game, self._space), keys.cards(self._space)
        stored = self._append(
            [log, keys.answers(game), keys.dice(game), cards, keys.DUE, keys.CHANGES, *on, *off],
            [
                new.follows or "",
                f"{receipt.seq}-0",
                receipt.hash,
                bytes.fromhex(receipt.signature),
                pack(msgspec.json.encode(new.entries)),
                *(new.answer or (b"", b"")),
                msgspec.msgpack.encode(new.dice) if new.dice else b"",
                game,
                listing.card,
                listing.place,
                len(on),
                receipt.seq,
                KEPT,
                *(part for due in new.due for part in (due.at or time.time(), due.name)),
            ],
        )
        if not stored:
            raise HeadMoved(game)

    def relist(self, listing: Listing, seq: int, instead_of: Sequence[Place] = ()) -> None:
        """As an append does, if the log still ends with that entry."""
        on, off = listing.lists(self._space)
        with self._redis.pipeline() as transaction:
            transaction.watch(keys.log(listing.game, self._space))  # type: ignore[no-untyped-call]
            if self.head(listing.game) != seq:
                raise HeadMoved(listing.game)
            transaction.multi()
            Lists(transaction, self._space).remove(instead_of)
            transaction.hset(keys.cards(self._space), listing.game, listing.card)
            for key in on:
                transaction.zadd(key, {listing.place: 0})
            for key in off:
                transaction.zrem(key, listing.place)
            transaction.xadd(keys.CHANGES, {"seq": seq, "keys": "\n".join(on + off)}, maxlen=KEPT)
            try:
                transaction.execute()
            except WatchError as error:
                raise HeadMoved(listing.game) from error

    def ids(self) -> list[str]:
        found: Any = self._redis.scan_iter(keys.log("*", self._space), count=1000)
        return sorted({key.decode().removeprefix(keys.log("", self._space)) for key in found})

    def read(self, game: str, after: int = 0, limit: int | None = None) -> list[Entry]:
        """The entries from number `after` + 1 on."""
        entries = entries_in(_submissions(self._items(game, after + 1, limit)))
        skipped = after + 1 - entries[0].seq if entries else 0
        return entries[skipped:][:limit]

    def submissions(self, game: str) -> Iterator[bytes]:
        """The whole log: for each submission, a JSON array of its entries."""
        return _submissions(self._items(game, 1))

    def tail(self, game: str, seq: int, hash: str) -> list[Entry] | None:
        """What follows the submission that ended with this entry; None if the log has no such."""
        items = self._items(game, seq)
        if not items or _field(items[0][1], b"hash") != hash.encode():
            return None
        return entries_in(_submissions(items[1:]))

    def receipt(self, game: str, seq: int) -> Receipt:
        """The receipt of the submission that holds this entry."""
        [(id, fields)] = self._items(game, seq, 1)
        last = int(id.removesuffix(b"-0"))
        return Receipt(
            game, last, _field(fields, b"hash").decode(), _field(fields, b"signature").hex()
        )

    def head(self, game: str) -> int:
        """The number of the last entry; 0 if there is no such log."""
        last: Any = self._redis.xrevrange(keys.log(game, self._space), count=1)
        return int(last[0][0].removesuffix(b"-0")) if last else 0

    def answer(self, game: str, key: bytes) -> bytes | None:
        answer: Any = self._redis.hget(keys.answers(game), key)
        return answer if answer is None else bytes(answer)

    def amend_answer(self, game: str, key: bytes, answer: bytes) -> None:
        self._redis.hset(keys.answers(game), key, answer)

    def put_off_renewal(self, game: str, pending: int, reason: str) -> None:
        """New dice are to follow the outcome of this entry's command."""
        self._redis.hset(keys.RENEWALS, f"{game}:{pending}", reason)

    def renewal(self, game: str, pending: int) -> str | None:
        reason: Any = self._redis.hget(keys.RENEWALS, f"{game}:{pending}")
        return None if reason is None else str(reason, "utf-8")

    def dice(self, game: str) -> list[DiceSecret]:
        """One secret for each of the game's commitments, in order."""
        secrets: Any = self._redis.lrange(keys.dice(game), 0, -1)
        return [_read_secret(secret) for secret in secrets]

    def _items(self, game: str, first: int, count: int | None = None) -> list[_Item]:
        # `xrange` would take as long again to make a dict of each item. A command that is named in
        # bytes gets Redis's answer as it is.
        command = b"XRANGE", keys.log(game, self._space), f"{first}-0", "+"
        limit = () if count is None else ("COUNT", count)
        return list(self._redis.execute_command(*command, *limit))  # type: ignore[no-untyped-call]


def entries_in(submissions: Iterable[bytes]) -> list[Entry]:
    return list(chain.from_iterable(map(_read_entries, submissions)))


def _submissions(items: list[_Item]) -> Iterator[bytes]:
    return unpack([_field(fields, b"entries") for _, fields in items])


def _field(fields: list[bytes], name: bytes) -> bytes:
    return fields[fields.index(name) + 1]
