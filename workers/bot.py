"""Play the bot's side."""

from typing import Any

from engine.record.entries import Entry
from engine.table.game import Game
from service.games import bot
from service.store.work import Due
from service.wiring import KeylessService
from workers import context


def move(_: KeylessService, due: Due) -> None:
    service = context.service()
    writer = service.writer

    def play(game: Game[Any]) -> list[Entry]:
        """Returns the new entries, if they need a share."""
        writer.call_time(game)
        follows, umpire = game.table.hash, writer.umpire(game)
        if entries := bot.play(umpire):
            writer.append(game, follows, entries, dice=umpire.new_dice)
        return entries if game.table.witnessing.owed else []

    if entries := writer.update(due.game, play):
        service.shares.collect(due.game, entries)
