"""3.6 The fog of war: when a piece becomes known. Once it is, it stays so."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.play import Play
from engine.titles.beartrap.facts import PassengersShown, Shown
from engine.titles.beartrap.sight import stacks_seen_from, watchers
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, enemy


def secret_to(state: State, side: Side) -> Side | None:
    return side if state.options["fog"] else None


def show(play: Play[State], unit: str) -> None:
    piece = play.state.pieces[unit]
    if piece.shown:
        return
    play.consult_hidden()
    if piece.side == CHECHENS:
        play.emit(Shown(unit, piece.counter or "", piece.facing, piece.rear))
    else:
        play.emit(PassengersShown(piece.carrier or "", (unit,)))


def show_with_passengers(play: Play[State], units: Iterable[str]) -> None:
    for unit in list(units):
        piece = play.state.pieces[unit]
        if piece.unseen:
            play.consult_hidden()
        for each in unit, *piece.passengers:
            show(play, each)


def pass_through(play: Play[State], unit: str, hexes: Iterable[Hex]) -> None:
    """A moving unit sees, and is seen, all along its way."""
    state, foe = play.state, enemy(play.state.pieces[unit].side)
    for hex in hexes:
        if _hides_something(state, unit) and any(watchers(state, foe, hex)):
            show_with_passengers(play, [unit])
        for seen in stacks_seen_from(state, unit, hex):
            show_with_passengers(play, state.at(seen, side=foe))


def lift(play: Play[State]) -> None:
    """Show every stack that an enemy sees, and the top piece of every other."""
    state = play.state
    doubtful = [
        (unit, piece, piece.hex)
        for unit, piece in state.pieces.items()
        if piece.hex and (piece.unseen or piece.passengers or not piece.shown)
    ]
    for unit, piece, hex in doubtful:
        if not _hides_something(state, unit):
            continue
        if not state.options["fog"] or any(watchers(state, enemy(piece.side), hex)):
            show_with_passengers(play, [unit])
        elif not piece.shown:
            stack = state.at(hex, piece.level, piece.side)
            if not any(state.pieces[each].shown for each in stack):
                show(play, stack[0])


def show_vehicles(play: Play[State]) -> None:
    """A vehicle that has just been placed is the top of its stack."""
    state = play.state
    for unit in state.arrived:
        if not state.pieces[unit].shown:
            play.consult_hidden()
            if state.counter(unit).vehicle:
                show(play, unit)


def _hides_something(state: State, unit: str) -> bool:
    piece = state.pieces[unit]
    if not piece.shown or piece.unseen:
        return True
    return any(not state.pieces[each].shown for each in piece.passengers)
