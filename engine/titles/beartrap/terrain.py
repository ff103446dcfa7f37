"""5.1.1 and 5.1.4: what it costs one unit to step into a hex."""

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal
from engine.titles.beartrap.names import OBSTACLES
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA, Level, enemy

#: Half points for a step that takes a whole action.
ALL_POINTS = 999


def terrain_cost(state: State, unit: str, start: Hex | None, end: Hex) -> int | Refusal:
    """In half points, from off the map if there is no start. Enemy units are not considered."""
    board, counter = state.board, state.counter(unit)
    road = board.road_between(end, start or "off")
    river = start is not None and board.river_between(start, end)
    if counter.vehicle:
        if end in state.obstacles:
            rule = "8.4" if state.obstacles[end] == "block" else "8.9"
            return Refusal(rule, f"A {OBSTACLES[state.obstacles[end]]} closes {end} to vehicles.")
        if end in state.rubble:
            return Refusal("8.7", f"{end} is rubble, which no vehicle can enter.")
        if not road and (river or not board.is_clear(end)):
            return Refusal("5.1.1", f"A vehicle needs a road to get into {end} from there.")
    if end in state.obstacles:
        return ALL_POINTS
    if end in state.rubble:
        cost = 6
    elif road or board.is_clear(end):
        cost = 1 if road else 2
    else:
        cost = 6 if end in board.city and counter.type in ("heavy-weapons", "schmel") else 4
    return cost + (0 if not river else 2 if road else 4)


def foes(state: State, unit: str, hex: Hex, level: Level | None) -> list[str]:
    return state.at(hex, level, enemy(state.pieces[unit].side)) if hex in state.stacks else []


def unseen_foes(state: State, unit: str, hex: Hex) -> bool:
    side = state.pieces[unit].side
    for each in state.stacks.get(hex, ()):
        if not state.pieces[each].shown and state.pieces[each].side != side:
            return True
    return False


def overruns(state: State, unit: str, enemies: list[str]) -> bool:
    """8.8: a Russian combat unit can walk in on pieces that, for all it knows, are only snipers."""
    if state.pieces[unit].side != RUSSIA or not state.counter(unit).combat or state.convoy:
        return False
    return all(not state.pieces[each].shown or state.counter(each).sniper for each in enemies)


def barred(state: State, unit: str, hex: Hex, level: Level) -> Refusal | None:
    """Why the enemy keeps a unit from stopping in a location, or foot from entering it."""
    if (enemies := foes(state, unit, hex, level)) and not overruns(state, unit, enemies):
        return Refusal("3.1.4", f"The enemy holds {hex} at {level} level; it takes an assault.")
    return None


def step_cost(state: State, unit: str, start: Hex | None, end: Hex) -> int | Refusal:
    cost = terrain_cost(state, unit, start, end)
    if isinstance(cost, Refusal) or end not in state.stacks:
        return cost
    if not state.counter(unit).vehicle:
        return barred(state, unit, end, "ground") or cost
    enemies = foes(state, unit, end, None)
    if any(state.pieces[each].shown and state.counter(each).vehicle for each in enemies):
        return Refusal("5.1.4", f"An enemy vehicle holds {end}; one can drive only through foot.")
    return cost + 2 * len(enemies)
