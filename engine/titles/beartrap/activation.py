"""4.3 One chit's activation: any number of actions, and then its end."""

from collections.abc import Iterator
from typing import Any, get_args

from engine.record.canon import Json
from engine.table.core.types import Command, Decision
from engine.table.title.play import Play
from engine.table.title.presentation import counted
from engine.table.title.question import Question, allowed
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import control, fog
from engine.titles.beartrap.acting import Deed, cannot_act, going_on
from engine.titles.beartrap.assault import ASSAULT
from engine.titles.beartrap.convoy import CONVOY, check_all_driven_on
from engine.titles.beartrap.facts import ChitEnded
from engine.titles.beartrap.fire import CLEAR, FIRE, SUPPORT
from engine.titles.beartrap.indirect import BOMBARD, INTERDICT
from engine.titles.beartrap.manoeuvres import EXIT, FACE, REVERSE
from engine.titles.beartrap.movement import MOVE
from engine.titles.beartrap.names import chit_name
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA
from engine.titles.beartrap.transport import LOAD, UNLOAD

#: Listed in this order, which puts those that are quick to find first.
DEEDS: dict[type[Command], Deed[Any]] = {
    c.Face: FACE,
    c.Fire: FIRE,
    c.Support: SUPPORT,
    c.Move: MOVE,
    c.Reverse: REVERSE,
    c.Load: LOAD,
    c.Unload: UNLOAD,
    c.Exit: EXIT,
    c.Assault: ASSAULT,
    c.Clear: CLEAR,
    c.Bombard: BOMBARD,
    c.Interdict: INTERDICT,
    c.Convoy: CONVOY,
}


def ready(state: State) -> Iterator[str]:
    """The units that can begin an action, or go on with one."""
    side = state.the_chit.side
    for unit, piece in state.pieces.items():
        if piece.side == side and piece.able:
            if going_on(state, unit) or not cannot_act(state, unit):
                yield unit


def _orders(state: State, unit: str, deed: Deed[Any]) -> Iterator[Command]:
    offers = deed.offers(state, unit)
    return (order for order in offers if deed.sure or allowed(deed.check, state, order))


def _has_an_order(state: State, unit: str) -> bool:
    return any(
        deed.obvious(state, unit) or any(_orders(state, unit, deed)) for deed in DEEDS.values()
    )


class Activation(Question[State, Command]):
    kind = "activation"
    rule = "4.3"
    commands = get_args(c.Action)

    def answered_by(self, decision: Decision, command: Command) -> bool:
        return command == c.End("activation") or super().answered_by(decision, command)

    def prompt(self, view: State, decision: Decision) -> str:
        chit = view.the_chit
        what = "give its units their actions"
        if chit.points is not None:
            what = f"{counted(chit.points - len(chit.acted), 'more unit')} may act"
        if view.convoy and chit.side == RUSSIA:
            what = "drive the column on as a convoy, or move it unit by unit"
        return f"The {chit_name(chit.name)} chit: {what}, then end activation."

    def candidates(self, view: State, decision: Decision) -> Iterator[Command]:
        yield from self.legal(view, decision, [c.Convoy(), c.End("activation")])

    def units(self, view: State, decision: Decision) -> Iterator[str]:
        return (unit for unit in ready(view) if _has_an_order(view, unit))

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterator[Command]:
        for deed in DEEDS.values():
            yield from _orders(view, unit, deed)

    def forced(self, public: State, decision: Decision) -> Command | None:
        chit = public.the_chit
        # Who may take a desperate action is secret.
        idle = chit.points == 0 if chit.name == "desperation" else not any(ready(public))
        return c.End("activation") if idle and not chit.acted else None

    def check(self, view: State, decision: Decision, command: Command) -> Command:
        if not isinstance(command, c.End):
            checked: Command = DEEDS[type(command)].check(view, command)
            return checked
        if view.convoy and decision.side == RUSSIA:
            check_all_driven_on(view)
        return command

    def forecast(self, view: State, decision: Decision, command: Command) -> Json | None:
        deed = DEEDS.get(type(command))
        return deed.forecast(view, command) if deed and deed.forecast else None

    def resolve(self, play: Play[State], decision: Decision, command: Command) -> None:
        if isinstance(command, c.End):
            play.emit(ChitEnded())
            play.close(decision.side)
        else:
            DEEDS[type(command)].resolve(play, command)
            control.settle(play)
            fog.lift(play)
