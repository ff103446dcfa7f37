"""A seat that cancels, resigns or loses on time. A game under way goes on while two are left."""

from collections.abc import Collection
from typing import Any

from engine.table.core.facts import Left
from engine.table.core.state import Table
from engine.table.core.types import Refusal, Side
from engine.table.game import Game
from engine.table.title.play import Play


def check_cancel(table: Table, player: str) -> None:
    if table.side_of(player) is None and player != table.created.by:
        message = "Only a game's creator, or a player who has a seat in it, can cancel it."
        raise Refusal("seats", message, "not-seated")
    if table.result:
        raise Refusal("seats", "The game is over already.", "game-over")
    if table.started:
        what = "Play" if table.begun else "The bidding"
        raise Refusal(
            "seats", f"{what} has begun, so the game cannot be cancelled. You can resign."
        )
    if table.created.tournament:
        raise Refusal("seats", "A tournament's game cannot be cancelled. You can withdraw from it.")


def leave(
    play: Play[Any], game: Game[Any], sides: Collection[Side], reason: str, rule: str
) -> None:
    table = game.table
    staying = [side for side in table.others(None) if side not in sides]
    if not table.started:
        # Anyone can keep a seat for anyone, but only an entrant has agreed to play.
        winners = (side for side in staying if table.created.tournament and side in table.players)
        play.end(next(winners, None), "no-show", rule)
    elif len(staying) < 2:
        play.end(next(iter(staying), None), reason, rule)
    else:
        play.final = True
        for side in sides:
            play.emit(Left(side, reason))
            game.title.vacate(play, side)
        play.settle(game.title.proceed)
