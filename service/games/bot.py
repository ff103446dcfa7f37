"""The opponent that a worker plays. It sees only its own side's view."""

import secrets
from random import Random
from typing import Any

from engine.record.entries import Entry
from engine.table.core.commands import AcceptTakeBack
from engine.table.core.types import Command, Side
from engine.table.game import Game
from engine.table.live.actions import bot_player
from engine.table.live.submission import submit
from engine.table.live.umpire import Umpire

#: No player can register this name.
BOT = "@bot"
#: One append holds no more, so that a long turn shows as it goes.
_COMMANDS_AT_ONCE = 40


def awaited(game: Game[Any]) -> bool:
    table = game.table
    side = table.side_of(BOT)
    if table.pending and (table.motion or {}).get("type") not in ("set-witness", "replace-key"):
        return False
    asked = side in table.yet_to_accept or side in table.yet_to_back
    return side is not None and (asked or side in game.waiting_for)


def play(umpire: Umpire) -> list[Entry]:
    """A game against it is for practice, so it agrees to any take-back or ruling."""
    game, rng = umpire.game, Random()
    start = game.table.seq
    for _ in range(_COMMANDS_AT_ONCE):
        if not awaited(game):
            break
        side = game.table.side_of(BOT) or ""
        if side in game.table.unseeded and not game.table.result:
            umpire.join(side, BOT, secrets.token_hex(16))
        else:
            submit(umpire, BOT, game.table.seq, [_command(game, side, rng)])
    return game.entries(start)


def _command(game: Game[Any], side: Side, rng: Random) -> Command:
    table = game.table
    if table.offer and not table.pending and side in table.yet_to_accept:
        return AcceptTakeBack(table.offer.seq)
    if table.motion and side in table.yet_to_back:
        return game.title.read_command(table.motion | {"reasons": "The bot agrees to anything."})
    return bot_player(game, side, rng)
