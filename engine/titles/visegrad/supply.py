"""7.0 Supply."""

from collections.abc import Iterable, Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.titles.visegrad.commands import AirDrop
from engine.titles.visegrad.facts import AirDropped, CutOff, Resupplied
from engine.titles.visegrad.nations import POLAND, RUSSIA, RUSSIAN_SPHERE, WESTERN_COUNTRIES
from engine.titles.visegrad.phases import PhaseQuestion
from engine.titles.visegrad.state import State
from engine.titles.visegrad.zones import enemy_hexes, zones_for_upkeep


def sources(state: State, unit: str) -> set[Hex]:
    """7.5. A captured city supplies nobody."""
    counter = state.board.counters[unit]
    if (side := counter.side) == RUSSIA:
        countries: tuple[str, ...] = RUSSIAN_SPHERE
    else:
        countries = (POLAND, counter.nation, *(WESTERN_COUNTRIES if state.wider_supply else ()))
    cities, control = state.board.cities_of, state.control
    return {hex for each in countries for hex in cities.get(each, ()) if control[hex] == side}


def has_supply_path(state: State, unit: str, start: Hex | None = None) -> bool:
    """7.0, 7.1, 8.3: from where the unit stands, or would stand. That hex is never tested."""
    return _leads_to(state, start or state.hex_of(unit), sources(state, unit), _closed(state, unit))


def supplied_hexes(state: State, unit: str) -> set[Hex]:
    """Every hex in which the unit would have a path."""
    fed, enemies, closed = sources(state, unit), enemy_hexes(state, unit), _closed(state, unit)
    for hex in state.board.land:
        if hex not in enemies and _leads_to(state, hex, fed, closed):
            fed.add(hex)
    return fed


def _closed(state: State, unit: str) -> frozenset[Hex]:
    """The enemy's hexes and zones. A friendly unit in a hex cancels the zone there."""
    enemies = enemy_hexes(state, unit)
    return enemies | zones_for_upkeep(state, unit, enemies).difference(state.stacks)


def _leads_to(state: State, start: Hex, goals: set[Hex], closed: frozenset[Hex]) -> bool:
    steps, reached, passed = state.board.supply_steps, [start], {start}
    for hex in reached:
        if hex in goals:
            return True
        for onward in steps[hex]:
            if onward not in passed and onward not in closed:
                passed.add(onward)
                reached.append(onward)
    return False


def _with_a_path(state: State, units: Iterable[str]) -> Iterator[str]:
    """A path need only lead to a unit of the same kind that has one, which saves a long search."""
    kinds: dict[tuple[str, bool], tuple[set[Hex], frozenset[Hex]]] = {}
    for unit in units:
        counter, hex = state.board.counters[unit], state.hex_of(unit)
        if (kind := (counter.nation, counter.flying)) not in kinds:
            kinds[kind] = sources(state, unit), _closed(state, unit)
        fed, closed = kinds[kind]
        if hex in fed or _leads_to(state, hex, fed, closed):
            fed.add(hex)
            yield unit


def check_supply(play: Play[State], side: Side) -> None:
    """7.2, as the side's Movement Phase ends. 10.0: new arrivals count as supplied."""
    state = play.state
    tested = [unit for unit, _ in state.on_map(side) if unit not in state.arrived]
    _unmark(play, [unit for unit in tested if state.units[unit].out_of_supply])
    supplied = [unit for unit in tested if not state.units[unit].out_of_supply]
    fed = set(_with_a_path(state, supplied))
    if cut := tuple(unit for unit in supplied if unit not in fed):
        play.emit(CutOff(cut))


def relieve(play: Play[State]) -> None:
    """7.2: a marker comes off as soon as a path is open again."""
    if play.state.options["supply-relief"] == "prompt" and not play.over:
        _unmark(play, [id for id, unit in play.state.units.items() if unit.out_of_supply])


def _unmark(play: Play[State], marked: list[str]) -> None:
    if marked and (relieved := tuple(_with_a_path(play.state, marked))):
        play.emit(Resupplied(relieved))


def _starved(state: State, side: Side) -> list[Hex]:
    return sorted({hex for unit, hex in state.on_map(side) if state.units[unit].out_of_supply})


class AirSupply(PhaseQuestion[AirDrop]):
    kind = phase = "supply"
    rule = "7.4"
    commands = (AirDrop,)

    def prompt(self, view: State, decision: Decision) -> str:
        hexes = ", ".join(_starved(view, decision.side)) or "none"
        return f"Hexes out of supply: {hexes}. Give up a CAS for each air drop, then end supply."

    def orders(self, view: State, side: Side) -> Iterable[AirDrop]:
        return map(AirDrop, _starved(view, side)) if view.forces[side].air["cas"].ready else ()

    def check_order(self, view: State, side: Side, command: AirDrop) -> AirDrop:
        if command.hex not in (hexes := _starved(view, side)):
            where = ", ".join(hexes) or "none"
            raise Refusal("7.4", f"A drop goes to a hex of yours that is out of supply: {where}.")
        if not view.forces[side].air["cas"].ready:
            raise Refusal("7.4", "A drop takes a ready CAS, and you have none. A SAC will not do.")
        return command

    def carry_out(self, play: Play[State], side: Side, command: AirDrop) -> None:
        state = play.state
        units = tuple(unit for unit in state.stacks[command.hex] if state.units[unit].out_of_supply)
        play.emit(AirDropped(side, command.hex, units, state.options["air-drop"] == "permanent"))
