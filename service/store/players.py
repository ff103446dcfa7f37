"""Players' names and public keys, and the hashes of their tokens and invitation codes."""

from hashlib import sha256
from typing import Any
from unicodedata import normalize

from redis import Redis

from service.store import keys

_REGISTER = """
if KEYS[4] and redis.call('EXISTS', KEYS[4]) == 0 then return -1 end
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 0 then return 0 end
if KEYS[4] then redis.call('DEL', KEYS[4]) end
redis.call('HSET', KEYS[2], ARGV[3], ARGV[2])
redis.call('HSET', KEYS[3], ARGV[2], ARGV[3])
return 1
"""
# While a token is being replaced, its player has several, with spaces between their hashes.
_ADD_TOKEN = """
if redis.call('HSETNX', KEYS[1], ARGV[2], ARGV[1]) == 0 then return end
redis.call('HSET', KEYS[2], ARGV[1], redis.call('HGET', KEYS[2], ARGV[1]) .. ' ' .. ARGV[2])
"""
_KEEP_ONLY = """
if redis.call('HEXISTS', KEYS[1], ARGV[2]) == 0 then return end
for hash in string.gmatch(redis.call('HGET', KEYS[2], ARGV[1]), '%x+') do
  if hash ~= ARGV[2] then redis.call('HDEL', KEYS[1], hash) end
end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
"""


class NotAdmitted(Exception):
    """The code is unknown, used or expired."""


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._register = redis.register_script(_REGISTER)
        self._add_token = redis.register_script(_ADD_TOKEN)
        self._keep_only = redis.register_script(_KEEP_ONLY)

    def add(self, name: str, token: str, code: str | None = None) -> bool:
        """False if the name is taken. Otherwise the code, if there is one, is used up."""
        names = [keys.PLAYERS, keys.TOKENS, keys.TOKEN_OF]
        names += [] if code is None else [keys.admission(_hashed(code))]
        if (added := self._register(names, [_folded(name), name, _hashed(token)])) == -1:
            raise NotAdmitted
        return bool(added)

    def admit(self, code: str, seconds: int, tournament: str = "") -> None:
        self._redis.set(keys.admission(_hashed(code)), tournament, ex=seconds)

    def admitted_by(self, code: str) -> str | None:
        """The tournament whose roster gave this code, if one did."""
        tournament: Any = self._redis.get(keys.admission(_hashed(code)))
        return str(tournament, "utf-8") if tournament else None

    def add_token(self, name: str, token: str) -> None:
        self._add_token([keys.TOKENS, keys.TOKEN_OF], [name, _hashed(token)])

    def revoke_all_but(self, name: str, token: str) -> None:
        self._keep_only([keys.TOKENS, keys.TOKEN_OF], [name, _hashed(token)])

    def named(self, name: str) -> str | None:
        """The name as its player registered it."""
        return self._look_up(keys.PLAYERS, _folded(name))

    def holding(self, token: str) -> str | None:
        return self._look_up(keys.TOKENS, _hashed(token))

    def publish_key(self, name: str, key: str) -> None:
        self._redis.hset(keys.PUBLIC_KEYS, name, key)

    def key_of(self, name: str) -> str | None:
        return self._look_up(keys.PUBLIC_KEYS, name)

    def _look_up(self, key: str, field: str) -> str | None:
        name: Any = self._redis.hget(key, field)
        return None if name is None else str(name, "utf-8")


def _folded(name: str) -> str:
    # Normalised twice, since folding the case can undo a normal form.
    return normalize("NFKC", normalize("NFKC", name).casefold())


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()
