"""How often something has been done of late, for limits."""

from collections.abc import Sequence
from typing import Any

from redis import Redis

from service.store import keys


class Counts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, what: str, who: str, seconds: int, amount: int = 1) -> int:
        """The total, with this amount, in a span of time that began with the first."""
        key = keys.count(what, who)
        with self._redis.pipeline() as count:
            count.incrby(key, amount)
            count.expire(key, seconds, nx=True)
            return int(count.execute()[0])

    def used(self, what: str, who: str) -> tuple[int, int]:
        """The total, and the seconds that are left of its span."""
        key = keys.count(what, who)
        with self._redis.pipeline(transaction=False) as reading:
            reading.get(key)
            reading.ttl(key)
            total, seconds = reading.execute()
        return int(total or 0), max(seconds, 0)

    def noted(self, what: str, who: str) -> list[str]:
        ids: Any = self._redis.smembers(keys.count(what, who))
        return [id.decode() for id in ids]

    def note(self, what: str, who: str, seconds: int, id: str, instead_of: Sequence[str]) -> None:
        """For things that count only while they last."""
        key = keys.count(what, who)
        with self._redis.pipeline() as change:
            if instead_of:
                change.srem(key, *instead_of)
            change.sadd(key, id)
            change.expire(key, seconds)
            change.execute()

    def claim(self, what: str, who: str, seconds: int, value: str) -> str | None:
        """Unless it is claimed already: then the value that it has."""
        held: Any = self._redis.set(keys.count(what, who), value, seconds, nx=True, get=True)
        return None if held is None else str(held, "utf-8")

    def claimed(self, what: str, who: str) -> str | None:
        held: Any = self._redis.get(keys.count(what, who))
        return None if held is None else str(held, "utf-8")

    def release(self, what: str, who: str) -> None:
        self._redis.delete(keys.count(what, who))
