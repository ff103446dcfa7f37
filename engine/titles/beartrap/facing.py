"""3.4 Facing."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from engine.grid.hexes import Hex, opposite
from engine.grid.lines import sectors
from engine.table.core.types import Refusal
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import Facing

Aspect = Literal["front", "flank", "rear"]


def direction(board: Board, facing: Facing | None) -> int:
    if facing not in board.facings:
        raise Refusal("3.4", f"On this map a unit can face {', '.join(board.facings)}.")
    return board.facings.index(facing)


def _turn(a: int, b: int) -> int:
    return min((a - b) % 6, (b - a) % 6)


@cache
def _least_turn(front: int, ways: tuple[int, ...]) -> int:
    return min(_turn(way, front) for way in ways)


def towards(board: Board, hex: Hex, target: Hex) -> Facing:
    return board.facings[sectors(board.grid, hex, target)[0]]


def covers(board: Board, hex: Hex, facing: Facing, target: Hex) -> bool:
    """3.4.1: whether infantry so facing has the target in its front arc, borders included."""
    return _least_turn(direction(board, facing), sectors(board.grid, hex, target)) <= 1


def check_covers(board: Board, hex: Hex, facing: Facing, target: Hex) -> None:
    if not covers(board, hex, facing, target):
        raise Refusal(
            "3.4.1", f"Infantry that fires must end its action facing its target, {target}."
        )


def aspect(state: State, target: str, origin: Hex) -> Aspect | None:
    """The side that fire from `origin` strikes; at a corner, the better one for the target."""
    board, hex, facing = state.board, state.hex_of(target), state.pieces[target].facing
    if facing is None or origin == hex:
        return None
    turn = _least_turn(direction(board, facing), sectors(board.grid, hex, origin))
    if state.counter(target).vehicle:
        return "front" if turn == 0 else "rear" if turn == 3 else "flank"
    return "front" if turn <= 1 else "rear"


@lru_cache(maxsize=4096)
def ways_ahead(board: Board, hex: Hex, facing: int, rear: int) -> Sequence[int]:
    """3.4.2: where a vehicle may point. Among buildings and trees it only follows the road."""
    if board.is_clear(hex):
        return range(6)
    return sorted({facing, *board.road_exits(hex)} - {rear})


def way_back(board: Board, hex: Hex, facing: Facing) -> Facing:
    """The rear of a vehicle that did not drive in forwards: the road most nearly behind it."""
    front = direction(board, facing)
    roads = [way for way in board.road_exits(hex) if way != front and not board.is_clear(hex)]
    return board.facings[max(roads, key=lambda way: _turn(way, front), default=opposite(front))]


def check_turn(board: Board, hex: Hex, facing: Facing, rear: Facing, wanted: Facing) -> None:
    ways = ways_ahead(board, hex, direction(board, facing), direction(board, rear))
    if direction(board, wanted) not in ways:
        allowed = ", ".join(board.facings[way] for way in ways)
        raise Refusal("3.4.2", f"In {hex} a vehicle cannot turn round; it can face {allowed}.")
