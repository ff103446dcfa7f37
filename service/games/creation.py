"""How many games a player may create, and each of them once."""

from contextlib import suppress
from typing import Any

from service.errors import NotFound, TooMany
from service.games.repository import GameRepository
from service.games.setup import GameSetup, new_id
from service.limits import quotas
from service.log_writer import after_append
from service.responses import Seated
from service.settings import Settings
from service.store import Store
from service.store.logs import HeadMoved


class GameCreation:
    def __init__(
        self, store: Store, settings: Settings, repository: GameRepository, setup: GameSetup
    ) -> None:
        self._store = store
        self._repository = repository
        self._setup = setup
        self._quota = quotas.games_a_day(settings.games_a_day)

    def create(self, player: str, key: str | None, **terms: Any) -> Seated:
        """The same key gives the same game."""
        id, counts = key[:16] if key else new_id(), self._store.counts
        if key and self._store.logs.head(id):
            return self._setup.created(id, player)
        named = map(self._store.players.named, filter(None, terms["seats"].values()))
        guests = {name: self._settled(player, name) for name in named if name and name != player}
        try:
            with self._quota.reserved(counts, player):
                game = self._setup.create(player, id=id, **terms)
        except HeadMoved:  # A twin of this request was quicker.
            return self._setup.created(id, player)
        with after_append():
            for guest, settled in guests.items():
                counts.note("seats", f"{player}:{guest}", quotas.YEAR, id, instead_of=settled)
        return game

    def _settled(self, player: str, guest: str) -> list[str]:
        """Those of the player's games that no longer wait for this guest, if room is needed."""
        kept = self._store.counts.noted("seats", f"{player}:{guest}")
        if len(kept) < quotas.MAX_SEATS_KEPT:
            return []
        settled = [id for id in kept if not self._waits(id, guest)]
        if len(kept) - len(settled) >= quotas.MAX_SEATS_KEPT:
            message = f"{guest} has yet to join {quotas.MAX_SEATS_KEPT} of your games."
            raise TooMany("too-many-games", message)
        return settled

    def _waits(self, id: str, guest: str) -> bool:
        with suppress(NotFound), self._repository.open(id) as game:
            return game.table.status == "open" and guest not in game.table.joined
        return False
