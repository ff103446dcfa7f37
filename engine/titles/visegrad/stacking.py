"""6.0 Stacking."""

from collections.abc import Sequence

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal
from engine.titles.visegrad.state import State

LIMIT = 3


def no_room(state: State, units: Sequence[str], hex: Hex) -> Refusal | None:
    """Why these units, all of one side, cannot come to rest in a hex."""
    counters = state.board.counters
    if state.holder(hex) not in (None, counters[units[0]].side):
        return Refusal("9.2", f"The enemy holds {hex}; only a hex free of enemies can be entered.")
    stack = {*state.stacks.get(hex, ()), *units}
    if len(stack) > LIMIT:
        return Refusal("6.0", f"That would put {len(stack)} units in {hex}; {LIMIT} may stay.")
    if len({counters[unit].nation == "Russia" for unit in stack}) > 1:
        message = f"Russians cannot share {hex} with Belarusians or Ukrainians, except in passing."
        return Refusal("6.4", message)
    return None


def check_room(state: State, units: Sequence[str], hex: Hex) -> None:
    if refusal := no_room(state, units, hex):
        raise refusal
