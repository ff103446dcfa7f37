"""3.1 and 3.2 Stacking."""

from collections.abc import Sequence

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Level

LIMITS = {RUSSIA: 4, CHECHENS: 3}


def weight(state: State, unit: str) -> int:
    """Leaders and snipers take no room, nor do those inside an APC; a tank's riders do."""
    counter = state.counter(unit)
    if counter.tank:
        return 1 + sum(state.counter(each).troops for each in state.pieces[unit].passengers)
    return counter.vehicle or counter.troops


def no_room(state: State, units: Sequence[str], hex: Hex, level: Level) -> Refusal | None:
    """Why these units, all of one side, cannot stop there. An overfull hex may stay as it is."""
    side = state.pieces[units[0]].side
    there = state.at(hex, level, side)
    coming = [unit for unit in units if unit not in there]
    if not any(weight(state, unit) for unit in coming):
        return None
    stack = there + coming
    got_down = sum(
        state.counter(unit).troops
        for unit in coming
        if (carrier := state.pieces[unit].carrier) in stack and state.counter(carrier or "").tank
    )
    if (total := sum(weight(state, unit) for unit in stack) - got_down) > LIMITS[side]:
        rule = "3.1.2" if side == RUSSIA else "3.1.1"
        return Refusal(
            rule, f"That would put {total} units in {hex}; {LIMITS[side]} may stop there."
        )
    vehicles = [unit for unit in stack if state.counter(unit).vehicle]
    if len(vehicles) > 1 and vehicles[-1] in coming:
        return Refusal("3.1.3", f"Only one vehicle may stop in {hex}, though others can pass.")
    return None


def check_room(state: State, units: Sequence[str], hex: Hex, level: Level) -> None:
    if refusal := no_room(state, units, hex, level):
        raise refusal


def check_hex(state: State, hex: Hex) -> None:
    if hex not in state.board.hexes:
        raise Refusal("2.1", f"Hex {hex} is not on the map; name one that is.")


def check_level(state: State, unit: str, hex: Hex, level: Level) -> None:
    if level == "upper" and state.counter(unit).vehicle:
        raise Refusal("3.2", "A vehicle stays on the ground.")
    if level == "upper" and not state.has_upper_level(hex):
        rule = "8.7" if hex in state.rubble else "3.2"
        raise Refusal(rule, f"{hex} has no upper level; only standing buildings do.")
