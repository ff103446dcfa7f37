"""Take down a command's outcome as the bodies of new entries."""

from collections.abc import Callable
from typing import Any

from engine.record.canon import Json, plain
from engine.record.dice import DiceSecret, face, mix, secret_key
from engine.record.entries import Happened, Roll
from engine.table.core.facts import TableFact
from engine.table.core.types import Fact, Side
from engine.table.game import Game

#: A body, and the one side that may read it if it is secret.
Draft = tuple[Json, Side | None]


class WouldBeFinal(Exception):
    """A preview has come to something that it must not show."""


class ShareNeeded(Exception):
    """The command rolls, and the witness has yet to be asked."""


class PreviewRecorder:
    """Has no dice and reads no secrets."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.drafts: list[Draft] = []

    def fact(self, fact: Fact, secret_to: Side | None) -> None:
        body = plain(Happened(fact=plain(fact)))
        self.drafts.append((body, secret_to))
        if not isinstance(fact, TableFact):
            # Applied as it reads back, so that live play cannot differ from a replay.
            self.game.title.advance(self.game.state, self.game.title.read_fact(body["fact"]))

    def roll(self, low: int, high: int, purpose: str, secret_to: Side | None) -> int:
        raise WouldBeFinal

    def hidden(self) -> None:
        raise WouldBeFinal


class LiveRecorder(PreviewRecorder):
    def __init__(
        self, game: Game[Any], dice: Callable[[], DiceSecret], share: bytes | None = b""
    ) -> None:
        """`share` is empty where there is no witness, and None before the witness has given it."""
        super().__init__(game)
        self._share = share
        self._dice = dice
        self._rolls = game.table.dice.rolls
        self._secret_rolls = game.table.dice.secret_rolls

    def roll(self, low: int, high: int, purpose: str, secret_to: Side | None) -> int:
        if self._share is None:
            raise ShareNeeded
        if secret_to is None:
            n = self._rolls = self._rolls + 1
            key = self._dice().link(n)
        else:
            n = self._secret_rolls = self._secret_rolls + 1
            key = secret_key(self._dice().secret, n)
        table = self.game.table
        value = face(key, mix(table.created.game, table.dice.seeds) + self._share, low, high)
        link = None if secret_to else key.hex()
        roll = Roll(n=n, low=low, high=high, value=value, purpose=purpose, link=link)
        self.drafts.append((plain(roll), secret_to))
        return value

    def hidden(self) -> None:
        pass
