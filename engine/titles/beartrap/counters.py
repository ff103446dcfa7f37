"""The pieces on the map. A stack is spread out as strips, so that every id can be read."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.scene import (
    INK,
    PAPER,
    Box,
    Colour,
    Group,
    Key,
    Label,
    Polygon,
    Shape,
    Stroke,
    rectangle,
)
from engine.titles.beartrap.markers import ground_markers, obstacle
from engine.titles.beartrap.names import PARTIES
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Status

#: The room between a hex's number and those of the next row, and the highest strip.
_TOP, _ROOM, _STRIP = -0.315, 0.72, 0.25
_HALF, _CELL = 0.475, 0.165
#: In a taller stack, passengers are only counted on their carrier.
_ROOMY = 4

#: Each colour has a pale form, for a unit that has acted.
_81ST, _131ST = (PARTIES[RUSSIA].colour, "#f9d9d4"), ("#7a2a86", "#edd9f2")
_CHECHEN, _UNKNOWN = (PARTIES[CHECHENS].colour, "#d5eed8"), ("#4d5c52", "#dde3de")
_STATUSES: dict[Status, tuple[Colour, Colour]] = {
    "suppressed": ("#ffe14d", INK),
    "pinned": ("#ff9f2e", INK),
    "disrupted": ("#1c5fd1", PAPER),
    "inactive": (INK, PAPER),
}
_KINDS = {
    "infantry": "Inf", "heavy-weapons": "HW", "rpg": "RPG", "sniper": "Snp", "t-62": "T62",
    "leader": "Ldr", "named-leader": "Ldr", "president": "Dud",
}  # fmt: skip
_DART = ((0.085, 0), (-0.065, 0.052), (-0.035, 0), (-0.065, -0.052))


class _Look(NamedTuple):
    text: str
    colours: tuple[Colour, Colour] = _81ST
    #: Degrees clockwise from east.
    bearing: int | None = None
    upper: bool = False
    status: Status = "normal"
    activated: bool = False
    aboard: bool = False
    hidden: bool = False
    battalion: str = ""


def counters(state: State) -> Iterator[Group]:
    yield from ground_markers(state)
    for hex in sorted({*state.stacks, *state.obstacles}):
        yield from _stack(state, hex)


def carried(state: State, unit: str) -> int:
    """How many are aboard, whether or not the reader can name them."""
    piece = state.pieces[unit]
    known = sum(state.pieces[each].shown or piece.side == CHECHENS for each in piece.passengers)
    return max(known + piece.unseen, len(piece.passengers))


def counter_keys() -> Iterator[Key]:
    foot, rebel = _Look("INF-1", bearing=60, battalion="1"), _Look("C-1 RPG", _CHECHEN, -120)
    looks: dict[str, _Look] = {
        "81st, battalion 1": foot,
        "131st, battalion 3": _Look("T80-1", _131ST, 60, battalion="3"),
        "Chechen": rebel,
        "unknown": _Look("C-2 ?", _UNKNOWN, hidden=True),
        "hidden from foe": rebel._replace(hidden=True),
        "facing east": foot._replace(bearing=0),
        "upper level": foot._replace(upper=True),
        "has acted": foot._replace(activated=True),
        "carrying two": _Look("BTR-1+2", bearing=60),
        "passenger": foot._replace(aboard=True, bearing=None),
    }
    for status in _STATUSES:
        looks[status] = foot._replace(status=status)
    return (Key(meaning, _strip(look, _STRIP)) for meaning, look in looks.items())


def _stack(state: State, hex: Hex) -> Iterator[Group]:
    units, blocked = state.at(hex, "upper") + state.at(hex, "ground"), hex in state.obstacles
    if len(everyone := state.with_passengers(units)) + blocked <= _ROOMY:
        units = everyone
    rows = len(units) + blocked
    height = min(_STRIP, _ROOM / rows)
    x, y = state.board.grid.centre(hex)
    # A short stack rises to leave a place's name in sight.
    first = y + max(_TOP, -0.03 - rows * height / 2) + height / 2
    for n, unit in enumerate(units):
        shapes = _strip(_look(state, unit), height)
        yield Group(shapes, (x, first + n * height), about=_about(state, unit))
    if blocked:
        kind, at = state.obstacles[hex], (x, first + len(units) * height)
        yield Group(obstacle(kind, height), at, about={"hex": hex, "obstacle": kind})


def _about(state: State, unit: str) -> dict[str, str]:
    piece = state.pieces[unit]
    about = {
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
    return {name: value for name, value in about.items() if value}


def _look(state: State, unit: str) -> _Look:
    piece, board = state.pieces[unit], state.board
    text, colours, battalion = f"{unit} ?", _UNKNOWN, ""
    if piece.counter and piece.side == CHECHENS:
        text, colours = f"{unit} {_KINDS.get(state.counter(unit).type, '')}", _CHECHEN
    elif piece.counter:
        formation = state.counter(unit).formation
        text, colours = unit, _131ST if formation.endswith("131") else _81ST
        battalion = formation[0] if "/" in formation else ""
    return _Look(
        text=f"{text}+{count}" if (count := carried(state, unit)) else text,
        colours=colours,
        bearing=board.grid.bearing(board.facings.index(piece.facing)) if piece.facing else None,
        upper=piece.level == "upper",
        status=piece.status,
        activated=piece.activated,
        aboard=piece.carrier is not None,
        hidden=not piece.shown,
        battalion=battalion,
    )


def _breadth(text: str) -> float:
    """In letter heights, and in the widest font that a viewer is likely to fall back on."""
    return sum(0.38 if c in " -Iflrt" else 0.95 if c in "MW+" else 0.71 for c in text)


def _strip(look: _Look, height: float) -> list[Shape]:
    """Facing and level on the left, status on the right. None relies on colour alone."""
    strong, pale = look.colours
    face, letters = (pale, strong) if look.activated else (strong, PAPER)
    top, edge = -height / 2, Stroke(INK, 0.012)
    left = -_HALF + _CELL * look.aboard
    whole = Box(left, top, _HALF - left, height)
    size = min(0.16, height * 0.88)
    shapes: list[Shape] = [rectangle(whole, face, edge)]
    if not look.aboard:
        cell, dart = (INK, PAPER) if look.upper else (PAPER, INK)
        shapes.append(rectangle(Box(left, top, _CELL, height), cell, edge))
        if look.bearing is not None:
            points = [(x * size / 0.16, y * size / 0.16) for x, y in _DART]
            shapes.append(Group([Polygon(points, dart)], (left + _CELL / 2, 0), look.bearing))
    cell, figure = _STATUSES.get(look.status, (PAPER, strong))
    sign = look.battalion if look.status == "normal" else look.status[0].upper()
    room = 2 * _HALF - _CELL * (2 if sign else 1)
    fitted = min(size, (room - 0.02) / _breadth(look.text))
    middle = -_HALF + _CELL + room / 2
    shapes.append(Label((middle, fitted * 0.36), look.text, fitted, letters, bold=True))
    if sign:
        shapes.append(rectangle(Box(_HALF - _CELL, top, _CELL, height), cell, edge))
        at = _HALF - _CELL / 2, size * 0.36
        shapes.append(Label(at, sign, size, figure, bold=look.status != "normal"))
    if look.hidden:
        shapes.append(rectangle(whole, None, Stroke(PAPER, 0.022, (0.03, 0.06))))
    return shapes
