"""8.0 Zones of control."""

from functools import lru_cache

from engine.grid.hexes import Hex
from engine.titles.visegrad.board import Board
from engine.titles.visegrad.state import State


def enemy_hexes(state: State, unit: str) -> frozenset[Hex]:
    sides = state.board.sides
    own = sides[unit]
    return frozenset(
        [hex for hex, stack in state.stacks.items() if stack and sides[stack[0]] != own]
    )


def _zones(state: State, held: frozenset[Hex], flies_over: bool) -> frozenset[Hex]:
    counters = state.board.counters
    if flies_over:
        held = frozenset(hex for hex in held if any(counters[u].flying for u in state.stacks[hex]))
    return _around(state.board, held)


@lru_cache(maxsize=256)
def _around(board: Board, hexes: frozenset[Hex]) -> frozenset[Hex]:
    """The enemy stands still for a whole phase, so the answer is often the same."""
    return frozenset(beside for hex in hexes for beside in board.grid.neighbours[hex])


def zones_for_moving(state: State, unit: str, held: frozenset[Hex] | None = None) -> frozenset[Hex]:
    """The enemy zones that stop this unit. 8.2: fliers heed only fliers.
    `held` is `enemy_hexes`, for a caller that has it."""
    return _zones(state, held or enemy_hexes(state, unit), state.board.counters[unit].flying)


def zones_for_retreating(
    state: State, unit: str, held: frozenset[Hex] | None = None
) -> frozenset[Hex]:
    """The enemy zones that bar this unit's retreat. 11.1 says any, and 8.2 excepts fliers."""
    exempt = state.options["flying-zoc"] != "strict" and state.board.counters[unit].flying
    return _zones(state, held or enemy_hexes(state, unit), exempt)


def zones_for_upkeep(state: State, unit: str, held: frozenset[Hex] | None = None) -> frozenset[Hex]:
    """The enemy zones that cut this unit's supply path and bar its replacements."""
    exempt = state.options["flying-zoc"] == "all" and state.board.counters[unit].flying
    return _zones(state, held or enemy_hexes(state, unit), exempt)
