"""Lists of games, newest first. Each append brings them up to date."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from redis import Redis

from service.store import keys


class Listing(Struct, kw_only=True):
    """How one game appears in the lists."""

    game: str
    created_at: str
    #: What a list shows of it.
    card: bytes
    public: bool
    members: Collection[str]
    awaited: Collection[str]

    @property
    def place(self) -> str:
        """Sorts by age, and doubles as the cursor of a page."""
        return f"{self.created_at}_{self.game}"

    def lists(self) -> tuple[list[str], list[str]]:
        """The lists that the game is on, and those that it may have to leave."""
        on = [*map(keys.games_of, self.members), *map(keys.inbox, self.awaited)]
        off = [keys.inbox(player) for player in self.members if player not in self.awaited]
        return [*on, keys.PUBLIC_GAMES] if self.public else on, off


class Page(Struct):
    cards: list[bytes]
    next: str | None


class Lists:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def inbox(self, player: str, cursor: str | None, limit: int) -> Page:
        return self._page([keys.inbox(player)], cursor, limit)

    def own(self, player: str, cursor: str | None, limit: int) -> Page:
        return self._page([keys.games_of(player)], cursor, limit)

    def readable(self, player: str | None, cursor: str | None, limit: int) -> Page:
        own = [] if player is None else [keys.games_of(player)]
        return self._page([keys.PUBLIC_GAMES, *own], cursor, limit)

    def _page(self, lists: list[str], cursor: str | None, limit: int) -> Page:
        start = "+" if cursor is None else f"({cursor}"
        found: set[str] = set()
        for key in lists:
            members: Any = self._redis.zrevrangebylex(key, start, "-", 0, limit + 1)
            found.update(member.decode() for member in members)
        places = sorted(found, reverse=True)[:limit]
        games = [place.partition("_")[2] for place in places]
        cards: Any = self._redis.hmget(keys.CARDS, games) if games else []
        return Page(cards, places[-1] if len(found) > limit else None)
