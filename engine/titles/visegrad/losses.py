"""2.7 Steps, and their loss."""

from engine.table.core.types import Side
from engine.table.title.play import Play
from engine.titles.visegrad.facts import Eliminated, Reduced
from engine.titles.visegrad.state import State


def survivors(state: State, side: Side) -> tuple[str, ...]:
    """The side's units in the battle that are still on the map."""
    order = state.the_battle.order
    units = order.attackers if side == order.side else order.defenders
    return tuple(unit for unit in units if state.units[unit].hex)


def eliminate(play: Play[State], unit: str, rule: str, permanent: bool = False) -> None:
    play.emit(Eliminated(unit, play.state.hex_of(unit), rule, permanent))


def lose_step(play: Play[State], unit: str, rule: str) -> None:
    if play.state.units[unit].reduced:
        eliminate(play, unit, rule)
    else:
        play.emit(Reduced(unit, play.state.hex_of(unit), rule))
