"""Owners' pictures of printed maps, by SHA-256, and the backdrops that sets make of them."""

from typing import Any

from redis import Redis

from engine.table.components.backdrop import Scan
from service.store import keys


class Pictures:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, scan: Scan, content: bytes, player: str) -> None:
        size = {"width": scan.width, "height": scan.height}
        fields: Any = {"content": content, f"by:{player}": 1, **size}
        self._redis.hset(keys.picture(scan.sha256), mapping=fields)

    def scan(self, hash: str) -> Scan:
        size: Any = self._redis.hmget(keys.picture(hash), ["width", "height"])
        return Scan(hash, *map(int, size))

    def is_from(self, hash: str, player: str) -> bool:
        return bool(self._redis.hexists(keys.picture(hash), f"by:{player}"))

    def get(self, hash: str) -> bytes:
        content: Any = self._redis.hget(keys.picture(hash), "content")
        return bytes(content)

    def put_backdrop(self, components: str, hash: str, jpeg: bytes) -> None:
        self._redis.hset(keys.backdrop(components), mapping={"picture": hash, "jpeg": jpeg})

    def picture_of(self, components: str) -> str | None:
        """The hash of the picture that a set's backdrop was made from."""
        hash: Any = self._redis.hget(keys.backdrop(components), "picture")
        return None if hash is None else str(hash.decode())

    def backdrop(self, components: str) -> bytes:
        jpeg: Any = self._redis.hget(keys.backdrop(components), "jpeg")
        return bytes(jpeg)
