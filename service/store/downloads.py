"""Files that may be too large for one value, kept in pieces."""

from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple
from uuid import uuid4

from redis import Redis

from service.store import keys

_PIECE = 1024 * 1024
#: How long the pieces of a file that is half written, or replaced, are kept.
_GRACE = 3600
# Returns the pointer to whichever of the two files is no longer wanted.
_POINT = """
local old = redis.call('GET', KEYS[1])
if old and tonumber(string.match(old, '%d+')) > tonumber(ARGV[1]) then return ARGV[2] end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
return old
"""


class Download(NamedTuple):
    #: The last entry that it covers.
    seq: int
    size: int
    pieces: Iterator[bytes]
    #: Differs for each file that is put.
    tag: str


class Downloads:
    def __init__(self, redis: Redis, keep_seconds: int) -> None:
        self._redis = redis
        self._keep_seconds = keep_seconds
        self._point = redis.register_script(_POINT)

    def put(self, id: str, name: str, seq: int, file: BinaryIO) -> None:
        """Unless a later one is there. Whoever is reading the one that it replaces can finish."""
        key, size = keys.derived("pieces", id, uuid4().hex), 0
        while piece := file.read(_PIECE):
            size += len(piece)
            with self._redis.pipeline() as transaction:
                transaction.rpush(key, piece)
                transaction.expire(key, _GRACE)
                transaction.execute()
        self._redis.expire(key, self._keep_seconds + _GRACE)
        pointer = keys.derived("download", id, name)
        old: Any = self._point([pointer], [seq, f"{seq} {size} {key}", self._keep_seconds])
        if old:
            self._redis.expire(old.split()[2], _GRACE)

    def get(self, id: str, name: str) -> Download | None:
        pointer: Any = self._redis.get(keys.derived("download", id, name))
        if pointer is None:
            return None
        seq, size, key = pointer.decode().split()
        pieces: Any = (self._redis.lindex(key, n) for n in range(-(-int(size) // _PIECE)))
        return Download(int(seq), int(size), pieces, key.rpartition(":")[2])
