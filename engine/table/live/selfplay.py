"""Whole games in memory, with no store: for balance figures and for tests."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from engine.record.canon import Json, digest, plain
from engine.record.dice import DiceSecret
from engine.record.entries import Bids, Clock
from engine.record.file import Record
from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.core.commands import Defaults, StandingOrder
from engine.table.core.types import Command, Side
from engine.table.game import EVERYTHING, Game, Reader
from engine.table.live.actions import bot_player
from engine.table.live.submission import Outcome, submit
from engine.table.live.umpire import Umpire, create
from engine.table.rules.standing_orders import in_force
from engine.table.rules.take_backs import is_move
from engine.table.title.definition import Title

Player = Callable[[Game[Any], Side, Random], Command]

_AT = "2000-01-01T00:00:00Z"


class Selfplay:
    """One game, all of it drawn from `seed`. Each player is named after their first seat."""

    def __init__(
        self,
        title: Title[Any],
        seed: int,
        scenario: str | None = None,
        options: Mapping[str, object] | None = None,
        components: Json | None = None,
        clock: Clock | None = None,
        seats: Sequence[Side] = (),
        bids: Bids | None = None,
    ) -> None:
        entropy = Random(f"dice {seed}").randbytes
        self.rng = Random(f"players {seed}")
        self.components = components or title.stand_ins()
        self.signer = Signer(entropy(32))
        dice = DiceSecret.new(entropy)
        first = create(
            title,
            game=f"selfplay-{seed}",
            by=None,
            seats={side: side for side in seats or title.sides},
            scenario=scenario,
            options=options or {},
            judge=None,
            public=True,
            components=digest(self.components).hex(),
            key=self.signer.key,
            dice=dice,
            at=_AT,
            clock=clock,
            bids=bids,
        )
        self.game = Game.replay(title, title.board(self.components), [first])
        self.umpire = Umpire(self.game, [dice], entropy, _AT)
        self._by_mail = False
        for side in self.game.table.sides:
            self.umpire.join(side, side, seed=side)

    def send(self, player: str, commands: Sequence[Command]) -> Outcome:
        return submit(self.umpire, player, self.game.table.seq, commands)

    def with_defaults(self) -> "Selfplay":
        for side in self.game.table.sides:
            self.send(side, [self._filing([Defaults()])])
        return self

    def with_standing_orders(self) -> "Selfplay":
        """The defaults, and from then on whatever the title's bot files with its moves."""
        self._by_mail = True
        return self.with_defaults()

    def _filing(self, orders: Sequence[StandingOrder]) -> Command:
        return self.game.title.read_command({"type": "standing", "orders": plain(orders)})

    @property
    def hand_overs(self) -> int:
        """How often the next move came from another player than the last."""
        movers = [
            entry.body["side"] for entry in self.game.entries() if entry.body and is_move(entry)
        ]
        return sum(a != b for a, b in pairwise(movers))

    def step(self, player: Player = bot_player) -> Outcome:
        game, side = self.game, self.game.waiting_for[0]
        command, view = player(game, side, self.rng), game.positions[side]
        if self._by_mail and (decision := view.decision_for(side)):
            ahead = game.title.standing_rules.bot
            if orders := list(ahead(view, decision, command, in_force(game, side), self.rng)):
                return self.send(game.table.players[side], [self._filing(orders), command])
        return self.send(game.table.players[side], [command])

    def finish(self, player: Player = bot_player) -> "Selfplay":
        while self.game.waiting_for:
            self.step(player)
        return self

    def record(self, reader: Reader = EVERYTHING) -> Record:
        table = self.game.table
        receipt = Receipt.issue(self.signer, table.created.game, table.seq, table.hash)
        return Record(self.components, self.game.readable(self.game.entries(), reader), receipt)
