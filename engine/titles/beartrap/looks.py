"""What a piece shows of itself, however it is drawn."""

from typing import NamedTuple

from engine.table.title.shapes import INK, PAPER, Colour
from engine.titles.beartrap.sheets import Counter
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, Status


class Livery(NamedTuple):
    face: Colour
    #: The face of a unit that has acted.
    faded: Colour
    letters: Colour


#: Russians are dark and Chechens light, which no printer or eye confuses.
OF_81ST, OF_131ST = Livery("#a51f18", "#8a5a56", PAPER), Livery("#55206b", "#725d7d", PAPER)
CHECHEN, UNKNOWN = Livery("#b9eeb4", "#e3ede1", "#0a3317"), Livery("#e6e9e6", PAPER, INK)
#: Of each one's marker, and of the initial on it.
STATUS_COLOURS: dict[Status, tuple[Colour, Colour]] = {
    "suppressed": ("#ffe14d", INK),
    "pinned": ("#ff9f2e", INK),
    "disrupted": ("#1c5fd1", PAPER),
    "inactive": (INK, PAPER),
}


class Look(NamedTuple):
    unit: str
    livery: Livery = OF_81ST
    #: None if the reader does not know what it is.
    counter: Counter | None = None
    #: Degrees clockwise from east.
    bearing: int | None = None
    upper: bool = False
    status: Status = "normal"
    activated: bool = False
    aboard: bool = False
    carrying: int = 0
    hidden: bool = False
    battalion: str = ""


def carried(state: State, unit: str) -> int:
    """How many are aboard, whether or not the reader can name them."""
    piece = state.pieces[unit]
    known = sum(state.pieces[each].shown or piece.side == CHECHENS for each in piece.passengers)
    return max(known + piece.unseen, len(piece.passengers))


def look_of(state: State, unit: str) -> Look:
    piece, board = state.pieces[unit], state.board
    counter = state.counter(unit) if piece.counter else None
    formation = counter.formation if counter else ""
    livery = {"": UNKNOWN, "chechen": CHECHEN}.get(formation, OF_81ST)
    return Look(
        unit=unit,
        livery=OF_131ST if formation.endswith("131") else livery,
        counter=counter,
        bearing=board.grid.bearing(board.facings.index(piece.facing)) if piece.facing else None,
        upper=piece.level == "upper",
        status=piece.status,
        activated=piece.activated,
        aboard=piece.carrier is not None,
        carrying=carried(state, unit),
        hidden=not piece.shown,
        battalion=formation[0] if "/" in formation else "",
    )


def about(state: State, unit: str) -> dict[str, str]:
    piece = state.pieces[unit]
    found = {
        "unit": unit,
        "hex": state.hex_of(unit),
        "side": piece.side,
        "type": state.counter(unit).type if piece.counter else "unknown",
        "level": piece.level,
        "status": piece.status,
        "facing": piece.facing,
        "activated": "true" * piece.activated,
        "carrier": piece.carrier,
        "aboard": str(carried(state, unit) or ""),
    }
    return {name: value for name, value in found.items() if value}
