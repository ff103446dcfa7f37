"""What no tournament's log may hold: the code of each invitation, and where it was sent."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from redis import Redis

from service.store import keys


class InvitationCode(Struct):
    code: str
    email: str | None


class Invitations:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def put(self, tournament: str, codes: Mapping[str, InvitationCode]) -> None:
        """Before the log names them. One that it never names is never used."""
        values: Any = {id: msgspec.json.encode(each) for id, each in codes.items()}
        self._redis.hset(keys.invitations(tournament), mapping=values)

    def of(self, tournament: str) -> dict[str, InvitationCode]:
        stored: Any = self._redis.hgetall(keys.invitations(tournament))
        return {
            id.decode(): msgspec.json.decode(each, type=InvitationCode)
            for id, each in stored.items()
        }
