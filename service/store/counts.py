"""How often something has been done of late, for limits."""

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
