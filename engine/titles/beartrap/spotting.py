"""8.5 Leaders, as spotters."""

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.titles.beartrap import fog
from engine.titles.beartrap.acting import activations_left, check_own, going_on
from engine.titles.beartrap.facts import Activated, Spotted
from engine.titles.beartrap.sight import sees
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA


def leaders(state: State, side: Side) -> list[str]:
    """Those on the map, or aboard something that is."""
    return [
        unit
        for unit, piece in state.pieces.items()
        if piece.side == side and (piece.hex or (piece.carrier and state.where(unit)))
        if state.counter(unit).leader
    ]


def _cannot_spot(state: State, leader: str, hex: Hex) -> str | None:
    piece = state.pieces[leader]
    if piece.exerted or (piece.carrier and state.pieces[piece.carrier].travelled):
        return "has moved, been carried or fought this turn"
    return None if sees(state, leader, hex) else f"does not see {hex}"


def has_spotted(state: State, unit: str) -> bool:
    """4.3: whether that was a passenger's action. A desperate one (9.0) is a second."""
    piece, chit = state.pieces[unit], state.the_chit
    again = unit in chit.rallied and unit not in chit.acted
    return state.counter(unit).leader and piece.activated and not piece.exerted and not again


def _costs_activation(state: State, leader: str) -> bool:
    """4.3.2: where activations are counted, a leader's first call of the turn takes one."""
    return state.the_chit.points is not None and not state.pieces[leader].activated


def find_spotter(state: State, hex: Hex, named: str | None, unspotted: bool) -> str | None:
    """The named leader if he can spot, or else the best: Normal, then flipped already."""
    side = state.the_chit.side
    rule = "8.5.1" if side == RUSSIA else "8.5.2"
    if named is None:
        able = [each for each in leaders(state, side) if not _cannot_spot(state, each, hex)]
        able.sort(key=lambda u: (state.pieces[u].status != "normal", not state.pieces[u].activated))
        if activations_left(state) < 2:
            able.sort(key=lambda leader: _costs_activation(state, leader))
        return able[0] if able and not unspotted else None
    check_own(state, side, named)
    if unspotted or named not in leaders(state, side):
        raise Refusal(rule, "Name a leader on the map as the spotter, or fire unspotted.")
    if why := _cannot_spot(state, named, hex):
        raise Refusal(rule, f"{named} cannot spot: he {why}.")
    return named


def check_activations(state: State, unit: str, leader: str | None) -> None:
    """That the chit can pay for both the firer and the spotter."""
    if leader and _costs_activation(state, leader):
        if activations_left(state) < (1 if going_on(state, unit) else 2):
            message = f"Spotting takes an activation too, and this chit has none left for {leader}."
            raise Refusal("4.3.2", message)


def spot(play: Play[State], leader: str | None, hex: Hex) -> None:
    if leader:
        fog.show(play, leader)
        if _costs_activation(play.state, leader):
            play.emit(Activated((leader,)))
        play.emit(Spotted(leader, hex))
