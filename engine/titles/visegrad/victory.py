"""4.0 How to win."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.play import Play
from engine.titles.visegrad.facts import VictoryRolled
from engine.titles.visegrad.nations import ALLIES, RUSSIA, RUSSIAN_NATIONS
from engine.titles.visegrad.state import State


def wins_by_entering(state: State, side: Side, hexes: Iterable[Hex]) -> bool:
    """4.1 and 4.2."""
    board = state.board
    if side == RUSSIA:
        return bool(board.polish_centres) and board.polish_centres <= {*state.wrecked, *hexes}
    return any(board.land[hex].capital and board.country(hex) in RUSSIAN_NATIONS for hex in hexes)


def declare_automatic_victory(play: Play[State], side: Side) -> None:
    if side == RUSSIA:
        play.end(RUSSIA, "all-centres", "4.1")
    else:
        play.end(ALLIES, "capital-taken", "4.2")


def roll_for_victory(play: Play[State]) -> None:
    dice = play.d6("victory, first die"), play.d6("victory, second die")
    wrecked = len(play.state.wrecked)
    play.emit(VictoryRolled(dice, wrecked))
    play.end(RUSSIA if sum(dice) < wrecked else ALLIES, "victory-roll", "4.0")
