"""Whether a Redis can be trusted with games."""

import logging
from collections.abc import Iterator
from typing import Any

from redis import Redis, ResponseError

from service.errors import CannotHost


def check_redis(redis: Redis) -> None:
    """Refuse one that loses games in normal running, and warn of one that does in a crash."""
    try:
        info: Any = redis.info()
    except ResponseError as error:
        raise CannotHost("Redis refuses INFO, which hexlog needs. Allow it in the ACL.") from error
    version, policy = str(info["redis_version"]), info.get("maxmemory_policy")
    if int(version.partition(".")[0]) < 7:
        raise CannotHost(f"hexlog needs Redis 7 or later, and this one is {version}.")
    if policy != "noeviction":
        raise CannotHost(
            f"Redis can evict keys (its maxmemory-policy is {policy}), which would lose games. "
            "Set maxmemory-policy to noeviction."
        )
    for doubt in _doubts(redis, info):
        logging.getLogger(__name__).warning(doubt)


def _doubts(redis: Redis, info: dict[str, Any]) -> Iterator[str]:
    if not info.get("aof_enabled"):
        yield (
            "Redis does not persist moves as they are made: a restart can lose them. "
            "Set appendonly to yes and appendfsync to always."
        )
        return
    for name, safe in ("appendfsync", "always"), ("no-appendfsync-on-rewrite", "no"):
        try:
            settings: Any = redis.config_get(name)
        except ResponseError:
            yield "Redis refuses CONFIG GET, so see for yourself that its appendfsync is always."
            return
        if (value := settings.get(name)) != safe:
            yield f"Redis has {name} {value}: a crash can lose stored moves. Set it to {safe}."
