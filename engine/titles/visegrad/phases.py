"""What the phases have in common: a side gives any number of orders, then ends the phase."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from engine.table.core.types import Command, Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import C, Question
from engine.titles.visegrad.commands import End, OpenPhase
from engine.titles.visegrad.state import State


class PhaseQuestion(Question[State, C | End]):
    phase: OpenPhase

    def answered_by(self, decision: Decision, command: Command) -> bool:
        if isinstance(command, End):
            return command.phase == self.phase
        return super().answered_by(decision, command)

    def candidates(self, view: State, decision: Decision) -> Iterator[C | End]:
        yield from self.orders(view, decision.side)
        yield from self.legal(view, decision, [End(self.phase)])

    def forced(self, public: State, decision: Decision) -> End | None:
        if public.acted or any(self.units(public, decision)):
            return None
        idle = next(iter(self.orders(public, decision.side)), None) is None
        return End(self.phase) if idle else None

    def check(self, view: State, decision: Decision, command: C | End) -> C | End:
        if isinstance(command, End):
            self.check_end(view, decision.side)
            return command
        return self.check_order(view, decision.side, command)

    def resolve(self, play: Play[State], decision: Decision, command: C | End) -> None:
        if isinstance(command, End):
            play.close(decision.side)
        else:
            self.carry_out(play, decision.side, command)

    def check_end(self, view: State, side: Side) -> None:
        """Most phases may end at any time."""

    @abstractmethod
    def orders(self, view: State, side: Side) -> Iterable[C]: ...

    @abstractmethod
    def check_order(self, view: State, side: Side, command: C) -> C: ...

    @abstractmethod
    def carry_out(self, play: Play[State], side: Side, command: C) -> None: ...


def check_own(state: State, side: Side, unit: str, rule: str) -> None:
    if unit not in state.units:
        raise Refusal(rule, f"This game has no unit {unit!r}. The map shows those in play.")
    if state.board.sides[unit] != side:
        raise Refusal(rule, f"{unit} is not yours: you can give orders only to your own units.")


def check_land(state: State, hex: str, rule: str) -> None:
    if hex not in state.board.land:
        where = "all sea" if hex in state.board.hexes else "not on the map"
        raise Refusal(rule, f"Hex {hex} is {where}; name a land hex.")
