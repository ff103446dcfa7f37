"""What a player must know of each unit to plan a turn."""

from collections.abc import Iterator

from engine.table.title.presentation import Reinforcement
from engine.titles.visegrad.reinforcements import arrival
from engine.titles.visegrad.routes import Mover
from engine.titles.visegrad.state import State


def factors(state: State, id: str) -> str:
    counter, unit = state.board.counters[id], state.units[id]
    printed = f"{counter.type}, printed factors {counter.full}/{counter.reduced}"
    if unit.hex is None:
        return f"{printed}, movement {counter.movement}" + ", arrives reduced" * unit.reduced
    mover = Mover(state, id)
    left = 0 if id in state.moved else mover.allowance // 2
    slowed = ", but interdicted: one hex at most" if left and mover.interdicted else ""
    return f"{printed}, movement {left} left of {counter.movement}{slowed}"


def reinforcements(state: State) -> Iterator[Reinforcement]:
    for id, unit in state.units.items():
        if unit.status != "waiting":
            continue
        if unit.due is None:
            words = f"if {state.board.counters[id].nation} intervenes"
        elif unit.due == 0:
            words = "to be set up"
        else:
            when = f"on turn {unit.due}" if unit.due > state.turn else "now"
            words = f"due {when}, {arrival(state, id).where}"
        yield Reinforcement(id, state.board.sides[id], words)
