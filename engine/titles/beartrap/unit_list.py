"""What a player must know of each unit to plan a turn."""

from collections.abc import Iterator

from engine.table.components import points
from engine.table.title.presentation import Reinforcement
from engine.titles.beartrap.acting import going_on, points_left
from engine.titles.beartrap.state import Action, State


def factors(state: State, unit: str) -> str:
    piece = state.pieces[unit]
    if piece.counter is None:
        return ""
    counter = state.counter(unit)
    if counter.off_map:
        return counter.type
    printed = f"{counter.type}, CF {counter.cf}"
    if state.where(unit) is None:
        return f"{printed}, movement {counter.movement}"
    action = going_on(state, unit) or (None if piece.activated else Action(unit))
    left = max(points_left(state, action), 0) if action and piece.able else 0
    return f"{printed}, movement {points(left)} left of {counter.movement}"


def reinforcements(state: State) -> Iterator[Reinforcement]:
    for unit, piece in state.pieces.items():
        # To the Chechen, a hidden passenger is no different from a unit that has yet to enter.
        due = f"due on turn {piece.due}" if piece.due > state.turn else "not yet seen on the map"
        words = {"waiting": due, "arriving": "to be placed", "battery": "fires from off the map"}
        if piece.place in words and piece.counter:
            formation = state.counter(unit).formation
            chit = f"; formation {formation}" * formation[0].isdigit()
            yield Reinforcement(unit, piece.side, words[piece.place] + chit)
