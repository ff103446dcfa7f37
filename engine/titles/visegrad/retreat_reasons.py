"""Why a unit could not retreat, hex by hex. No fact says so; the position before it does."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Fact
from engine.table.title.presentation import Working, listed
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.retreats import all_can_retreat
from engine.titles.visegrad.stacking import no_room
from engine.titles.visegrad.state import State
from engine.titles.visegrad.zones import enemy_hexes, zones_for_retreating


def no_way_back(state: State, fact: Fact) -> Iterator[Working]:
    match fact:
        case f.Eliminated(unit=unit, rule="11.1" | "9.2"):
            yield from _around(state, unit)
        case f.Held(units) if not all_can_retreat(state, units):
            for unit in units:
                yield from _around(state, unit)


def _around(state: State, unit: str) -> Iterator[Working]:
    grid, origin = state.board.grid, state.hex_of(unit)
    if state.board.counters[unit].movement == 0:
        yield Working(origin, f"{unit} never leaves its hex", "2.6")
        return
    for hex in grid.neighbours[origin]:
        why, rule = _bar(state, unit, hex)
        yield Working(hex, f"no retreat for {unit}: {why}", rule)
    if grid.on_edge(origin):
        yield Working("off map", f"a retreat off the map puts {unit} out of the game", "9.2")


def _bar(state: State, unit: str, hex: Hex) -> tuple[str, str]:
    board, enemies = state.board, enemy_hexes(state, unit)
    if hex not in board.steps[state.hex_of(unit)]:
        return "it lies across the sea" if hex in board.land else "it is all sea", "9.2"
    if hex in enemies:
        return f"the enemy is there, with {listed(state.stacks[hex])}", "9.2"
    if hex in zones_for_retreating(state, unit):
        near = (held for held in board.grid.neighbours[hex] if held in enemies)
        exerting = (h for h in near if hex in zones_for_retreating(state, unit, frozenset([h])))
        units = listed(f"{enemy} in {held}" for held in exerting for enemy in state.stacks[held])
        return f"it is in the zone of control of {units}", "11.1"
    if refusal := no_room(state, [unit], hex):
        full = refusal.rule == "6.0"
        why = "the stack there is full" if full else "Russians do not stack with their allies"
        return f"{why} ({listed(state.stacks[hex])})", refusal.rule
    return "it is open to this unit, but the whole stack must have a way out", "11.0(6)"
