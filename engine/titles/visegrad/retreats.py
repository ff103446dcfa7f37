"""11.1 Retreating."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from engine.grid.hexes import Hex
from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.visegrad.commands import Retreat
from engine.titles.visegrad.facts import Held, Retreated
from engine.titles.visegrad.losses import eliminate, lose_step
from engine.titles.visegrad.occupation import occupy
from engine.titles.visegrad.stacking import no_room
from engine.titles.visegrad.state import State
from engine.titles.visegrad.zones import zones_for_retreating


def retreat_hexes(state: State, unit: str) -> list[Hex]:
    battle = state.battle
    if battle and battle.result == "MA" and unit in battle.retreating:
        # 11.0(6): the whole stack gives way, so no unit may take the only hex left to another.
        index = battle.retreating.index(unit)
        return sorted({way[index] for way in _ways_out(state, battle.retreating)})
    return _open_hexes(state, unit)


def _open_hexes(state: State, unit: str) -> list[Hex]:
    if state.board.counters[unit].movement == 0:  # 2.6
        return []
    zones = zones_for_retreating(state, unit)
    beside = state.board.steps[state.hex_of(unit)]
    return [hex for hex in beside if hex not in zones and not no_room(state, [unit], hex)]


def all_can_retreat(state: State, units: Sequence[str]) -> bool:
    return any(_ways_out(state, units))


def _ways_out(state: State, units: Sequence[str]) -> Iterator[tuple[Hex, ...]]:
    """Each way to give all of the units a hex."""

    def fits(hexes: tuple[Hex, ...]) -> bool:
        return not any(
            no_room(state, [unit for unit, to in zip(units, hexes, strict=True) if to == hex], hex)
            for hex in hexes
        )

    return filter(fits, product(*(_open_hexes(state, unit) for unit in units)))


def retreating(state: State, side: Side) -> list[str]:
    return [unit for unit in state.the_battle.retreating if state.board.sides[unit] == side]


def proceed(play: Play[State]) -> None:
    """One side finishes before the other begins. A unit with no way out is dealt with last, since
    another's retreat might make room for it."""
    state = play.state
    side = state.board.sides[state.the_battle.retreating[0]]
    units = retreating(state, side)
    if any(retreat_hexes(state, unit) for unit in units):
        play.ask(side, Retreating.kind, hex=state.the_battle.order.hex, units=units)
        return
    for unit in units:
        if state.board.counters[unit].movement == 0:
            play.emit(Held((unit,), "2.6"))
            lose_step(play, unit, "2.6")
        elif state.board.grid.on_edge(state.hex_of(unit)):
            eliminate(play, unit, "9.2", permanent=True)
        else:
            eliminate(play, unit, "11.1")


class Retreating(Question[State, Retreat]):
    kind = "retreat"
    rule = "11.1"
    commands = (Retreat,)

    def prompt(self, view: State, decision: Decision) -> str:
        ways = (f"{u} to {' or '.join(retreat_hexes(view, u))}" for u in self.units(view, decision))
        return f"Retreat {'; '.join(ways)}."

    def candidates(self, view: State, decision: Decision) -> Iterable[Retreat]:
        units = self.units(view, decision)
        return [each for unit in units for each in self.unit_candidates(view, decision, unit)]

    def units(self, view: State, decision: Decision) -> Iterable[str]:
        return [unit for unit in retreating(view, decision.side) if retreat_hexes(view, unit)]

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterable[Retreat]:
        return (Retreat(unit, hex) for hex in retreat_hexes(view, unit))

    def forced(self, public: State, decision: Decision) -> Retreat | None:
        first, *others = self.candidates(public, decision)
        one_hex = all(other.hex == first.hex for other in others)
        fit = not no_room(public, [first.unit, *(other.unit for other in others)], first.hex)
        return first if one_hex and fit else None

    def check(self, view: State, decision: Decision, command: Retreat) -> Retreat:
        if command not in self.candidates(view, decision):
            raise Refusal(
                "11.1",
                "A unit retreats one hex, to where there is room and no enemy zone of control. "
                + self.prompt(view, decision),
            )
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Retreat) -> None:
        play.emit(Retreated(command.unit, play.state.hex_of(command.unit), command.hex))
        occupy(play, command.unit, command.hex)
        play.close(decision.side)
