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
from service.errors import Unavailable
from service.notices.attempts import unreachable
from service.notices.occasions import addressee, made_due
from service.shelf import Shelf
from service.store import Store
from service.store.lists import Listing
from service.store.logs import Append, HeadMoved
from service.views import Card

T = TypeVar("T")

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
        return Umpire(game, self._dice(created.game), os.urandom, now())

    def _dice(self, id: str) -> Iterator[DiceSecret]:
        """A generator, since most commands roll nothing."""
        yield from self._store.logs.dice(id)

    def call_time(self, game: Game[Any]) -> None:
        """Record a time-out, if one is due."""
        follows = game.table.hash
        if game.table.deadlines() and (entries := self.umpire(game).call_time()):
            self.file(game, follows, entries)

    def record_new_token(self, game: Game[Any], player: str) -> None:
        self.call_time(game)
        follows = game.table.hash
        self.file(game, follows, self.umpire(game).record_new_token(player))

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
        due, contacts = list(made_due(game, entries)), self._store.contacts
        addressees = {each: addressee(game, each.who) for each in due if each.kind == "notice"}
        # A notice with nowhere to go is written off here, which is cheaper than a job.
        lost = {each: name for each, name in addressees.items() if not contacts.of(name).reachable}
        due = [each for each in due if each not in lost]
        self._store.logs.append(
            Append(
                follows=follows,
                entries=entries,
                receipt=receipt,
                listing=listing(game),
                due=due,
                answer=answer,
                dice=dice,
            )
        )
        try:
            self._store.work.hand_out(due)
            for each, name in lost.items():
                self._store.deliveries.add(each.game, unreachable(each, name, each.number, now()))
        except RedisError as error:
            # The entries are stored, so their sender is owed the receipt.
            logging.getLogger(__name__).warning(
                "Work is left to the sweeper: %s", type(error).__name__
            )
        return receipt


def listing(game: Game[Any]) -> Listing:
    card = Card.of(game)
    table, dispute = game.table, game.table.dispute
    awaited = [*card.waiting_for, *table.yet_to_accept, *(dispute.waiting_for if dispute else ())]
    awaited += [side for side in table.others(None) if table.motion and side not in table.backers]
    if not table.result:
        late = [side for side, time in card.time.items() if time.expired]
        awaited += [claimant for side in late for claimant in table.others(side)]
    players = {card.seats[side] for side in awaited} | {table.judge if dispute else None}
    return Listing(
        game=card.id,
        created_at=card.created_at,
        card=msgspec.json.encode(card),
        public=card.public,
        members=game.table.members,
        awaited=set(filter(None, players)),
    )
