"""3.2 Cyberwar markers, and steps B and C of the Administrative Segment (5.1)."""

from collections.abc import Iterable

from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.visegrad.commands import Cyber, LowerCyber
from engine.titles.visegrad.facts import CyberLowered, CyberSealed, CyberShown, PhaseBegan
from engine.titles.visegrad.nations import SIDES, enemy
from engine.titles.visegrad.state import State

TOP_LEVEL = 6


def possible_levels(state: State, side: Side) -> range:
    forces = state.forces[side]
    lowest = forces.level if state.options["cyber-lock"] == "locked" else 0
    return range(lowest, min(TOP_LEVEL, forces.level + forces.track) + 1)


def show_levels(play: Play[State]) -> None:
    play.consult_hidden()
    sealed = {side: order for side in SIDES if (order := play.state.forces[side].sealed)}
    play.emit(CyberShown({side: order.level for side, order in sealed.items()}))
    play.emit(PhaseBegan("cyber-lowering"))
    for side, order in sealed.items():
        if order.level > 0 and sealed[enemy(side)].level == 0:
            if order.alone is None:
                play.ask(side, Lowering.kind)
            elif order.alone < order.level:
                play.emit(CyberLowered(side, order.alone))


class Allocation(Question[State, Cyber]):
    kind = "cyber"
    rule = "5.1"
    commands = (Cyber,)

    def prompt(self, view: State, decision: Decision) -> str:
        levels = possible_levels(view, decision.side)
        return f"Seal your Cyberwar Level for turn {view.turn}: {levels[0]} to {levels[-1]}."

    def candidates(self, view: State, decision: Decision) -> Iterable[Cyber]:
        return map(Cyber, possible_levels(view, decision.side))

    def forced(self, public: State, decision: Decision) -> Cyber | None:
        levels = possible_levels(public, decision.side)
        return Cyber(levels[0]) if len(levels) == 1 else None

    def check(self, view: State, decision: Decision, command: Cyber) -> Cyber:
        levels = possible_levels(view, decision.side)
        if command.level not in levels:
            rule = "5.1" if command.level < levels[0] else "3.2"
            raise Refusal(rule, f"Your Level can be from {levels[0]} to {levels[-1]} this turn.")
        if (command.alone or 0) > command.level:
            raise Refusal("5.1", f"Left alone, your Level can only fall: {command.level} at most.")
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Cyber) -> None:
        play.emit(CyberSealed(decision.side, command.level, command.alone), decision.side)
        play.close(decision.side)


class Lowering(Question[State, LowerCyber]):
    kind = "cyber-lowering"
    rule = "5.1"
    commands = (LowerCyber,)

    def prompt(self, view: State, decision: Decision) -> str:
        level = view.forces[decision.side].level
        return f"The enemy's Cyberwar Level is 0. Keep yours at {level}, or lower it."

    def candidates(self, view: State, decision: Decision) -> Iterable[LowerCyber]:
        return map(LowerCyber, range(view.forces[decision.side].level + 1))

    def check(self, view: State, decision: Decision, command: LowerCyber) -> LowerCyber:
        if command.level > (level := view.forces[decision.side].level):
            raise Refusal("5.1", f"Your Level can only fall now: name 0 to {level}.")
        return command

    def resolve(self, play: Play[State], decision: Decision, command: LowerCyber) -> None:
        if command.level < play.state.forces[decision.side].level:
            play.emit(CyberLowered(decision.side, command.level))
        play.close(decision.side)
