"""What the bot thinks is worth having."""

from functools import lru_cache

from engine.grid.hexes import Hex
from engine.grid.paths import explore
from engine.table.core.types import Side
from engine.titles.visegrad.board import Board
from engine.titles.visegrad.nations import RUSSIAN_NATIONS
from engine.titles.visegrad.state import State


@lru_cache(maxsize=512)
def marching_distance(board: Board, goal: Hex) -> dict[Hex, float]:
    """In movement points, on an empty map."""
    reach = explore({goal: 0}, lambda hex: ((b, board.steps[b][hex]) for b in board.steps[hex]))
    return {hex: reach.cost.get(hex, 200) / 2 for hex in board.land}


@lru_cache(maxsize=64)
def distance_to_nearest(board: Board, goals: tuple[tuple[Hex, float], ...]) -> dict[Hex, float]:
    """Each goal comes with a handicap, by which it counts as further off."""
    ways = [(marching_distance(board, goal), handicap) for goal, handicap in goals]
    return {hex: min((way[hex] + more for way, more in ways), default=0) for hex in board.land}


def intact_centres(state: State) -> list[Hex]:
    return [hex for hex in state.board.centres if hex not in state.wrecked]


def russian_capitals(state: State) -> list[Hex]:
    cities = state.board.cities.items()
    return [hex for hex, city in cities if city.capital and city.country in RUSSIAN_NATIONS]


def strength(state: State, hex: Hex, side: Side) -> int:
    return sum(map(state.factor, state.stacks[hex])) if state.holder(hex) == side else 0


def nearest(state: State, goal: Hex, side: Side) -> float:
    """How far the side's closest mobile unit has to march."""
    distance, counters = marching_distance(state.board, goal), state.board.counters
    return min((distance[at] for u, at in state.on_map(side) if counters[u].movement), default=99)
