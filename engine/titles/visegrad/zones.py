"""8.0 Zones of control."""

from engine.grid.hexes import Hex
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.state import State


def _zones(state: State, unit: str, flies_over: bool) -> set[Hex]:
    board = state.board
    return {
        beside
        for other, hex in state.on_map(enemy(board.sides[unit]))
        if not flies_over or board.counters[other].flying
        for beside in board.grid.neighbours[hex]
    }


def zones_for_moving(state: State, unit: str) -> set[Hex]:
    """The enemy zones that stop this unit or bar its retreat. 8.2: fliers heed only fliers."""
    return _zones(state, unit, state.board.counters[unit].flying)


def zones_for_upkeep(state: State, unit: str) -> set[Hex]:
    """The enemy zones that cut this unit's supply path and bar its replacements."""
    exempt = state.options["flying-zoc"] == "all"
    return _zones(state, unit, exempt and state.board.counters[unit].flying)
