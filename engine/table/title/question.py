"""One kind of decision, as one unit of code."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import ClassVar, Generic, TypeVar

from engine.record.canon import Json
from engine.table.core.types import Command, Decision, Refusal
from engine.table.title.play import Play, S

C = TypeVar("C", bound=Command)


class Question(ABC, Generic[S, C]):
    """Only `resolve` sees the true state. The rest get one reader's view, and change nothing."""

    kind: ClassVar[str]
    #: The rule to cite when a player sends something else.
    rule: ClassVar[str]
    commands: ClassVar[tuple[type[Command], ...]]

    def answered_by(self, decision: Decision, command: Command) -> bool:
        """Whether the command is meant for this decision, legal or not."""
        return isinstance(command, self.commands)

    @abstractmethod
    def prompt(self, view: S, decision: Decision) -> str: ...

    @abstractmethod
    def candidates(self, view: S, decision: Decision) -> Iterable[C]:
        """Legal commands that each spend something: at least one, and enough to play on."""

    def units(self, view: S, decision: Decision) -> Iterable[str]:
        """The units that have candidates of their own."""
        return ()

    def unit_candidates(self, view: S, decision: Decision, unit: str) -> Iterable[C]:
        return ()

    def endless(self, command: Command) -> bool:
        """Whether a side could send such commands for ever, with nobody else playing."""
        return False

    def forced(self, public: S, decision: Decision) -> C | None:
        """The only answer, if public facts leave just one."""
        return None

    def prepared(self, view: S, decision: Decision) -> C | None:
        """The legal answer that the side gave ahead, as a secret part of an earlier command."""
        return None

    @abstractmethod
    def check(self, view: S, decision: Decision, command: C) -> C:
        """Raise a Refusal, or return the command with all that was left to the umpire filled in."""

    def forecast(self, view: S, decision: Decision, command: C) -> Json | None:
        """For a checked command that will roll: what is known before the dice."""
        return None

    @abstractmethod
    def resolve(self, play: Play[S], decision: Decision, command: C) -> None:
        """Emit the outcome of a checked command. It never refuses."""

    def legal(self, view: S, decision: Decision, commands: Iterable[C]) -> Iterable[C]:
        """Those of the commands that pass `check`."""
        return (each for each in commands if allowed(self.check, view, decision, each))


def allowed(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal:
        return False
    return True
