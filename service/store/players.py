"""Players' names, and the hashes of their tokens."""

from hashlib import sha256
from typing import Any
from unicodedata import normalize

from redis import Redis

from service.store import keys

_REGISTER = """
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 0 then return 0 end
redis.call('HSET', KEYS[2], ARGV[3], ARGV[2])
redis.call('HSET', KEYS[3], ARGV[2], ARGV[3])
return 1
"""
_REPLACE_TOKEN = """
redis.call('HDEL', KEYS[1], redis.call('HGET', KEYS[2], ARGV[1]))
redis.call('HSET', KEYS[1], ARGV[2], ARGV[1])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
"""


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._register = redis.register_script(_REGISTER)
        self._replace_token = redis.register_script(_REPLACE_TOKEN)

    def add(self, name: str, token: str) -> bool:
        """False if the name is taken."""
        arguments = [_folded(name), name, _hashed(token)]
        return bool(self._register([keys.PLAYERS, keys.TOKENS, keys.TOKEN_OF], arguments))

    def replace_token(self, name: str, token: str) -> None:
        self._replace_token([keys.TOKENS, keys.TOKEN_OF], [name, _hashed(token)])

    def named(self, name: str) -> str | None:
        """The name as its player registered it."""
        return self._look_up(keys.PLAYERS, _folded(name))

    def holding(self, token: str) -> str | None:
        return self._look_up(keys.TOKENS, _hashed(token))

    def _look_up(self, key: str, field: str) -> str | None:
        name: Any = self._redis.hget(key, field)
        return None if name is None else str(name, "utf-8")


def _folded(name: str) -> str:
    # Normalised twice, since folding the case can undo a normal form.
    return normalize("NFKC", normalize("NFKC", name).casefold())


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
