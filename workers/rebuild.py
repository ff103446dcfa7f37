"""Rebuild a game's snapshot from its log."""

from typing import Any

from engine.table.game import Game
from service.wiring import KeylessService


def rebuild(service: KeylessService, id: str) -> Game[Any]:
    """Always from the first entry, so that a bad snapshot cannot breed another."""
    game = service.repository.replay(id)
    service.repository.keep_snapshot(game)
    return game
