"""Things made from a log, of which only the newest is worth keeping."""

from typing import Any, NamedTuple

import zstandard
from redis import Redis

from service.store import keys


class Made(NamedTuple):
    #: The last entry that it covers, or the time at which it was made.
    seq: int
    content: bytes


class Newest:
    """A sorted set scored by entry number, or by time, so that a slow worker cannot overwrite a
    later result. Of two with one score, the one that is stored last wins."""

    def __init__(
        self, redis: Redis, kind: str, keep_seconds: int | None = None, level: int = 3
    ) -> None:
        self._redis = redis
        self._kind = kind
        self._level = level
        self._keep_seconds = keep_seconds

    def put(self, game: str, variant: str, seq: float, content: bytes, keep: int = 0) -> None:
        """`keep` is in seconds, if not as long as usual."""
        key = keys.derived(self._kind, game, variant)
        packed = zstandard.ZstdCompressor(self._level, write_checksum=True).compress(content)
        with self._redis.pipeline() as transaction:
            transaction.zremrangebyscore(key, seq, seq)
            transaction.zadd(key, {packed: seq}, gt=True)
            transaction.zremrangebyrank(key, 0, -2)
            if seconds := keep or self._keep_seconds:
                transaction.expire(key, seconds)
            transaction.execute()

    def get(self, game: str, variant: str, since: int = 0) -> bytes | None:
        made = self.made(game, variant, since)
        return made.content if made else None

    def made(self, game: str, variant: str, since: int = 0) -> Made | None:
        """Unless it was made before entry `since`."""
        found: Any = self._redis.zrangebyscore(
            keys.derived(self._kind, game, variant), since, "+inf", withscores=True
        )
        try:
            return Made(int(found[-1][1]), zstandard.decompress(found[-1][0])) if found else None
        except zstandard.ZstdError:
            return None  # It is damaged, and can be made again.
