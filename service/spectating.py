"""A stored game in words and shapes, each caller through their own view."""

from random import Random

from engine.table.actions import bot_player
from engine.table.chronicle import Chronicle, outcome
from engine.table.game import cancelled
from engine.table.orders.text import write_order
from reports.spectacle import Scene, Story, scene, spans, steps
from reports.svg import board_svg
from service.access import admit
from service.archive import Archive
from service.bot import BOT
from service.errors import Forbidden, NotFound, Unavailable
from service.shelf import Shelf
from service.views import Suggestion


class Spectating:
    def __init__(self, shelf: Shelf, archive: Archive) -> None:
        self._shelf = shelf
        self._archive = archive

    def story(self, id: str, player: str | None, after: int) -> Story:
        with self._shelf.borrow(id) as game:
            record = self._shelf.record(game, admit(game, player))
            _check_whole(game.broken)
        chronicle = Chronicle(self._shelf.titles, record, after=after)
        return Story(len(record.entries), steps(chronicle), spans(cancelled(record.entries)))

    def scene(self, id: str, player: str | None, at: int | None) -> Scene:
        with self._shelf.borrow(id) as game:
            reader = admit(game, player)
            _check_whole(game.broken)
            then, position = self._archive.moment(game, reader, at)
            return scene(game.title, position, then.table.seq, outcome(then, position))

    def board(self, id: str, player: str | None) -> bytes:
        with self._shelf.borrow(id) as game:
            admit(game, player)
            _check_whole(game.broken)
            return board_svg(game.title, game.board)

    def suggestion(self, id: str, player: str) -> Suggestion:
        with self._shelf.borrow(id) as game:
            side = admit(game, player)
            if game.table.side_of(BOT) is None:
                raise Forbidden("no-advice", "The bot advises only in a game against itself.")
            if game.table.unseeded or all(each.side != side for each in game.decisions):
                raise NotFound("no-decision", "The game is not waiting for you.")
            command = bot_player(game, side, Random())
            return Suggestion(game.table.seq, command, write_order(game.title, command))


def _check_whole(broken: bool) -> None:
    if broken:
        message = "This game's rules have failed to run. It can still be resigned or awarded."
        raise Unavailable("rules-failed", message)
