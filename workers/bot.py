"""Play the bot's side."""

from typing import Any

from engine.table.game import Game
from service.games import bot
from service.store.work import Due
from service.wiring import KeylessService
from workers import context


def move(service: KeylessService, due: Due) -> None:
    writer = context.service().writer

    def play(game: Game[Any]) -> None:
        writer.call_time(game)
        follows, umpire = game.table.hash, writer.umpire(game)
        if entries := bot.play(umpire):
            writer.append(game, follows, entries, dice=umpire.new_dice)

    writer.update(due.game, play)
