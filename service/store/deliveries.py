"""Every attempt to deliver a notice, kept for the judge."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from redis import Redis

from service.store import keys


class Delivery(Struct, kw_only=True):
    """It names no address, since the judge and the player both read it."""

    #: The same for every attempt at one notice.
    notice: str
    kind: str
    player: str
    #: The last entry that the notice tells of.
    seq: int
    at: str
    #: None if the player has given no address of any kind.
    channel: Literal["mail", "webhook"] | None
    delivered: bool
    detail: str
    #: The SMTP or HTTP code of a refusal.
    code: int | None = None
    #: Refused for good, and so not tried again.
    permanent: bool = False


class Deliveries:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, game: str, delivery: Delivery) -> None:
        self._redis.rpush(keys.deliveries(game), msgspec.json.encode(delivery))

    def of(self, game: str) -> list[Delivery]:
        stored: Any = self._redis.lrange(keys.deliveries(game), 0, -1)
        return [msgspec.json.decode(each, type=Delivery) for each in stored]
