"""Which workers are alive. rq's own list keeps a killed one for over a minute."""

import time
from typing import Any

import msgspec
from msgspec import Struct
from redis import Redis

from service.store import keys

#: A worker that has been silent for this long counts as dead.
SILENCE_SECONDS = 5
_KEY = keys.count("workers", "all")


class LiveWorker(Struct, frozen=True):
    id: str
    host: str
    queues: tuple[str, ...]


class LiveWorkers:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def beat(self, worker: LiveWorker) -> None:
        now = time.time()
        with self._redis.pipeline() as change:
            change.zadd(_KEY, {msgspec.json.encode(worker): now})
            change.zremrangebyscore(_KEY, "-inf", now - SILENCE_SECONDS)
            change.execute()

    def leave(self, worker: LiveWorker) -> None:
        self._redis.zadd(_KEY, {msgspec.json.encode(worker): 0})

    def all(self) -> list[LiveWorker]:
        found: Any = self._redis.zrangebyscore(_KEY, time.time() - SILENCE_SECONDS, "+inf")
        return [msgspec.json.decode(each, type=LiveWorker) for each in found]

    def ever_seen(self) -> bool:
        return bool(self._redis.exists(_KEY))
