"""The primary data, key by key, out of a Redis that is in use and into an empty one."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from redis import Redis

from service.store import keys

#: Everything else is primary, so a new kind of key is backed up unless it is named here.
_CACHES = "snapshot:", "report:", "edition:", "audit:", "download:", "pieces:"
_DERIVED = "cards", "list:", "tournament:cards", "tournament:list:", *_CACHES
_PASSING = "uptime", "due", "count:"
ACCOUNTS = keys.PLAYERS, keys.TOKENS, keys.TOKEN_OF
# A script, since a Redis 7.0 that is full refuses even a transaction that only reads.
_READ = """
local reads = {
  string = {'GET'}, list = {'LRANGE', 0, -1}, hash = {'HGETALL'}, stream = {'XRANGE', '-', '+'}
}
local found = {}
for n, key in ipairs(KEYS) do
  local read = reads[ARGV[n]]
  found[n] = {redis.call(read[1], key, unpack(read, 2)), redis.call('EXPIRETIME', key)}
end
return found
"""
_TRIES = 10

Kind = Literal["string", "list", "hash", "stream"]


class Dump(Struct, omit_defaults=True):
    key: str
    kind: Kind
    #: Each row is the arguments of one command that writes it.
    rows: list[list[bytes]]
    #: In seconds since 1970.
    expires: int | None = None


class Dumps:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read = redis.register_script(_READ)

    def primary(self) -> list[str]:
        skipped = tuple(f"hexlog:{name}" for name in (*_DERIVED, *_PASSING))
        return [key for key in self._scan("hexlog:*") if not key.startswith(skipped)]

    def derived(self, lists: bool = True) -> list[str]:
        prefixes = tuple(f"hexlog:{name}" for name in (_DERIVED if lists else _CACHES))
        return [key for key in self._scan("hexlog:*") if key.startswith(prefixes)]

    def read(self) -> Iterator[Dump]:
        """Whatever a log names is read after it, and a game's keys at one moment."""
        tournaments, games = self._tournaments_and_games()
        yield from tournaments
        for id in (key.removeprefix(keys.log("")) for key in games):
            own: dict[str, Kind] = {keys.log(id): "stream", keys.dice(id): "list"}
            yield from self._together(own | {keys.answers(id): "hash"})
        done = keys.log(""), keys.log("", keys.TOURNAMENTS), keys.dice(""), keys.answers("")
        for key in self.primary():
            if not key.startswith(done) and key not in ACCOUNTS:
                kind: Any = self._redis.type(key)
                yield from self._together({key: kind.decode()}) if kind != b"none" else ()
        yield from self._together(dict.fromkeys(ACCOUNTS, "hash"))

    def write(self, dump: Dump) -> None:
        command = {"string": "SET", "list": "RPUSH", "hash": "HSET", "stream": "XADD"}[dump.kind]
        with self._redis.pipeline() as transaction:
            for row in dump.rows:
                transaction.execute_command(command, dump.key, *row)  # type: ignore[no-untyped-call]
            if dump.expires:
                transaction.expireat(dump.key, dump.expires)
            transaction.execute()

    def delete(self, names: Sequence[str]) -> None:
        for start in range(0, len(names), 500):
            self._redis.unlink(*names[start : start + 500])

    def _tournaments_and_games(self) -> tuple[list[Dump], list[str]]:
        """With no game created meanwhile, lest its round be missing."""
        games = self._scan(keys.log("*"))
        for _ in range(_TRIES):
            logs = self._scan(keys.log("*", keys.TOURNAMENTS))
            tournaments = [dump for key in logs for dump in self._tournament(key)]
            before, games = games, self._scan(keys.log("*"))
            if before == games:
                break
        return tournaments, games

    def _tournament(self, log: str) -> Iterator[Dump]:
        id = log.removeprefix(keys.log("", keys.TOURNAMENTS))
        return self._together({log: "stream", keys.answers(id): "hash"})

    def _together(self, kinds: dict[str, Kind]) -> Iterator[Dump]:
        found = self._read(list(kinds), list(kinds.values()))
        for (key, kind), (value, expires) in zip(kinds.items(), found, strict=True):
            # A missing key reads as None or as an empty collection. An empty string is a value.
            if value or value == b"":
                yield Dump(key, kind, _rows(kind, value), expires if expires > 0 else None)

    def _scan(self, pattern: str) -> list[str]:
        found: Any = self._redis.scan_iter(pattern, count=5000)
        return sorted({key.decode() for key in found})


def _rows(kind: Kind, value: Any) -> list[list[bytes]]:
    if kind == "stream":
        return [[id, *fields] for id, fields in value]
    if kind == "hash":
        return [value[n : n + 2] for n in range(0, len(value), 2)]
    return [[each] for each in value] if kind == "list" else [[value]]
