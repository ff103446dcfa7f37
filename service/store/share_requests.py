"""What a witness remembers: each game's last request, and a digest of those before it."""

from typing import Any, Literal

import msgspec
from redis import Redis

from engine.record.canon import digest
from engine.record.shares import ShareRequest
from service.store import keys

#: How many of a game's shares can be asked for again, as a host does after a restore.
REMEMBERED = 1000
# Lua's numbers are exact below 2^53, which is all that a request can hold.
_ADD = """
local games, given = unpack(KEYS)
local game, n, request, slot, terms, most = unpack(ARGV)
if redis.call('HGET', given, slot) == terms then return 'given' end
if tonumber(n) <= tonumber(redis.call('HGET', given, 'n') or 0) then return 'taken' end
if redis.call('HEXISTS', games, game) == 0 and redis.call('HLEN', games) >= tonumber(most) then
  return 'full'
end
redis.call('HSET', games, game, 1)
redis.call('HSET', given, 'n', n, 'last', request, slot, terms)
return 'given'
"""


class ShareRequests:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._add = redis.register_script(_ADD)

    def add(self, request: ShareRequest, most_games: int) -> Literal["given", "taken", "full"]:
        host, game, n = request.key, request.game, request.n
        stored, terms = msgspec.json.encode(request), digest([n, request.hash])[:24]
        outcome: Any = self._add(
            [keys.witnessed(host), keys.shares(host, game)],
            [game, n, stored, n % REMEMBERED, terms, most_games],
        ).decode()
        return outcome  # type: ignore[no-any-return]

    def last(self, host: str, game: str) -> ShareRequest | None:
        stored: Any = self._redis.hget(keys.shares(host, game), "last")
        return msgspec.json.decode(stored, type=ShareRequest) if stored else None
