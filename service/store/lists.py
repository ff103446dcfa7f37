"""Lists of games or of tournaments, newest first. Each append brings them up to date."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct
from redis import Redis

from service.store import keys

#: A key, and a member or a field of it.
Place = tuple[str, bytes]


class Listing(Struct, kw_only=True):
    """How one game appears in the lists."""

    game: str
    created_at: str
    #: What a list shows of it.
    card: bytes
    public: bool
    members: Collection[str]
    awaited: Collection[str]
    #: Those who were members once.
    dropped: Collection[str] = ()

    @property
    def place(self) -> str:
        """Sorts by age, and doubles as the cursor of a page."""
        return f"{self.created_at}_{self.game}"

    def lists(self, space: str) -> tuple[list[str], list[str]]:
        """The lists that the game is on, and those that it may have to leave."""
        on = [keys.own(player, space) for player in self.members]
        on += (keys.inbox(player, space) for player in self.awaited)
        off = [keys.inbox(each, space) for each in self.members if each not in self.awaited]
        off += (key(each, space) for each in self.dropped for key in (keys.own, keys.inbox))
        return [*on, keys.public(space)] if self.public else on, off


class Page(Struct):
    cards: list[bytes]
    next: str | None


class Lists:
    def __init__(self, redis: Redis, space: str) -> None:
        self._redis = redis
        self.space = space

    def inbox(self, player: str, cursor: str | None, limit: int) -> Page:
        return self._page([keys.inbox(player, self.space)], cursor, limit)

    def own(self, player: str, cursor: str | None, limit: int) -> Page:
        return self._page([keys.own(player, self.space)], cursor, limit)

    def readable(self, player: str | None, cursor: str | None, limit: int) -> Page:
        own = [] if player is None else [keys.own(player, self.space)]
        return self._page([keys.public(self.space), *own], cursor, limit)

    def places(self) -> dict[str, list[Place]]:
        """Where each game stands now. A key of the wrong type is deleted, being of no use."""
        found: dict[str, list[Place]] = defaultdict(list)
        cards, names = keys.cards(self.space), keys.lists(self.space)
        lists: Any = self._redis.scan_iter(f"{names}*", count=5000)
        for key in {cards, *(each.decode() for each in lists)} - {keys.CHANGES}:
            if self._redis.type(key) not in (b"none", b"hash" if key == cards else b"zset"):
                self._redis.unlink(key)
            redis = self._redis
            members: Any = redis.hkeys(key) if key == cards else redis.zrange(key, 0, -1)
            for member in members:
                found[member.decode(errors="replace").rpartition("_")[2]].append((key, member))
        return found

    def remove(self, places: Iterable[Place]) -> None:
        for key, member in places:
            (self._redis.hdel if key == keys.cards(self.space) else self._redis.zrem)(key, member)

    def cards(self, games: list[str]) -> list[bytes | None]:
        """While the lists are rebuilt, some may be missing."""
        found: Any = self._redis.hmget(keys.cards(self.space), games) if games else []
        return list(found)

    def _page(self, lists: list[str], cursor: str | None, limit: int) -> Page:
        start = "+" if cursor is None else f"({cursor}"
        found: set[str] = set()
        for key in lists:
            members: Any = self._redis.zrevrangebylex(key, start, "-", 0, limit + 1)
            found.update(member.decode() for member in members)
        places = sorted(found, reverse=True)[:limit]
        games = [place.partition("_")[2] for place in places]
        cards: Any = self.cards(games)
        return Page(cards, places[-1] if len(found) > limit else None)
