"""The Allied plan. Garrison the centres, to make Russia fight for each while the U.S. makes up its
mind. Russia needs most of them, so put all other units round the thickest cluster: a closed
ring, whose middle is out of enemy zones and is left with room for a retreat."""

from collections.abc import Callable

from engine.grid.hexes import Hex
from engine.titles.visegrad.bot.aims import (
    intact_centres,
    marching_distance,
    russian_capitals,
    strength,
)
from engine.titles.visegrad.intervention import ROMANIAN_LIMIT
from engine.titles.visegrad.nations import ALLIES, RUSSIA
from engine.titles.visegrad.state import State

#: What the first, second and third unit in a hex add.
_CENTRE = 16, 11, 8
_WALL = 11, 8, 6
_DEPOT = 8, 5, 4
_SHELTERED = 9, 0, -3
_FIELD = 0, 1, 2
_GARRISON = 30
#: A raider this near a capital ties down more than its own strength in guards.
_RAID = 5


def keep(view: State) -> Hex | None:
    """The centre in the middle of the ring."""
    board, intact = view.board, intact_centres(view)

    def merit(centre: Hex) -> tuple[int, int, Hex]:
        cluster = sum(max(3 - board.grid.distance(centre, other), 0) for other in intact)
        return cluster, strength(view, centre, ALLIES), centre

    return max(intact, key=merit, default=None)


def within_walls(view: State, hex: Hex) -> bool:
    middle = keep(view)
    return middle is not None and view.board.grid.distance(middle, hex) <= 1


def _to_garrison(view: State) -> list[Hex]:
    """All the centres but the most exposed, of which Romania overlooks two (12.1)."""
    ways = [marching_distance(view.board, capital) for capital in russian_capitals(view)]
    exposed = sorted(intact_centres(view), key=lambda hex: sum(way[hex] for way in ways))
    return exposed[max(ROMANIAN_LIMIT - len(view.wrecked), 0) :]


def appeal(view: State, unit: str) -> Callable[[Hex], float]:
    board, here, intact = view.board, view.units[unit].hex, intact_centres(view)
    middle = keep(view) or board.centres[0]
    distance = marching_distance(board, middle)
    # One that is too far off to reach the ring does more good as a threat.
    stranded = here is not None and distance[here] > 7 and view.turn > 1
    raids = [marching_distance(board, each) for each in russian_capitals(view) if stranded]
    garrisons = _to_garrison(view)
    weak = {hex for _, hex in view.on_map(RUSSIA) if strength(view, hex, RUSSIA) <= 10}

    def friends(hex: Hex) -> int:
        return min(len(view.stacks[hex]) - (hex == here), 2) if view.holder(hex) == ALLIES else 0

    def post(hex: Hex) -> tuple[int, int, int]:
        apart = board.grid.distance(middle, hex)
        if hex == middle and all(view.holder(each) == ALLIES for each in board.steps[hex]):
            return _SHELTERED
        if hex in intact and apart <= 2:
            return _CENTRE
        if apart == 1:
            return _WALL
        return _DEPOT if apart == 2 and view.control.get(hex) == ALLIES else _FIELD

    def worth(hex: Hex) -> float:
        if hex in garrisons and not friends(hex):  # Those far off first, as fewer can reach them.
            return _GARRISON + (_GARRISON if hex == here else distance[hex] / 2)
        if any(raid[hex] <= _RAID for raid in raids):
            return board.best_defence(hex).shift - 4
        value = post(hex)[friends(hex)] - distance[hex] + board.best_defence(hex).shift
        if hex in intact:  # The strongest belong where the blows fall.
            value += (view.factor(unit) - 7) / 2
        return value + 1.5 * (not weak.isdisjoint(board.steps[hex]))

    return worth
