"""Where players want their notices. None of it is ever in a log."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from redis import Redis
from redis.client import Pipeline

from service.store import keys

Mailing = Literal["queued", "sent", "retrying", "failed"]


class Contact(Struct):
    email: str | None = None
    #: An address that waits to be confirmed, and the code for it.
    unconfirmed_email: str | None = None
    code: str | None = None
    #: How the mail with that code has fared, how often it was tried, and why it last failed.
    mailing: Mailing | None = None
    mailing_tries: int = 0
    mailing_failure: str | None = None
    webhook: str | None = None
    webhook_secret: str | None = None
    #: Whether its bodies have `map_svg`.
    webhook_map: bool = True

    @property
    def reachable(self) -> bool:
        return bool(self.email or self.webhook)


class Contacts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def of(self, player: str) -> Contact:
        stored: Any = self._redis.hgetall(keys.contact(player))
        fields = {name.decode(): value.decode() for name, value in stored.items()}
        return msgspec.convert(fields, Contact, strict=False)

    def change(self, player: str, **fields: str | int | None) -> None:
        """None removes a field."""
        with self._redis.pipeline() as changes:
            _write(changes, player, fields)
            changes.execute()

    def change_if(self, player: str, name: str, value: str, **fields: str | int | None) -> None:
        """Only if the named field still has the value: the player may have set another since."""

        def change(changes: Pipeline) -> None:
            stored: Any = changes.hget(keys.contact(player), name)
            if stored == value.encode():
                changes.multi()
                _write(changes, player, fields)

        self._redis.transaction(change, keys.contact(player))


def _write(changes: Pipeline, player: str, fields: dict[str, str | int | None]) -> None:
    for name, value in fields.items():
        if value is None:
            changes.hdel(keys.contact(player), name)
        else:
            changes.hset(keys.contact(player), name, str(value))
