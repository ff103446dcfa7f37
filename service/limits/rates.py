"""How fast each caller may send requests, counted in this process alone.

flask-limiter doubles the cost of a bare route, and the memory store of `limits` starts a thread
every 10 ms to scan all its keys.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from math import ceil
from threading import Lock

from service.settings import Rate

#: Beyond this many, the caller who has been silent longest is forgotten.
MAX_CALLERS = 50_000


class Throttle:
    """A token bucket for each caller."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self.rate = rate
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = Lock()

    def wait(self, caller: str) -> int:
        """0 if this request may pass, and then it is counted; else the seconds until one may."""
        most, seconds = self.rate
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(caller, (most, now))
            left = min(most, left + (now - then) * most / seconds)
            self._buckets[caller] = left - (left >= 1), now
            if len(self._buckets) > MAX_CALLERS:
                self._buckets.popitem(last=False)
        return 0 if left >= 1 else ceil((1 - left) * seconds / most)
