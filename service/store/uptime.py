"""When the service took no orders, so that no clock is charged for it."""

from typing import Any

from redis import Redis

from service.store import keys

BEAT_SECONDS = 1
#: A longer time with no beat is an outage.
SILENCE_SECONDS = 4
_MOST_OUTAGES = 10_000
# A Redis that is full, or a replica, refuses this as it refuses a move.
_BEAT = """
local now, silence, most = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local last = tonumber(redis.call('HGET', KEYS[1], 'beat') or now - 1)
if now <= last then return end
redis.call('HSET', KEYS[1], 'beat', now)
if now - last > silence then
  redis.call('ZADD', KEYS[2], now, last)
  redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -most - 1)
end
"""


class Uptime:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._beat = redis.register_script(_BEAT)

    def beat(self, now: int) -> None:
        self._beat([keys.UPTIME, keys.OUTAGES], [now, SILENCE_SECONDS, _MOST_OUTAGES])

    def outages(self, since: int, now: int) -> list[tuple[int, int]]:
        """The start and end of each that ended after `since`. The last may still be going on."""
        with self._redis.pipeline() as reading:
            reading.zrangebyscore(keys.OUTAGES, f"({since}", "+inf", withscores=True)
            reading.hget(keys.UPTIME, "beat")
            past, last = reading.execute()
        found = [(int(start), int(end)) for start, end in past]
        return [*found, (int(last), now)] if _silent(last, now) else found

    def down(self, now: int) -> bool:
        return _silent(self._redis.hget(keys.UPTIME, "beat"), now)


def _silent(last: Any, now: int) -> bool:
    return last is not None and now - int(last) > SILENCE_SECONDS
