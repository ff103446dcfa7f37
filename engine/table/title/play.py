"""What a rule may do while it resolves a command."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Generic, Protocol, TypeVar

from engine.record.canon import plain
from engine.table.core.facts import Ended
from engine.table.core.types import Answered, Asked, Decision, Fact, Position, Side

S = TypeVar("S", bound=Position)

#: The range of the one roll behind a shuffle: no die's, and too wide to search.
DEAL = 10**14, 10**15 - 1


class Recorder(Protocol):
    """Takes down a command's outcome: for the log, a preview, an audit or a case."""

    def fact(self, fact: Fact, secret_to: Side | None) -> None:
        """Note a fact and apply it."""

    def roll(self, low: int, high: int, purpose: str, secret_to: Side | None) -> int: ...

    def hidden(self) -> None:
        """The outcome is about to depend on something that the sender cannot see."""


class Play(Generic[S]):
    """The true state, read only, and the means to change it."""

    def __init__(self, state: S, side: Side | None, recorder: Recorder, rules: int) -> None:
        self.state = state
        #: The version to play by: today's, but in an audit of one of the title's `earlier_rules`.
        self.rules = rules
        self.final = False
        self.over = False
        self._side = side
        self._recorder = recorder
        self._open = list(state.decisions)
        self._asked = False

    def emit(self, fact: Fact, secret_to: Side | None = None) -> None:
        self._recorder.fact(fact, secret_to)

    def roll(self, low: int, high: int, purpose: str, secret_to: Side | None = None) -> int:
        self.final = True
        return self._recorder.roll(low, high, purpose, secret_to)

    def d6(self, purpose: str) -> int:
        return self.roll(1, 6, purpose)

    def deal(self, purpose: str, secret_to: Side | None) -> Callable[[str], bytes]:
        """A sort key that puts any names in a random order, for one roll."""
        number = self.roll(*DEAL, purpose, secret_to)
        return lambda name: sha256(f"{number} {name}".encode()).digest()

    def consult_hidden(self) -> None:
        """Call before reading or revealing a secret; the command is then final.

        Whether it is called must follow from the sender's view alone, or that would leak.
        """
        self.final = True
        self._recorder.hidden()

    def ask(self, side: Side, kind: str, **context: Any) -> None:
        """Put a decision to a side, in place of any that it has."""
        self.close(side)
        self._open.append(Decision(side, kind, plain(context)))
        self._asked = True

    def close(self, side: Side) -> None:
        """This side's decision is answered. Until then it stays open for more commands."""
        self._open = [each for each in self._open if each.side != side]

    def end(self, winner: Side | None, reason: str, rule: str) -> None:
        self.final = self.over = True
        self.emit(Ended(winner, reason, rule))

    def settle(self, proceed: Callable[["Play[S]"], None]) -> None:
        """Run the sequence of play until someone must decide, and log who that is."""
        while not self._open and not self.over:
            proceed(self)
        before, after = self.state.decisions, () if self.over else tuple(self._open)
        if self._asked and any(each.side != self._side for each in after):
            self.final = True
        if after == before:
            return
        if self._side and after and after == tuple(d for d in before if d.side != self._side):
            self.emit(Answered(self._side))
        else:
            self.emit(Asked(after))
