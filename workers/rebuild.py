"""Rebuild a game's snapshot from its log."""

from typing import Any

from engine.table.game import Game
from service.wiring import Library


def rebuild(library: Library, id: str) -> Game[Any]:
    """Always from the first entry, so that a bad snapshot cannot breed another."""
    game = library.shelf.replay(id)
    library.shelf.keep_snapshot(game)
    return game
