"""How far each player says that they have read a game's log."""

from typing import Any

from redis import Redis

from service.store import keys


class SeenMarks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, game: str, player: str) -> int:
        seq: Any = self._redis.hget(keys.seen(game), player)
        return int(seq or 0)

    def put(self, game: str, player: str, seq: int) -> None:
        self._redis.hset(keys.seen(game), player, str(seq))
