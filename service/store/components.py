"""Maps, counters and tables by digest, so that a game keeps those it began with."""

from typing import Any

import msgspec
from redis import Redis

from engine.record.canon import Json, digest
from service.store import keys


class Components:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, components: Json) -> None:
        key = keys.components(digest(components).hex())
        self._redis.set(key, msgspec.json.encode(components), nx=True)

    def has(self, digest: str) -> bool:
        return bool(self._redis.exists(keys.components(digest)))

    def get(self, digest: str) -> Json:
        content: Any = self._redis.get(keys.components(digest))
        return msgspec.json.decode(content, type=Json)
