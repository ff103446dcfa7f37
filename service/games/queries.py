"""Read games, each caller through their own view."""

from random import Random
from typing import Any

import msgspec
from msgspec.structs import asdict

from engine.record.file import write_record
from engine.table.core.types import Side
from engine.table.game import EVERYTHING, Game, Reader
from engine.table.live.actions import (
    Actions,
    StandingSheet,
    actions_in_words,
    bot_player,
    standing_sheet,
)
from engine.table.live.asking import ask
from engine.table.narration.moves import StandingMoves, standing_moves
from engine.table.narration.narrator import Narrator, outcome
from engine.table.narration.undone import undone
from engine.table.order_text import write_order
from engine.table.title.enquiries import Overlay, Reply
from engine.table.title.presentation import listed
from engine.table.verify.trust import host_can
from reports.spectating import Scene, Story, scene, spans, steps
from reports.svg import board_svg, map_svg
from service.errors import Forbidden, Invalid, NotFound, Unavailable
from service.games.access import admit, check_invitation, free_seats, invitation
from service.games.backdrops import backdrop_for
from service.games.bot import BOT
from service.games.repository import GameRepository
from service.responses import Card, Deliveries, Events, GameView, Invited, Suggestion
from service.store import Store


class GameQueries:
    def __init__(self, store: Store, repository: GameRepository) -> None:
        self._store = store
        self._repository = repository

    def game(self, id: str, player: str | None, at: int | None = None) -> GameView:
        with self._repository.open(id) as game:
            return self.show(game, player, at)

    def show(self, game: Game[Any], player: str | None, at: int | None = None) -> GameView:
        then, position = self._moment(game, admit(game, player), at)
        return GameView(
            **asdict(Card.of(then)),
            # A copy, since the game may be played on before this is sent.
            state={} if game.broken else msgspec.to_builtins(game.title.summary(position)),
            invitations=self._invitations(game, player),
            trust=host_can(game.table.created.signed, game.table.witnessing.witness),
        )

    def invited(self, id: str, side: Side, invitation: str) -> Invited:
        with self._repository.open(id) as game:
            table, logs = game.table, self._store.logs
            check_invitation(invitation, logs.dice(id)[0], side)
            if side not in free_seats(table):
                raise Forbidden("seat-taken", "That seat is taken: an invitation serves once.")
            return Invited(
                **asdict(Card.of(game)),
                trust=host_can(table.created.signed, table.witnessing.witness),
                created=logs.read(id, limit=1)[0],
                receipt=logs.receipt(id, 1),
            )

    def map(self, id: str, player: str | None, at: int | None = None) -> bytes:
        with self._repository.open(id) as game:
            backdrop = backdrop_for(self._store, game, reader := admit(game, player))
            return map_svg(game.title, self._moment(game, reader, at)[1], backdrop)

    def actions(self, id: str, player: str | None, unit: str | None = None) -> Actions:
        with self._repository.open(id) as game:
            return actions_in_words(game, admit(game, player), unit)

    def standing_orders(self, id: str, player: str) -> StandingSheet:
        with self._repository.open(id) as game:
            side = admit(game, player)
            _check_whole(game.broken)
            if side not in game.table.sides or game.table.unsettled:
                raise Forbidden("not-seated", "Only a player who has a side has standing orders.")
            return standing_sheet(game, side)

    def ask(self, id: str, player: str | None, question: str) -> Reply:
        with self._repository.open(id) as game:
            reader = admit(game, player)
            _check_whole(game.broken)
            return ask(game, reader, question)

    def events(self, id: str, player: str | None, after: int, limit: int | None) -> Events:
        with self._repository.open(id) as game:
            reader, seq = admit(game, player), game.table.seq
            count = min(seq - after, limit or seq)
            entries = self._store.logs.read(id, after, count) if count > 0 else []
            return Events(seq, game.readable(entries, reader))

    def deliveries(self, id: str, player: str) -> Deliveries:
        with self._repository.open(id) as game:
            judge = admit(game, player) == EVERYTHING
        return Deliveries([d for d in self._store.deliveries.of(id) if judge or d.player == player])

    def record(self, id: str, player: str | None, attachments: bool = True) -> bytes:
        with self._repository.open(id) as game:
            return write_record(self._repository.record(game, admit(game, player), attachments))

    def story(self, id: str, player: str | None, after: int) -> Story:
        with self._repository.open(id) as game:
            record = self._repository.record(game, admit(game, player))
            _check_whole(game.broken)
        narrator = Narrator(self._repository.titles, record, after=after)
        return Story(len(record.entries), steps(narrator), spans(undone(record.entries)))

    def moves(self, id: str, player: str | None) -> StandingMoves:
        with self._repository.open(id) as game:
            reader = admit(game, player)
            _check_whole(game.broken)
            return standing_moves(game, reader)

    def scene(self, id: str, player: str | None, at: int | None) -> Scene:
        with self._repository.open(id) as game:
            reader = admit(game, player)
            _check_whole(game.broken)
            then, position = self._moment(game, reader, at)
            return scene(game.title, position, then.table.seq, outcome(then, position))

    def overlay(
        self, id: str, player: str | None, name: str, at: int | None, unit: str | None
    ) -> Overlay:
        with self._repository.open(id) as game:
            reader = admit(game, player)
            _check_whole(game.broken)
            offered = game.title.enquiries.overlays if game.title.enquiries else {}
            if name not in offered:
                message = f"This title's overlays are: {listed(offered)}."
                raise NotFound("unknown-overlay", message)
            return offered[name](self._moment(game, reader, at)[1], unit)

    def board(self, id: str, player: str | None) -> bytes:
        with self._repository.open(id) as game:
            backdrop = backdrop_for(self._store, game, admit(game, player))
            _check_whole(game.broken)
            return board_svg(game.title, game.board, backdrop)

    def suggestion(self, id: str, player: str) -> Suggestion:
        with self._repository.open(id) as game:
            side = admit(game, player)
            if game.table.side_of(BOT) is None:
                raise Forbidden("no-advice", "The bot advises only in a game against itself.")
            if game.table.unseeded or side not in game.waiting_for:
                raise NotFound("no-decision", "The game is not waiting for you.")
            command = bot_player(game, side, Random())
            return Suggestion(game.table.seq, command, write_order(game.title, command))

    def _moment(self, game: Game[Any], reader: Reader, at: int | None) -> tuple[Game[Any], Any]:
        """The game after entry `at`, and its position as the reader may know it today."""
        if at is None:
            return game, game.positions[reader]
        if at > game.table.seq:
            raise Invalid("no-such-entry", f"The log ends at entry {game.table.seq}.")
        entries = game.entries()[:at]
        past = self._repository.fold(game.readable(entries, reader), readers=[])
        # The clocks are no secret, though a sealed command's time goes into them.
        whole = self._repository.without_rules(entries).table
        past.table.times, past.table.at = whole.times, whole.at
        return past, past.state

    def _invitations(self, game: Game[Any], player: str | None) -> dict[Side, str]:
        created, free = game.table.created, free_seats(game.table)
        if not free or player is None or player != created.by:
            return {}
        dice = self._store.logs.dice(created.game)[0]
        return {side: invitation(dice, side) for side in free}


def _check_whole(broken: bool) -> None:
    if broken:
        message = "This game's rules have failed to run. It can still be resigned or awarded."
        raise Unavailable("rules-failed", message)
