"""Who may read a game, and who may take a free seat."""

import hmac
from typing import Any

from engine.record.dice import DiceSecret
from engine.table.core.state import Table
from engine.table.core.types import Side
from engine.table.game import Game, Reader
from service.errors import Forbidden, Unidentified


def admit(game: Game[Any], player: str | None) -> Reader:
    """The view that a caller gets, if they get any."""
    if game.table.created.public or player in game.table.members:
        return game.reader(player)
    if player is None:
        raise Unidentified("no-token", "This game is private. Sign in to see it.")
    raise Forbidden("private-game", "Only this game's players and its judge may read it.")


def free_seats(table: Table) -> list[Side]:
    return [side for side in table.sides if side not in table.created.seats | table.players]


def invitation(dice: DiceSecret, side: Side) -> str:
    """Derived from the game's first dice secret, so there is nothing to store. It works once,
    because the seat fills; the secret is published only after every seat has."""
    return hmac.digest(dice.secret, f"invitation {side}".encode(), "sha256")[:16].hex()


def check_invitation(offered: str | None, dice: DiceSecret, side: Side) -> None:
    if not hmac.compare_digest((offered or "").encode(), invitation(dice, side).encode()):
        message = "That seat is not kept for you, and you gave no invitation to it."
        raise Forbidden("not-invited", message)
