"""Who is shown a set's backdrop, which is the publisher's work."""

from typing import Any

from engine.table.game import PUBLIC, Game, Reader
from service.store import Store


def shows_backdrop(store: Store, game: Game[Any], reader: Reader) -> bool:
    """A digest is public, so whoever chose the set must have uploaded its picture themselves."""
    created = game.table.created
    if reader == PUBLIC or (hash := store.pictures.picture_of(created.components)) is None:
        return False
    choosers = [created.by]
    if created.tournament:  # Its director may have changed since.
        first = store.tournaments.read(created.tournament, limit=1)
        choosers += (entry.body["director"] for entry in first if entry.body)
    return any(store.pictures.is_from(hash, name) for name in choosers if name)


def backdrop_for(store: Store, game: Game[Any], reader: Reader) -> bytes | None:
    shown = shows_backdrop(store, game, reader)
    return store.pictures.backdrop(game.table.created.components) if shown else None
