"""The last appends to all logs, in one short stream, so that a process can follow them all."""

from typing import Any, NamedTuple

from redis import Redis

from service.store import keys

#: At least so many are kept.
KEPT = 1000


class Change(NamedTuple):
    id: bytes
    #: The log's last entry.
    seq: int
    #: The log, and the lists that show something else for it.
    keys: list[str]


class Changes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def last(self) -> bytes:
        found: Any = self._redis.xrevrange(keys.CHANGES, count=1)
        return bytes(found[0][0]) if found else b"0-0"

    def after(self, id: bytes, seconds: float) -> list[Change]:
        """It waits for the first. If it finds `KEPT` or more, some may have been lost."""
        found: Any = self._redis.xread({keys.CHANGES: id}, block=int(seconds * 1000))
        return [
            Change(id, int(fields[b"seq"]), fields[b"keys"].decode().split("\n"))
            for _, items in found or ()
            for id, fields in items
        ]
