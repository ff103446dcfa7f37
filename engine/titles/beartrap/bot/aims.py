"""Where each unit is trying to get to, as distances from every hex."""

from functools import lru_cache

from engine.grid.hexes import Hex
from engine.grid.paths import explore
from engine.table.core.types import Side
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import (
    CHECHENS,
    PALACE,
    PARLIAMENT,
    RUSSIA,
    SECURITY,
    STATION,
    enemy,
)

Field = dict[Hex, int]
FAR = 99
#: How many Chechens each hex of a landmark is worth tying down.
GARRISONS = {PALACE: 3, SECURITY: 2, PARLIAMENT: 1, STATION: 1}
_OBJECTIVES = {
    "81": (SECURITY, PALACE, PARLIAMENT, STATION),
    "131": (STATION, PARLIAMENT, PALACE, SECURITY),
}


@lru_cache(maxsize=32)
def _ranges(board: Board, hexes: frozenset[Hex]) -> Field:
    found, ring, distance = dict.fromkeys(board.hexes, FAR), set(hexes), 0
    while ring:
        found.update(dict.fromkeys(ring, distance))
        ring = {b for a in ring for b in board.grid.neighbours[a] if found[b] == FAR}
        distance += 1
    return found


def to_enemy(view: State, side: Side) -> Field:
    """In hexes."""
    return _ranges(view.board, frozenset(hex for _, hex in view.on_map(enemy(side))))


@lru_cache(maxsize=64)
def _journeys(board: Board, goal: Hex, driving: bool, closed: frozenset[Hex]) -> Field:
    def cost(start: Hex, end: Hex) -> int:
        river = board.river_between(start, end)
        if end in closed:
            return 16
        if board.road_between(start, end):
            return 1 + 2 * river
        if board.is_clear(end) and not river:
            return 2
        return 24 if driving else 3 + 4 * river

    neighbours = board.grid.neighbours
    return explore({goal: 0}, lambda end: [(hex, cost(hex, end)) for hex in neighbours[end]]).cost


def to_hex(view: State, goal: Hex, driving: bool = False) -> Field:
    """Roughly in half points. A barred step is only dear, so every hex has a distance."""
    return _journeys(view.board, goal, driving, frozenset(view.obstacles if driving else ()))


def objective(view: State, unit: str) -> Hex | None:
    """The next landmark hex for a Russian's regiment to take."""
    for name in _OBJECTIVES[view.counter(unit).regiment or "81"]:
        for hex in view.board.buildings.get(name, ()):
            if view.control[hex] != RUSSIA or view.at(hex, side=CHECHENS):
                return hex
    return None


def shortfall(view: State, hex: Hex) -> int:
    """How many more Chechens the hex wants."""
    wanted = GARRISONS.get(view.board.hexes[hex].landmark, 0)
    return wanted and wanted - len(view.at(hex, side=CHECHENS))


def on_guard(view: State, unit: str) -> bool:
    """Whether a landmark would be left wanting if the unit went."""
    piece = view.pieces[unit]
    if piece.hex is None or view.board.hexes[piece.hex].landmark not in GARRISONS:
        return False
    if piece.side == CHECHENS:
        return shortfall(view, piece.hex) >= 0
    guards = [each for each in view.at(piece.hex, side=RUSSIA) if view.counter(each).troops]
    return unit in guards[:1]
