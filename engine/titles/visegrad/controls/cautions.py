"""What a player should know before an order is sent."""

from collections.abc import Collection, Iterator

from engine.grid.hexes import Hex
from engine.grid.paths import explore
from engine.table.core.types import Command, Side
from engine.table.title.presentation import counted, listed
from engine.titles.visegrad import commands as c
from engine.titles.visegrad.names import country, place
from engine.titles.visegrad.nations import (
    ALLIES,
    RUSSIA,
    RUSSIAN_NATIONS,
    UNITED_STATES,
    enemy,
)
from engine.titles.visegrad.occupation import alarms_italy, first_violation
from engine.titles.visegrad.routes import Mover, Path
from engine.titles.visegrad.state import State

_END_MOVEMENT = c.End("movement")


def warnings(view: State, side: Side, command: Command) -> Iterator[str]:
    if side == RUSSIA:
        for capital in _capitals_left_empty(view, command):
            if threats := _within_reach(view, ALLIES, capital):
                yield f"{_empty(view, capital)} {_in_range(threats)}"
        yield from _neutrals(view, command)
    elif command == _END_MOVEMENT:
        yield from _last_centres(view, side)
    if isinstance(command, c.Move) and (rolls := Mover(view, command.unit).e77_rolls(command.path)):
        yield f"The E77 may hold {command.unit} up in {listed(rolls)}, on a die of 1 (rule 9.6)."


def notes(view: State, side: Side, command: Command) -> Iterator[str]:
    for capital in _capitals_left_empty(view, command) if side == RUSSIA else ():
        if not _within_reach(view, ALLIES, capital):
            yield f"{_empty(view, capital)} None is in range yet."
    if command == c.End("replacement"):
        forces = view.forces[side]
        left = {"step": forces.steps, "air point": forces.air_points}
        if unspent := [counted(count, noun) for noun, count in left.items() if count]:
            yield f"You have {listed(unspent)} unspent, and none can be saved (rule 10.2)."


def _movement(view: State, command: Command) -> tuple[Collection[str], Path]:
    """The units that a command moves, and the hexes that they enter."""
    match command:
        case c.Move(unit, _, path):
            return [unit], path
        case c.Deploy(unit, hex) | c.Land(unit, hex) | c.Retreat(unit, hex):
            return [unit], (hex,)
        case c.Advance(units) if units:
            return units, (view.the_battle.order.hex,)
        case c.Attack(hex, advance=tuple(units)) if units:
            return units, (hex,)
    return (), ()


def _capitals_left_empty(view: State, command: Command) -> Iterator[Hex]:
    """Those that the command empties; at the end of the set-up or of movement, all that are."""
    units, path = _movement(view, command)
    last = command == _END_MOVEMENT or (
        isinstance(command, c.Deploy) and view.waiting(RUSSIA) == [command.unit]
    )
    for hex, city in view.board.cities.items():
        if city.capital and city.country in RUSSIAN_NATIONS and path[-1:] != (hex,):
            guards = set(view.stacks.get(hex, ()))
            if guards.issubset(units) and (guards or last):
                yield hex


def _empty(view: State, capital: Hex) -> str:
    return (
        f"{place(view, capital)} is left empty: you lose the game at once if an Allied unit "
        "enters it (rule 4.2)."
    )


def _in_range(units: list[str]) -> str:
    names = units if len(units) <= 4 else [*units[:3], f"{len(units) - 3} more"]
    return f"{listed(names)} could reach it in one move, if nothing bars the way."


def _within_reach(view: State, side: Side, hex: Hex) -> list[str]:
    """Enemies and their zones are left out, since combat may yet move them."""
    units = [*(unit for unit, _ in view.on_map(side)), *view.waiting(side)]
    return [u for u in units if view.board.counters[u].movement and _reaches(Mover(view, u), hex)]


def _reaches(mover: Mover, goal: Hex) -> bool:
    steps, arrival = mover.state.board.steps, mover.arrival
    starts = arrival.hexes if arrival else {mover.origin or "": 0}
    if arrival and arrival.stops:
        return goal in starts
    if mover.origin and goal in steps[mover.origin]:  # 9.3
        return True
    reach = explore(
        starts, lambda a: [(b, mover.step_cost(a, b)) for b in steps[a]], mover.allowance
    )
    return goal in reach.cost


def _last_centres(view: State, side: Side) -> Iterator[str]:
    intact = sorted(view.board.polish_centres.difference(view.wrecked))
    if intact and all(h not in view.stacks and _within_reach(view, enemy(side), h) for h in intact):
        yield (
            "Every intact Polish centre is empty and in Russian range: "
            f"{listed(place(view, hex) for hex in intact)}. You lose the game at once if Russia "
            "wrecks the last (rule 4.1)."
        )


def _neutrals(view: State, command: Command) -> Iterator[str]:
    """Russia's entry into the western countries, by land or by air."""
    board, entered = view.board, _movement(view, command)[1]
    struck = (command.hex,) if isinstance(command, c.Interdict) else entered
    violated = dict.fromkeys(board.country(hex) for hex in struck if first_violation(view, hex))
    if violated and UNITED_STATES not in view.intervened:
        yield (
            f"This enters {listed(map(country, violated))}, which brings the United States in "
            f"sooner: -{len(violated)} on each roll for its intervention (rule 12.0)."
        )
    if capitals := [place(view, hex) for hex in entered if alarms_italy(view, hex)]:
        yield f"Entering {listed(capitals)} brings Italy in with the United States (rule 12.2)."
    flown = (command.hex,) if isinstance(command, c.Attack) and command.air else ()
    if not view.wider_supply and board.west.intersection((*struck, *flown)):
        yield "This opens the western countries to Allied supply (rule 7.5)."
