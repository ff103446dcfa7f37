"""Each side's time, worked out from the times in the log. All of it is in whole seconds."""

from datetime import UTC, datetime
from functools import lru_cache

from msgspec import Struct

from engine.record.entries import Clock
from engine.table.core.types import Malformed

LONGEST = 3650 * 86_400


@lru_cache(maxsize=64)
def seconds(stamp: str) -> int:
    return int(datetime.fromisoformat(stamp).timestamp())


def stamp(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def check_clock(clock: Clock) -> None:
    if (clock.answer is None) == (clock.bank is None):
        raise Malformed("A clock has either a time to answer or a bank of time: give one.")
    allowed = clock.answer or clock.bank or 0
    if not 0 < allowed <= LONGEST or not 0 <= clock.holiday <= LONGEST:
        raise Malformed("A clock's times run from one second to ten years.")
    if clock.reminder is not None and not 0 < clock.reminder < allowed:
        raise Malformed("The reminder must come before the deadline, and after the clock starts.")


class Time(Struct):
    """One side's. It is kept even in a game without a clock, for the time used."""

    used: int = 0
    #: None without a clock.
    left: int | None = None
    holiday_left: int = 0
    away_until: int = 0
    #: By a dispute, and by an outage of the service.
    paused_until: int = 0
    down_until: int = 0
    #: Whether a time-out is on the record and has not been made good.
    expired: bool = False

    @classmethod
    def under(cls, clock: Clock | None) -> "Time":
        return cls(left=clock.answer or clock.bank, holiday_left=clock.holiday) if clock else cls()

    def cost(self, start: int, end: int) -> int:
        """Of keeping the game waiting for that long."""
        return max(end - self._running_from(start), 0)

    def run(self, start: int, end: int) -> None:
        cost = self.cost(start, end)
        self.used += cost
        if self.left is not None:
            self.left = max(self.left - cost, 0)

    def deadline(self, since: int) -> int | None:
        """If the clock runs on from `since`."""
        return None if self.left is None else self._running_from(since) + self.left

    def _running_from(self, start: int) -> int:
        return max(start, self.away_until, self.paused_until, self.down_until)

    def give_back(self, then: "Time") -> None:
        """All that it has been charged since it stood so."""
        charged, self.used = self.used - then.used, then.used
        if self.left is not None and (back := min(charged, then.left or 0)):
            self.top_up(self.left + back)

    def top_up(self, left: int) -> None:
        self.left, self.expired = left, False
