"""What one caller may pile up. These are counted in Redis, so they hold across processes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID, uuid4

from engine.table.core.types import Malformed, Refusal
from service.errors import Denied, TooMany
from service.store import Store
from service.store.counts import Counts
from service.store.work import Job

DAY = 86_400
YEAR = 365 * DAY
MIB = 1024**2
MAX_OPEN_JOBS = 20
_JOBS_PAUSE = 10
#: How many of one creator's games may wait for one other player to join.
MAX_SEATS_KEPT = 50


@dataclass(frozen=True)
class Quota:
    what: str
    most: int
    seconds: int
    #: A sentence, with a place for `most`.
    rule: str
    #: How many of what is counted make one of what the sentence speaks of.
    unit: int = 1

    def check(self, counts: Counts, who: str, amount: int = 1) -> None:
        """Before the deed, with `spend` after it, so that a refused request uses none up."""
        used, seconds_left = counts.used(self.what, who)
        if used + amount > self.most:
            raise self._refusal(seconds_left or self.seconds)

    def spend(self, counts: Counts, who: str, amount: int = 1) -> None:
        counts.add(self.what, who, self.seconds, amount)

    @contextmanager
    def reserved(self, counts: Counts, who: str, amount: int = 1) -> Iterator[None]:
        """Counted first, so that no race can pass the limit, and given back on a refusal."""
        total = counts.add(self.what, who, self.seconds, amount)
        try:
            if total > self.most:
                raise self._refusal(counts.used(self.what, who)[1])
            yield
        except (Denied, Malformed, Refusal):
            if not counts.add(self.what, who, self.seconds, -amount):
                counts.release(self.what, who)
            raise

    def _refusal(self, wait: int) -> TooMany:
        most = f"{self.most // self.unit:,}"
        return TooMany(f"too-many-{self.what}", self.rule.format(most), wait)


class Meter:
    """A quota that is counted in this process, and in Redis only now and then."""

    def __init__(self, counts: Counts, quota: Quota) -> None:
        self._counts = counts
        self._quota = quota
        self._uncounted = Counter[str]()
        self._over: set[str] = set()

    def add(self, who: str, amount: int) -> None:
        self._uncounted[who] += amount
        if self._uncounted[who] > self._quota.most // 1000:
            quota, amount = self._quota, self._uncounted.pop(who, 0)
            if self._counts.add(quota.what, who, quota.seconds, amount) > quota.most:
                self._over.add(who)

    def spent(self, who: str) -> bool:
        if who in self._over and self._counts.used(self._quota.what, who)[0] <= self._quota.most:
            self._over.discard(who)
        return who in self._over


#: Of the entries that a player's submissions write, as JSON. A whole game has about a megabyte.
STORED = Quota("entries", 50 * MIB, DAY, "You can log {} MiB a day.", MIB)
UPLOADS = Quota("bytes", 200 * MIB, DAY, "You can send {} MiB of large requests a day.", MIB)
SETS = Quota("sets", 200, YEAR, "You can store {} new sets of components a year.")
PICTURES = Quota("pictures", 200 * MIB, YEAR, "You can store {} MiB of backdrops a year.", MIB)
DECODINGS = Quota("decodings", 60, 3600, "You can have {} pictures read or fitted an hour.")
CONFIRMATIONS = Quota(
    "confirmations", 5, 3600, "You can ask for {} confirmations an hour. Try later."
)
#: Anyone can be a director, so this bounds the mail that they can have sent to strangers.
INVITATIONS = Quota("invitations", 300, DAY, "You can have {} invitations mailed a day.")
#: Of the reports that a mere GET has printed, which takes no account.
_SIGN_IN = "With an account, you can have one made now."
REPRINTS = Quota("reprints", 1, 300, f"An edition is printed {{}} time in 5 minutes. {_SIGN_IN}")
PUBLIC_REPORTS_OF_A_GAME = Quota(
    "editions", 15, 3600, f"A game's public report is printed {{}} times an hour. {_SIGN_IN}"
)
PUBLIC_REPORTS = Quota("reports", 60, 3600, f"{{}} public reports are printed an hour. {_SIGN_IN}")
#: Likewise of a tournament's books and archives. Its staff can always have one made.
BOOKS_OF_A_TOURNAMENT = Quota(
    "books", 12, 3600, "A tournament's book or archive is made {} times an hour. Try later."
)
BOOKS = Quota("books", 60, 3600, "{} books and archives are made an hour. Try later.")


def games_a_day(most: int) -> Quota:
    return Quota("games", most, DAY, "You can create {} games a day.")


TOURNAMENTS = Quota("tournaments", 50, DAY, "You can create {} tournaments a day.")


def ask_for_job(
    store: Store, kind: str, subject: str, player: str, *arguments: object, key: str | None = None
) -> Job:
    """The same key gives the same job."""
    job_id = str(UUID(key[:32]) if key else uuid4())
    if key and (earlier := store.work.job(job_id)):
        return earlier
    asked = store.counts.noted("jobs", player)
    over = [id for id in asked if not _is_open(store.work.job(id))]
    if len(asked) - len(over) >= MAX_OPEN_JOBS:
        message = f"You have {MAX_OPEN_JOBS} jobs queued or running. Wait for one to finish."
        raise TooMany("too-many-jobs", message, _JOBS_PAUSE)
    job = store.work.ask(job_id, kind, subject, player, *arguments)
    store.counts.note("jobs", player, DAY, job.id, instead_of=over)
    return job


def _is_open(job: Job | None) -> bool:
    return job is not None and job.status in ("queued", "running")
