"""A seat that resigns or loses on time. The game goes on while two are left."""

from collections.abc import Collection
from typing import Any

from engine.table.core.facts import Left
from engine.table.core.types import Side
from engine.table.game import Game
from engine.table.title.play import Play


def leave(
    play: Play[Any], game: Game[Any], sides: Collection[Side], reason: str, rule: str
) -> None:
    staying = [side for side in game.table.others(None) if side not in sides]
    if len(staying) < 2:
        play.end(next(iter(staying), None), reason, rule)
        return
    play.final = True
    for side in sides:
        play.emit(Left(side, reason))
        game.title.vacate(play, side)
    play.settle(game.title.proceed)
