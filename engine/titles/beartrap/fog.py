"""3.6 The fog of war: when a piece becomes known. Once it is, it stays so."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.play import Play
from engine.titles.beartrap.facts import PassengersShown, Shown
from engine.titles.beartrap.sight import in_line, reach, watchers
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
    state, pieces, stacks = play.state, play.state.pieces, play.state.stacks
    foe, hiding = enemy(pieces[unit].side), _hides_something(state, unit)
    limit = max([reach(state, each) for each in (unit, *pieces[unit].passengers)])
    for hex in hexes:
        if hiding and any(watchers(state, foe, hex)):
            show_with_passengers(play, [unit])
        view = in_line(state, hex)
        for seen in filter(stacks.__contains__, view):
            for other in stacks[seen]:
                if pieces[other].side == foe and view[seen] <= limit:
                    if _hides_something(state, other):
                        show_with_passengers(play, [other])


def lift(play: Play[State]) -> None:
    """Show every stack that an enemy sees, and the top piece of every other."""
    state = play.state
    doubtful = [
        (unit, piece, piece.hex)
        for unit, piece in state.pieces.items()
        if piece.hex and (not piece.shown or piece.unseen or piece.passengers)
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
    return bool(piece.passengers) and not all(state.pieces[u].shown for u in piece.passengers)
