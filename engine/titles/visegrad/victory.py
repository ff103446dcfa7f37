"""4.0 How to win."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.table.core.types import HOUSE_RULE, Modifier, Side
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


def victory_modifiers(state: State) -> tuple[Modifier, ...]:
    """Russia must roll low, so its own bid is added to the dice, and the Allies' is taken off."""
    if (handicap := state.handicap) is None:
        return ()
    sign = 1 if handicap.side == RUSSIA else -1
    return (Modifier(sign * handicap.halves // 2, "for the bid for sides", HOUSE_RULE),)


def roll_for_victory(play: Play[State]) -> None:
    dice = play.d6("victory, first die"), play.d6("victory, second die")
    wrecked = len(play.state.wrecked)
    modifiers = victory_modifiers(play.state)
    play.emit(VictoryRolled(dice, wrecked, modifiers))
    total = sum(dice) + sum(each.value for each in modifiers)
    play.end(RUSSIA if total < wrecked else ALLIES, "victory-roll", "4.0")
