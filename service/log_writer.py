"""The one way in which entries get into a log, a game's or a tournament's."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from redis import RedisError

from engine.record.dice import DiceSecret
from engine.record.entries import Entry
from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from service.errors import Unavailable
from service.store.lists import Listing
from service.store.logs import Append, HeadMoved, Logs
from service.store.work import Due, WorkQueue

T = TypeVar("T")
_TRIES = 50


class LogWriter:
    def __init__(self, subject: str, logs: Logs, work: WorkQueue, signer: Signer) -> None:
        """`subject` is what its logs are of, for messages."""
        self._subject = subject
        self._logs = logs
        self._work = work
        self._signer = signer
        self.key = signer.key

    def retry(self, attempt: Callable[[], T]) -> T:
        """Run it again while another writer gets to the log first. So it must read the log
        afresh, and store nothing but by `append`: no code, no count and no other log."""
        for _ in range(_TRIES):
            with suppress(HeadMoved):
                return attempt()
        message = f"Too many requests are writing to this {self._subject}. Send again."
        raise Unavailable("busy", message)

    def check_key(self, key: str) -> None:
        if key != self.key:
            message = f"This server lacks the key that signs this {self._subject}."
            raise Unavailable("wrong-key", f"{message} Its operator must restore it.")

    def receipt(self, id: str, last: Entry) -> Receipt:
        return Receipt.issue(self._signer, id, last.seq, last.hash)

    def append(
        self,
        follows: str | None,
        entries: Sequence[Entry],
        listing: Listing,
        due: Sequence[Due],
        answer: tuple[bytes, bytes] | None = None,
        dice: DiceSecret | None = None,
    ) -> Receipt:
        """Store it all at once, and hand out the work that it makes due."""
        receipt = self.receipt(listing.game, entries[-1])
        self._logs.append(
            Append(
                follows=follows,
                entries=entries,
                receipt=receipt,
                listing=listing,
                due=due,
                answer=answer,
                dice=dice,
            )
        )
        with after_append():
            self._work.hand_out(due)
        return receipt


@contextmanager
def after_append() -> Iterator[None]:
    """The entries are stored, so their sender is owed the receipt even if Redis fails now."""
    try:
        yield
    except RedisError as error:
        logging.getLogger(__name__).warning("Work is left to the sweeper: %s", type(error).__name__)
