"""Create games and fill their seats."""

import os
import secrets
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import asdict

from engine.record.canon import digest
from engine.record.dice import CHAIN_LENGTH, SHORT_CHAIN, DiceSecret
from engine.record.entries import Bids, Clock, Entry, Witness
from engine.record.receipts import Receipt
from engine.table.core.types import Side
from engine.table.game import Game
from engine.table.live import umpire
from service.clock import now
from service.errors import Invalid
from service.games import access
from service.games.bot import BOT
from service.games.components import ComponentSets
from service.games.queries import GameQueries
from service.games.repository import GameRepository
from service.games.shares import Shares
from service.games.writer import GameWriter
from service.players.registry import Registry
from service.responses import Games, Registration, Seated
from service.store import Store
from service.witness.asking import Witnesses


def new_id() -> str:
    return secrets.token_hex(8)


class GameSetup:
    def __init__(
        self,
        store: Store,
        component_sets: ComponentSets,
        registry: Registry,
        repository: GameRepository,
        queries: GameQueries,
        writer: GameWriter,
        witnesses: Witnesses,
        shares: Shares,
        key: str,
    ) -> None:
        self._store = store
        self._component_sets = component_sets
        self._registry = registry
        self._repository = repository
        self._queries = queries
        self._writer = writer
        self._witnesses = witnesses
        self._shares = shares
        self._key = key

    def create(
        self,
        player: str,
        *,
        title: str,
        seats: Mapping[Side, str | None],
        scenario: str | None,
        options: Mapping[str, object],
        judge: str | None,
        public: bool,
        clock: Clock | None,
        components: str | None,
        signed: bool = False,
        witness: Witness | str | None = None,
        judge_key: str | None = None,
        bids: Bids | None = None,
        id: str | None = None,
        tournament: str | None = None,
        tournament_name: str | None = None,
        round: int | None = None,
    ) -> Seated:
        """A witness given by its address alone is asked for its key."""
        if signed and BOT in seats.values():
            raise Invalid("bot-cannot-sign", "The host plays the bot, so no signed game seats it.")
        if signed and judge and not judge_key:
            judge_key = self._registry.show(judge).key
        rules = self._component_sets.title(title)
        dice = DiceSecret.new(os.urandom, SHORT_CHAIN if tournament else CHAIN_LENGTH)
        chosen = self._component_sets.for_game(rules, components)
        first = umpire.create(
            rules,
            game=id or new_id(),
            by=player,
            seats={
                side: name if name == BOT else self._registered(name)
                for side, name in seats.items()
            },
            scenario=scenario,
            options=options,
            judge=self._registered(judge),
            public=public,
            components=digest(chosen).hex(),
            key=self._key,
            dice=dice,
            at=now(),
            clock=clock,
            tournament=tournament,
            tournament_name=tournament_name,
            round=round,
            signed=signed,
            judge_key=judge_key,
            bids=bids,
            witness=self._witnesses.find(witness) if isinstance(witness, str) else witness,
        )
        self._store.components.put(chosen)
        game = self._repository.fold([first])
        return self._seated(game, player, self._writer.append(game, None, [first], dice=dice))

    def created(self, id: str, player: str) -> Seated:
        with self._repository.open(id) as game:
            return self._seated(game, player, self._store.logs.receipt(id, 1))

    def join(
        self,
        id: str,
        player: str,
        *,
        side: Side,
        seed: str,
        invitation: str | None,
        key: str | None = None,
        repeated: bool = False,
    ) -> Seated:
        """`repeated` is whether this very request has come before."""

        def take_seat(game: Game[Any]) -> tuple[Seated, list[Entry]]:
            self._writer.call_time(game)
            table, follows = game.table, game.table.hash
            if repeated and (table.players.get(side), table.dice.seeds.get(side)) == (player, seed):
                return self._seated(game, player, self._store.logs.receipt(id, table.seq)), []
            if side in access.free_seats(table) or player not in table.members:
                access.check_invitation(invitation, self._store.logs.dice(id)[0], side)
            entries = self._writer.umpire(game).join(side, player, seed, key)
            return self._seated(game, player, self._writer.append(game, follows, entries)), entries

        seated, entries = self._writer.update(id, take_seat)
        if not seated.pending:
            return seated
        self._shares.collect(id, entries)
        with self._repository.open(id) as game:
            return self._seated(game, player, self._store.logs.receipt(id, game.table.seq))

    def reissue_token(self, name: str) -> Registration:
        """For the operator. Every running game records it first, so that none can miss it."""
        player, cursor = self._registry.find(name), None
        while True:
            page = Games.of(self._store.lists.own(player, cursor, 1000))
            for card in (each for each in page.games if each.status != "ended"):
                self._writer.update(card.id, partial(self._writer.record_new_token, player=player))
            if (cursor := page.next) is None:
                return self._registry.new_token(player)

    def _registered(self, name: str | None) -> str | None:
        return None if name is None else self._registry.find(name)

    def _seated(self, game: Game[Any], player: str, receipt: Receipt) -> Seated:
        return Seated(**asdict(self._queries.show(game, player)), receipt=receipt)
