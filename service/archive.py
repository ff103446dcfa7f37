"""Read games, each caller through their own view."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from engine.record.file import write_record
from engine.table.actions import Actions, actions_in_words
from engine.table.game import EVERYTHING, Game, Reader
from engine.table.terms import Side
from reports.svg import map_svg
from service.access import admit, free_seats, invitation
from service.errors import Invalid
from service.shelf import Shelf
from service.store import Store
from service.views import Card, Deliveries, Events, GameView


class Archive:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store = store
        self._shelf = shelf

    def game(self, id: str, player: str | None, at: int | None = None) -> GameView:
        with self._shelf.borrow(id) as game:
            return self.show(game, player, at)

    def show(self, game: Game[Any], player: str | None, at: int | None = None) -> GameView:
        then, position = self.moment(game, admit(game, player), at)
        return GameView(
            **asdict(Card.of(then)),
            # A copy, since the game may be played on before this is sent.
            state={} if game.broken else msgspec.to_builtins(game.title.summary(position)),
            invitations=self._invitations(game, player),
        )

    def map(self, id: str, player: str | None, at: int | None = None) -> bytes:
        with self._shelf.borrow(id) as game:
            return map_svg(game.title, self.moment(game, admit(game, player), at)[1])

    def actions(self, id: str, player: str | None, unit: str | None = None) -> Actions:
        with self._shelf.borrow(id) as game:
            return actions_in_words(game, admit(game, player), unit)

    def events(self, id: str, player: str | None, after: int, limit: int | None) -> Events:
        with self._shelf.borrow(id) as game:
            reader, seq = admit(game, player), game.table.seq
            count = min(seq - after, limit or seq)
            entries = self._store.logs.read(id, after, count) if count > 0 else []
            return Events(seq, game.readable(entries, reader))

    def deliveries(self, id: str, player: str) -> Deliveries:
        with self._shelf.borrow(id) as game:
            judge = admit(game, player) == EVERYTHING
        return Deliveries([d for d in self._store.deliveries.of(id) if judge or d.player == player])

    def record(self, id: str, player: str | None) -> bytes:
        with self._shelf.borrow(id) as game:
            return write_record(self._shelf.record(game, admit(game, player)))

    def moment(self, game: Game[Any], reader: Reader, at: int | None) -> tuple[Game[Any], Any]:
        """The game after entry `at`, and its position as the reader may know it today."""
        if at is None:
            return game, game.positions[reader]
        if at > game.table.seq:
            raise Invalid("no-such-entry", f"The log ends at entry {game.table.seq}.")
        past = self._shelf.fold(game.readable(game.entries()[:at], reader), readers=[])
        return past, past.state

    def _invitations(self, game: Game[Any], player: str | None) -> dict[Side, str]:
        created, free = game.table.created, free_seats(game.table)
        if not free or player is None or player != created.by:
            return {}
        dice = self._store.logs.dice(created.game)[0]
        return {side: invitation(dice, side) for side in free}
