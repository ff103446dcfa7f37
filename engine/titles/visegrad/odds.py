"""11.0, steps 1 to 5: from the factors to a column of a table."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from engine.grid.hexes import Hex, opposite
from engine.table.core.types import Modifier, Side
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.state import State


@dataclass(frozen=True)
class Odds:
    attack: int
    defence: int
    unshifted: int
    shifts: tuple[Modifier, ...]
    column: int


def defenders(state: State, hex: Hex) -> list[str]:
    """11.0(7): those who were attacked earlier in the turn stand aside."""
    return [unit for unit in state.stacks.get(hex, ()) if unit not in state.fought]


def odds(
    state: State,
    hex: Hex,
    attackers: Collection[str],
    defenders: Iterable[str],
    air: Collection[Side] = (),
) -> Odds:
    """`air` has the sides whose aircraft is over the battle."""
    attack, defence = sum(map(state.factor, attackers)), sum(map(state.factor, defenders))
    top = len(state.board.odds) - 1
    unshifted = state.board.column(100 * attack // defence) if defence else top
    shifts = tuple(column_shifts(state, hex, attackers, air))
    column = min(max(unshifted + sum(shift.value for shift in shifts), 0), top)
    return Odds(attack, defence, unshifted, shifts, column)


def column_shifts(
    state: State, hex: Hex, attackers: Collection[str], air: Collection[Side]
) -> Iterator[Modifier]:
    """Steps 2 to 4; right favours the attacker."""
    board, origins = state.board, {state.hex_of(unit) for unit in attackers}
    for side in air:
        if side == state.holder(hex):
            yield Modifier(-1, "defending air", "13.4")
        else:
            yield Modifier(+1, "attacking air", "13.4")
    if (terrain := board.best_defence(hex)).shift:
        yield Modifier(-terrain.shift, terrain.terrain, "11.0(3)")
    if any(board.river_between(origin, hex) for origin in origins):
        yield Modifier(-board.terrain["river"].shift, "river", "11.0(3)")
    directions = {board.grid.direction(hex, origin) for origin in origins}
    if any(opposite(direction) in directions for direction in directions):
        yield Modifier(+1, "surrounded", "11.0(4)")


def cyber_table_open(state: State, side: Side) -> bool:
    """Step 5: it takes the higher Level, and a marker to spend."""
    forces = state.forces[side]
    can_pay = forces.track > 0 or state.options["cyber-cost"] == "table"
    return forces.level > state.forces[enemy(side)].level and can_pay
