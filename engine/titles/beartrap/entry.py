"""10.1.2 and 10.3.3: where the Russians come on, and the roads that the convoy must take."""

from collections.abc import Container
from functools import lru_cache

from engine.grid.hexes import Hex
from engine.grid.paths import explore
from engine.table.core.types import Refusal
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.stacking import no_room
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import PALACE, RUSSIA
from engine.titles.beartrap.terrain import barred, step_cost

HISTORICAL_ENTRIES = {"81": ("0117", "0124"), "131": ("0426",)}
VARIANT_ENTRIES = ("0117", "0123")
_OFF_ROAD = 100


def entry_rule(state: State, unit: str) -> str:
    if state.pieces[unit].replacement:
        return "10.4"
    if state.counter(unit).turn > 1:
        return "10.2.1" if state.historical else "10.3.4"
    return "10.1.2" if state.historical else "10.3.3"


def entry_hexes(state: State, unit: str) -> list[Hex]:
    board, counter = state.board, state.counter(unit)
    if state.pieces[unit].replacement:  # 10.4
        return board.west_edge
    if not state.historical:
        return sorted({*board.west_edge, *(VARIANT_ENTRIES if counter.turn == 1 else ())})

    def blocked(hex: Hex) -> bool:
        full = not state.convoy and no_room(state, [unit], hex, "ground")  # The convoy waits.
        closed = isinstance(step_cost(state, unit, None, hex), Refusal)
        return bool(full or closed or barred(state, unit, hex, "ground"))

    hexes = set(HISTORICAL_ENTRIES[counter.regiment])
    for named in [hex for hex in sorted(hexes) if blocked(hex)]:
        spare = {hex: board.grid.distance(named, hex) for hex in board.edge if not blocked(hex)}
        nearest = min(spare.values(), default=0)
        hexes |= {hex for hex, distance in spare.items() if distance == nearest}
    return sorted(hexes)


def road_distance(state: State, goals: list[Hex]) -> dict[Hex, int]:
    """In hexes of open road; leaving the road counts for more than any detour along it."""
    return _road_distance(state.board, tuple(goals), frozenset((*state.obstacles, *state.rubble)))


@lru_cache(maxsize=64)
def _road_distance(board: Board, goals: tuple[Hex, ...], closed: frozenset[Hex]) -> dict[Hex, int]:
    return explore(dict.fromkeys(goals, 0), lambda hex: _lengths(board, hex, closed).items()).cost


def _lengths(board: Board, end: Hex, closed: Container[Hex]) -> dict[Hex, int]:
    """Of the step into a hex from each of its neighbours."""
    roads = () if end in closed else board.roads.get(end, ())
    off_road = _OFF_ROAD if board.is_clear(end) and end not in closed else _OFF_ROAD * _OFF_ROAD
    return {start: 1 if start in roads else off_road for start in board.grid.neighbours[end]}


def to_palace(state: State) -> dict[Hex, int]:
    return road_distance(state, state.board.buildings[PALACE])


def convoy_objection(state: State, unit: str, start: Hex | None, end: Hex) -> Refusal | None:
    """To one step of the first turn's convoy."""
    board, counter = state.board, state.counter(unit)
    for each in state.at(end, side=RUSSIA) if counter.vehicle else ():
        if each != unit and state.counter(each).vehicle:
            message = f"The convoy keeps in file, and cannot pass the vehicle in {end}."
            return Refusal("10.1.2", message)
    if start is None:
        walking = not counter.vehicle and counter.regiment == "81"
        if walking and any(state.counter(u).type == "btr" for u in state.those("waiting", RUSSIA)):
            return Refusal("10.1.2", "Those on foot follow once every BTR is on the map.")
    elif counter.regiment == "81":
        distance, closed = to_palace(state), (*state.obstacles, *state.rubble)
        if distance[start] != distance[end] + _lengths(board, end, closed)[start]:
            return Refusal("10.1.2", "The 81st takes a shortest open road to the Palace.")
    elif start in board.roads:
        if not board.road_between(start, end):
            return Refusal("10.1.2", "The convoy keeps to the roads.")
        driven = road_distance(state, list(HISTORICAL_ENTRIES[counter.regiment]))
        if driven[end] <= driven[start] < _OFF_ROAD:
            return Refusal("10.1.2", "The convoy takes no road back towards where it came on.")
    return None
