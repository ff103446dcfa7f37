"""Things made from a log, of which only the newest is worth keeping."""

from typing import Any

import zstandard
from redis import Redis

from service.store import keys


class Newest:
    """A sorted set scored by entry number, so a slow worker cannot overwrite a later result."""

    def __init__(
        self, redis: Redis, kind: str, keep_seconds: int | None = None, level: int = 3
    ) -> None:
        self._redis = redis
        self._kind = kind
        self._level = level
        self._keep_seconds = keep_seconds

    def put(self, game: str, variant: str, seq: int, content: bytes) -> None:
        key = keys.derived(self._kind, game, variant)
        with self._redis.pipeline() as transaction:
            transaction.zadd(key, {zstandard.compress(content, self._level): seq}, gt=True)
            transaction.zremrangebyrank(key, 0, -2)
            if self._keep_seconds:
                transaction.expire(key, self._keep_seconds)
            transaction.execute()

    def get(self, game: str, variant: str, since: int = 0) -> bytes | None:
        """Unless it was made before entry `since`."""
        found: Any = self._redis.zrangebyscore(
            keys.derived(self._kind, game, variant), since, "+inf"
        )
        return zstandard.decompress(found[-1]) if found else None
