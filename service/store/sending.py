"""Which notices are being sent, so that a slow receiver holds only a few of the processes."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from redis import Redis

from service.store import keys, work
from service.store.queues import QUEUES

#: The other half of a worker's processes is left for webhooks.
MAILS_AT_ONCE = QUEUES["notices"].at_once // 2
#: A notice waits this long for another to be sent, and else steps aside for a while.
_QUICK_SECONDS, _ASIDE_SECONDS = 1, (5, 25)


class Sending:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    @contextmanager
    def turn(self, channel: str, player: str) -> Iterator[None]:
        """One at a time for each player and channel. Raises Later if that would take long."""
        with ExitStack() as held:
            held.callback(self._redis.delete, self._lock([f"{channel}:{player}"]))
            if channel == "mail":
                slots = [f"slot:{number}" for number in range(MAILS_AT_ONCE)]
                held.callback(self._redis.delete, self._lock(slots))
            yield

    def _lock(self, names: list[str]) -> str:
        """Returns the key of the first that is free."""
        locks = [keys.count("sending", name) for name in names]
        while True:
            for lock in locks:
                if self._redis.set(lock, "", nx=True, ex=work.LEASE_SECONDS):
                    return lock
            left: Any = map(self._redis.pttl, locks)
            if all(0 < each < 1000 * (work.LEASE_SECONDS - _QUICK_SECONDS) for each in left):
                raise work.Later(time.time() + random.uniform(*_ASIDE_SECONDS))
            time.sleep(0.05)
