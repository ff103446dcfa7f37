"""8.5 Leaders, as spotters."""

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.titles.beartrap import fog
from engine.titles.beartrap.acting import check_own
from engine.titles.beartrap.facts import Spotted
from engine.titles.beartrap.sight import sees
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA


def leaders(state: State, side: Side) -> list[str]:
    """Those on the map, or aboard something that is."""
    present = (id for id, piece in state.pieces.items() if piece.side == side and state.where(id))
    return [unit for unit in present if state.counter(unit).leader]


def _cannot_spot(state: State, leader: str, hex: Hex) -> str | None:
    piece = state.pieces[leader]
    if piece.exerted or (piece.carrier and state.pieces[piece.carrier].travelled):
        return "has moved, been carried or fought this turn"
    return None if sees(state, leader, hex) else f"does not see {hex}"


def find_spotter(state: State, hex: Hex, named: str | None, unspotted: bool) -> str | None:
    """The named leader if he can spot, or else the best: Normal, then flipped already."""
    side = state.the_chit.side
    rule = "8.5.1" if side == RUSSIA else "8.5.2"
    if named is None:
        able = [each for each in leaders(state, side) if not _cannot_spot(state, each, hex)]
        able.sort(key=lambda u: (state.pieces[u].status != "normal", not state.pieces[u].activated))
        return able[0] if able and not unspotted else None
    check_own(state, side, named)
    if unspotted or named not in leaders(state, side):
        raise Refusal(rule, "Name a leader on the map as the spotter, or fire unspotted.")
    if why := _cannot_spot(state, named, hex):
        raise Refusal(rule, f"{named} cannot spot: he {why}.")
    return named


def spot(play: Play[State], leader: str | None, hex: Hex) -> None:
    if leader:
        fog.show(play, leader)
        play.emit(Spotted(leader, hex))
