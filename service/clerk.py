"""The one way in which entries get into a log."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec
from redis import RedisError

from engine.record.dice import DiceSecret
from engine.record.entries import Entry
from engine.record.receipts import Receipt, Signer
from engine.table.game import Game
from engine.table.umpire import Umpire
from service.access import members
from service.errors import Unavailable
from service.shelf import Shelf
from service.store import Store
from service.store.lists import Listing
from service.store.logs import Append, HeadMoved
from service.store.work import Due
from service.views import Card

T = TypeVar("T")

#: The longest tail, in entries, that a request replays while the workers keep up.
SNAPSHOT_EVERY = 500
_TRIES = 50


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Clerk:
    def __init__(self, store: Store, shelf: Shelf, signer: Signer) -> None:
        self._store = store
        self._shelf = shelf
        self._signer = signer

    def amend(self, id: str, change: Callable[[Game[Any]], T]) -> T:
        """Run a change that ends in `file`; if another writer got there first, run it again on
        the game as it then stands. What the lost try rolled is never shown."""
        for _ in range(_TRIES):
            try:
                with self._shelf.borrow(id) as game:
                    return change(game)
            except HeadMoved:
                continue
        raise Unavailable("busy", "Too many requests are writing to this game. Send again.")

    def umpire(self, game: Game[Any]) -> Umpire:
        created = game.table.created
        if created.key != self._signer.key:
            message = (
                "This server lacks the key that signs this game. Its operator must restore it."
            )
            raise Unavailable("wrong-key", message)
        return Umpire(game, self._store.logs.dice(created.game), os.urandom, now())

    def file(
        self,
        game: Game[Any],
        follows: str | None,
        entries: Sequence[Entry],
        answer: tuple[bytes, bytes] | None = None,
        dice: DiceSecret | None = None,
    ) -> Receipt:
        """Store the entries with which `game` now ends."""
        table = game.table
        receipt = self._signer.receipt(table.created.game, table.seq, table.hash)
        due = list(_due(game, table.seq - len(entries)))
        self._store.logs.append(
            Append(
                follows=follows,
                entries=entries,
                receipt=receipt,
                listing=_listing(game),
                due=due,
                answer=answer,
                dice=dice,
            )
        )
        try:
            self._store.work.hand_out(due)
        except RedisError as error:
            # The entries are stored, so their sender is owed the receipt.
            logging.getLogger(__name__).warning("Work is left to the sweeper: %s", error)
        return receipt


def _due(game: Game[Any], before: int) -> Iterator[Due]:
    table = game.table
    if table.result:
        yield Due("final-report", table.created.game, table.seq)
    elif table.seq // SNAPSHOT_EVERY > before // SNAPSHOT_EVERY:
        yield Due("rebuild", table.created.game, table.seq)


def _listing(game: Game[Any]) -> Listing:
    card = Card.of(game)
    return Listing(
        game=card.id,
        created_at=card.created_at,
        card=msgspec.json.encode(card),
        public=card.public,
        members=members(game.table),
        awaited={player for side in card.waiting_for if (player := card.seats[side])},
    )
