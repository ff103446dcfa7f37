"""Where players want their notices. None of it is ever in a log."""

from typing import Any

import msgspec
from msgspec import Struct
from redis import Redis

from service.store import keys


class Contact(Struct):
    email: str | None = None
    #: An address that waits to be confirmed, and the code that was mailed to it.
    unconfirmed_email: str | None = None
    code: str | None = None
    webhook: str | None = None
    webhook_secret: str | None = None

    @property
    def reachable(self) -> bool:
        return bool(self.email or self.webhook)


class Contacts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, player: str) -> Contact:
        stored: Any = self._redis.hgetall(keys.contact(player))
        return msgspec.convert({k.decode(): v.decode() for k, v in stored.items()}, Contact)

    def change(self, player: str, **fields: str | None) -> None:
        """None removes a field."""
        with self._redis.pipeline() as changes:
            for name, value in fields.items():
                if value is None:
                    changes.hdel(keys.contact(player), name)
                else:
                    changes.hset(keys.contact(player), name, value)
            changes.execute()
