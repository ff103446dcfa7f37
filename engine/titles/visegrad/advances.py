"""11.3 Advance after combat."""

from collections.abc import Collection, Iterable, Sequence

from engine.table.core.types import Decision, Refusal
from engine.table.title.play import Play
from engine.table.title.question import Question, allowed
from engine.titles.visegrad import supply
from engine.titles.visegrad.commands import Advance
from engine.titles.visegrad.facts import Advanced, CombatEnded
from engine.titles.visegrad.occupation import occupy
from engine.titles.visegrad.stacking import LIMIT
from engine.titles.visegrad.state import State


def check_advance(state: State, units: Sequence[str], attackers: Collection[str]) -> None:
    counters = state.board.counters
    if len(set(units) & set(attackers)) < len(units):
        raise Refusal("11.3", f"Only attackers advance, each once: {', '.join(attackers)}.")
    if len(units) > LIMIT:
        raise Refusal("11.3", f"At most {LIMIT} units can advance.")
    if len({counters[unit].nation == "Russia" for unit in units}) > 1:
        raise Refusal("6.4", "Advance Russians, or Belarusians and Ukrainians, but not both.")
    for unit in units:
        if counters[unit].movement == 0:
            raise Refusal("2.6", f"{unit} never leaves its hex; advance without it.")


def able_to_advance(state: State) -> list[str]:
    """Strongest first."""
    battle = state.the_battle
    earned = battle.result in ("DD", "DP", "OR") or (battle.result == "MA" and not battle.held)
    if not earned or battle.order.hex in state.stacks:
        return []
    mobile = (unit for unit in battle.order.attackers if state.board.counters[unit].movement)
    return sorted(mobile, key=lambda unit: -state.factor(unit))


def strongest_advance(state: State, units: Sequence[str]) -> tuple[str, ...]:
    chosen: tuple[str, ...] = ()
    for unit in sorted(units, key=lambda unit: -state.factor(unit)):
        if allowed(check_advance, state, (*chosen, unit), units):
            chosen += (unit,)
    return chosen


def finish_battle(play: Play[State]) -> None:
    order = play.state.the_battle.order
    if not (units := able_to_advance(play.state)):
        _advance(play, ())
    elif order.advance is not None:
        _advance(play, order.advance)
    else:
        play.ask(order.side, Advancing.kind, hex=order.hex, units=units)


def _advance(play: Play[State], units: Sequence[str]) -> None:
    order = play.state.the_battle.order
    for unit in units:
        play.emit(Advanced(unit, play.state.hex_of(unit), order.hex))
    if units:
        occupy(play, units[0], order.hex)
    if not play.over:
        play.emit(CombatEnded())
        supply.relieve(play)
        play.ask(order.side, "combat")


class Advancing(Question[State, Advance]):
    kind = "advance"
    rule = "11.3"
    commands = (Advance,)

    def prompt(self, view: State, decision: Decision) -> str:
        units = ", ".join(able_to_advance(view))
        return f"Advance up to {LIMIT} of these into {view.the_battle.order.hex}, or none: {units}."

    def candidates(self, view: State, decision: Decision) -> Iterable[Advance]:
        units = able_to_advance(view)
        ways = [strongest_advance(view, units), *((unit,) for unit in units), ()]
        return map(Advance, dict.fromkeys(ways))

    def prepared(self, view: State, decision: Decision) -> Advance | None:
        units = view.the_battle.plan_of(decision.side).advance
        return None if units is None else Advance(units)

    def check(self, view: State, decision: Decision, command: Advance) -> Advance:
        check_advance(view, command.units, view.the_battle.order.attackers)
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Advance) -> None:
        _advance(play, command.units)
