"""What sides, pieces, places and chits are called in a sentence."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.table.components import points
from engine.table.core.types import Side
from engine.table.title.presentation import Party, capital, listed
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, ChitName, Level

PARTIES = {RUSSIA: Party("Russia", "#b3261e"), CHECHENS: Party("the Chechens", "#14672f", "they")}
ADJECTIVES = {RUSSIA: "Russian", CHECHENS: "Chechen"}
OBSTACLES = {"block": "road block", "wreck": "wreck"}

TASKS = {
    "buratinos": "take or leave the Buratinos",
    "plan": "plan the advance",
    "replacements": "place replacements",
    "returns": "bring back fighters",
    "initiative": "choose the first chit",
    "arrivals": "place arrivals",
    "activation": "play a chit",
}

_CHITS = {"chechen": "Chechen", "next": "next battalion"}


def who(side: Side) -> str:
    """To begin a sentence with."""
    return capital(PARTIES[side].name)


def named(state: State, unit: str) -> str:
    """A Chechen's id says nothing of what it is, so that is added if the reader knows."""
    piece = state.pieces.get(unit)
    if piece and piece.side == CHECHENS and piece.counter:
        return f"{unit} ({state.counter(unit).name})"
    return unit


def all_named(state: State, units: Iterable[str]) -> str:
    return listed(named(state, unit) for unit in units)


def place(state: State, hex: Hex, level: Level = "ground") -> str:
    row = state.board.hexes[hex]
    name = row.landmark or row.label
    return (f"{name} ({hex})" if name else hex) + " upstairs" * (level == "upper")


def chit_name(chit: ChitName) -> str:
    return _CHITS.get(chit, chit)


def turn_name(state: State, turn: int) -> str:
    return f"Turn {turn} ({state.board.turns[turn].time})"


def victory_points(halves: int) -> str:
    return f"{points(halves)} victory point{'s' * (halves != 2)}"
