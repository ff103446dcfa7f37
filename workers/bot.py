"""Play the bot's side."""

from typing import Any

from engine.table.game import Game
from service import bot
from service.store.work import Due
from service.wiring import Library
from workers import context


def move(library: Library, due: Due) -> None:
    clerk = context.service().clerk

    def play(game: Game[Any]) -> None:
        clerk.call_time(game)
        follows, umpire = game.table.hash, clerk.umpire(game)
        if entries := bot.play(umpire):
            clerk.file(game, follows, entries, dice=umpire.new_dice)

    clerk.amend(due.game, play)
