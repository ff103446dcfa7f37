"""Write a game's log, with its listing and the work that each append makes due."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from engine.record.dice import DiceSecret
from engine.record.entries import Entry
from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.core.time_used import seconds
from engine.table.game import Game
from engine.table.live.umpire import Umpire
from service.clock import now
from service.games.due_work import addressee, is_talk, made_due
from service.games.repository import GameRepository
from service.limits import log_length
from service.log_writer import LogWriter, after_append
from service.notices.attempts import unreachable
from service.responses import Card
from service.store import Store
from service.store.lists import Listing
from service.store.work import Due

T = TypeVar("T")
#: The notices of others' talk that a side of a game is sent at once.
TALK_AN_HOUR = 10
_HOUR = 3600


class GameWriter:
    def __init__(self, store: Store, repository: GameRepository, signer: Signer) -> None:
        self._store = store
        self._repository = repository
        self._log = LogWriter("game", store.logs, store.work, signer)

    def update(self, id: str, change: Callable[[Game[Any]], T]) -> T:
        """Run a change that ends in `append`; if another writer got there first, run it again on
        the game as it then stands. What the lost try rolled is never shown."""

        def attempt() -> T:
            with self._repository.open(id) as game:
                return change(game)

        return self._log.retry(attempt)

    def umpire(self, game: Game[Any]) -> Umpire:
        created = game.table.created
        self._log.check_key(created.key)
        return Umpire(game, self._dice(created.game), os.urandom, now())

    def _dice(self, id: str) -> Iterator[DiceSecret]:
        """A generator, since most commands roll nothing."""
        yield from self._store.logs.dice(id)

    def call_time(self, game: Game[Any]) -> None:
        """Record any outage since the last entry, and then a time-out, if one is due."""
        table, follows = game.table, game.table.hash
        if not table.deadlines() or log_length.stops_clocks(table):
            return
        umpire, since, until = self.umpire(game), seconds(table.at), seconds(now())
        outages = self._store.uptime.outages(since, until) if until > since + 1 else ()
        if entries := umpire.call_time(outages):
            self.append(game, follows, entries)

    def record_new_token(self, game: Game[Any], player: str) -> None:
        self.call_time(game)
        follows = game.table.hash
        self.append(game, follows, self.umpire(game).record_new_token(player))

    def assign_judge(self, game: Game[Any], player: str) -> None:
        self.call_time(game)
        follows = game.table.hash
        self.append(game, follows, self.umpire(game).assign_judge(player))

    def append(
        self,
        game: Game[Any],
        follows: str | None,
        entries: Sequence[Entry],
        answer: tuple[bytes, bytes] | None = None,
        dice: DiceSecret | None = None,
        earlier: Sequence[Entry] = (),
    ) -> Receipt:
        """Store the entries with which `game` now ends."""
        due, contacts = list(made_due(game, entries, earlier)), self._store.contacts
        addressees = {each: addressee(game, each.who) for each in due if each.kind == "notice"}
        # A notice with nowhere to go is written off here, which is cheaper than a job.
        lost = {each: name for each, name in addressees.items() if not contacts.of(name).reachable}
        due = [each for each in due if each not in lost]
        if is_talk(game.table, entries):
            due = [self._rationed(each) if each in addressees else each for each in due]
        receipt = self._log.append(follows, entries, listing(self._store, game), due, answer, dice)
        with after_append():
            for each, name in lost.items():
                self._store.deliveries.add(each.game, unreachable(each, name, each.number, now()))
        return receipt

    def _rationed(self, notice: Due) -> Due:
        """Past a few in an hour, one notice at its end tells of all the rest."""
        end = (int(time.time()) // _HOUR + 1) * _HOUR
        sent = self._store.counts.add("talk", f"{notice.game}:{notice.who}:{end}", _HOUR)
        return notice if sent <= TALK_AN_HOUR else Due("talk", notice.game, end, notice.who, at=end)


def listing(store: Store, game: Game[Any]) -> Listing:
    card = Card.of(game)
    table, dispute = game.table, game.table.dispute
    awaited = [*card.waiting_for, *table.yet_to_accept, *(dispute.waiting_for if dispute else ())]
    awaited += table.yet_to_back
    if not table.result:
        late = [side for side in table.others(None) if table.times[side].expired]
        awaited += [claimant for side in late for claimant in table.others(side)]
        awaited += [
            side
            for side, seq in table.unanswered.items()
            if side not in awaited and seq > store.seen.of(card.id, card.seats[side] or "")
        ]
    players = {card.seats[side] for side in awaited} | {table.judge if dispute else None}
    return Listing(
        game=card.id,
        created_at=card.created_at,
        card=msgspec.json.encode(card),
        public=card.public,
        members=game.table.members,
        awaited=set(filter(None, players)),
    )
