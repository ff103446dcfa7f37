"""Complete the position that a case gives."""

from engine.titles.beartrap.facing import way_back
from engine.titles.beartrap.state import State


def tidy(state: State) -> None:
    """A piece needs only its hex or its carrier, and a Chechen its counter."""
    state.stacks = {}
    for piece in state.pieces.values():
        piece.passengers = []
    for id, piece in state.pieces.items():
        if piece.carrier:
            piece.place = "aboard"
            state.pieces[piece.carrier].passengers.append(id)
            state.pieces[piece.carrier].passengers.sort()
        elif piece.hex:
            piece.place = "on-map"
            state.stacks.setdefault(state.board.hexes[piece.hex].hex, []).append(id)
            if piece.counter and not state.counter(id).leader:
                piece.facing = piece.facing or state.board.facings[0]
            if piece.facing and state.counter(id).vehicle:
                piece.rear = piece.rear or way_back(state.board, piece.hex, piece.facing)
        if id.startswith("C-"):
            state.numbered = max(state.numbered, int(id[2:]))
