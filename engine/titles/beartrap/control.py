"""11.2: who holds the landmarks."""

from engine.grid.hexes import Hex
from engine.table.title.play import Play
from engine.titles.beartrap.facts import ControlChanged, PalaceEntered
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import PALACE, RUSSIA


def pass_through(play: Play[State], unit: str, hex: Hex) -> None:
    if hex in play.state.control:
        _claim(play, hex, [unit, *play.state.stacks.get(hex, ())])


def settle(play: Play[State]) -> None:
    for hex in play.state.board.landmarks:
        if stack := play.state.stacks.get(hex):
            _claim(play, hex, stack)


def _claim(play: Play[State], hex: Hex, present: list[str]) -> None:
    """Every Chechen piece is a combat unit, so none need be known."""
    state = play.state
    side, palace = state.pieces[present[0]].side, state.board.hexes[hex].landmark == PALACE
    if state.control[hex] == side and not palace:
        return
    russians = [unit for unit in present if state.pieces[unit].side == RUSSIA]
    if not russians and state.control[hex] != RUSSIA:
        return
    known = (unit for unit in state.with_passengers(russians) if state.pieces[unit].shown)
    force = [state.counter(unit) for unit in known if state.counter(unit).combat]
    alone = len(russians) == len(present) and force if russians else True
    if alone and state.control[hex] != side:
        play.emit(ControlChanged(hex, side))
    if force and palace:
        by_81st = any(each.formation.rpartition("/")[2] == "81" for each in force)
        if by_81st != state.palace_by_81st:
            play.emit(PalaceEntered(by_81st))
