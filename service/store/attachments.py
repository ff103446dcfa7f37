"""The files that come with a game's moves, by their SHA-256."""

from hashlib import sha256
from typing import Any

from redis import Redis

from service.store import keys


class Attachments:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, game: str, content: bytes) -> str:
        self._redis.hset(keys.attachments(game), hash := sha256(content).hexdigest(), content)
        return hash

    def get(self, game: str, hash: str) -> bytes | None:
        content: Any = self._redis.hget(keys.attachments(game), hash)
        return None if content is None else bytes(content)

    def has(self, game: str, hash: str) -> bool:
        return bool(self._redis.hexists(keys.attachments(game), hash))

    def count(self, game: str) -> int:
        count: Any = self._redis.hlen(keys.attachments(game))
        return int(count)
