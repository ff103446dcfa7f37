"""Get the shares that a game is owed from its witness, and log each with what it decides."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.record.entries import Entry, Witness
from engine.record.shares import Terms
from engine.record.signatures import Signer
from engine.table.core.witnessing import Owed
from engine.table.game import Game
from engine.table.live.umpire import Umpire
from service.games.due_work import share_due
from service.games.repository import GameRepository
from service.games.writer import GameWriter
from service.log_writer import after_append
from service.outbound.http import NoAnswer
from service.store import Store
from service.witness.asking import Witnesses

#: How long one request or job goes on asking for further shares.
PATIENCE_SECONDS = 10


class Continued(NamedTuple):
    #: An idempotency key, and what to remember under it.
    answer: tuple[bytes, bytes] | None
    #: Called once the entries are stored.
    stored: Callable[[], None]


#: Plays on once the pending command has its outcome, or with False only after a closing share.
GoOn = Callable[[Umpire, bool], Continued]


class _Given(NamedTuple):
    owed: Owed
    n: int
    #: None where there is no witness.
    share: str | None


class Shares:
    def __init__(
        self,
        store: Store,
        repository: GameRepository,
        writer: GameWriter,
        witnesses: Witnesses,
        signer: Signer,
    ) -> None:
        self._store = store
        self._repository = repository
        self._writer = writer
        self._witnesses = witnesses
        self._signer = signer

    def collect(self, id: str, earlier: Sequence[Entry] = (), go_on: GoOn | None = None) -> bool:
        """Returns whether nothing is owed any more. No game is held while a witness is called.

        `earlier` has what the caller has just appended. `go_on` is called with each share for as
        long as nobody else has written since.
        """
        own, until = list(earlier), time.monotonic() + PATIENCE_SECONDS
        silent: set[Witness | None] = set()
        taken, out_of_time = 0, False
        while True:
            with self._repository.open(id) as game:
                owed, last = list(game.table.witnessing.owed), game.table.witnessing.n
            wanted = next((each for each in owed if each.witness not in silent), None)
            if wanted is None or out_of_time:
                return not owed
            former = wanted.witness != owed[-1].witness
            try:
                given = self._ask(id, wanted, last, max(last, taken) + 1, former)
            except NoAnswer as error:
                logging.getLogger(__name__).warning("The witness of %s failed: %s", id, str(error))
                silent.add(wanted.witness)
            else:
                if isinstance(given, int):
                    taken = given  # The log is read again, since another writer may have it.
                else:
                    own = self._log(id, given, own, go_on)
                    # Not before, or a former witness that hangs would use up every attempt.
                    out_of_time = time.monotonic() > until

    def _ask(self, id: str, owed: Owed, last: int, n: int, former: bool) -> _Given | int:
        """The share or, if that number has gone to another entry, the witness's last number."""
        if (witness := owed.witness) is None:
            return _Given(owed, last, None)
        request = Terms(self._signer.key, id, n, owed.hash).request(self._signer)
        try:
            answer = self._witnesses.ask(witness, request)
        except NoAnswer:
            if not former:
                raise
            # It may have given the share before it stopped giving any.
            answer = self._witnesses.last(witness, id)
        proven = answer.proves(self._signer.key, id, witness.key)
        if proven and proven.hash == owed.hash and proven.n > last:
            return _Given(owed, proven.n, answer.share)
        if proven and proven.n >= n:
            return proven.n
        raise NoAnswer("a share that does not hold")

    def _log(self, id: str, given: _Given, own: list[Entry], go_on: GoOn | None) -> list[Entry]:
        """Returns the caller's entries so far; none, once another writer has come between."""

        def log(game: Game[Any]) -> list[Entry]:
            table = game.table
            overtaken = given.share is not None and given.n <= table.witnessing.n
            if overtaken or given.owed not in table.witnessing.owed:
                return []
            start, follows, due = table.seq, table.hash, share_due(table)
            earlier = own if own and own[-1].hash == follows else []
            rolls = table.pending is not None and table.pending.seq == given.owed.seq
            umpire, continued = self._writer.umpire(game), Continued(None, lambda: None)
            umpire.take_share(given.owed.seq, given.n, given.share)
            reason = self._store.logs.renewal(id, given.owed.seq) if rolls else None
            if reason and not game.table.result and not game.table.unseeded:
                umpire.renew_dice(reason)
            elif earlier and go_on:
                continued = go_on(umpire, rolls)
            elif rolls:
                umpire.answer_automatically()
                umpire.renew_spent_dice()
            entries = game.entries(start)
            self._writer.append(game, follows, entries, continued.answer, umpire.new_dice, earlier)
            continued.stored()
            if all(each.seq != due.number for each in game.table.witnessing.owed):
                with after_append():
                    self._store.work.done(due)
            return [*earlier, *entries] if earlier else []

        return self._writer.update(id, log)
