"""What lies on the map: units, and the marks of who holds a city or has wrecked a centre."""

from collections.abc import Collection, Iterator
from math import cos, pi, sin
from typing import NamedTuple

from engine.table.title.shapes import (
    INK,
    PAPER,
    SMALL_PRINT,
    Box,
    Disc,
    Group,
    Key,
    Label,
    Lines,
    Polygon,
    Shape,
    Stroke,
    rectangle,
)
from engine.titles.visegrad.names import ADJECTIVES
from engine.titles.visegrad.nations import ALLIES, RUSSIA
from engine.titles.visegrad.sheets import UnitType
from engine.titles.visegrad.state import State
from engine.titles.visegrad.symbols import symbol

#: The baseline of a place's name, clear of a full stack and of the next row's hex numbers.
NAME_LINE = 0.385

#: A stack is spread out as strips, in the room between the hex's number and its name.
_STACK_MIDDLE, _STACK_HEIGHT, _STRIP_HEIGHT = -0.045, 0.54, 0.26
#: Face and letters. One side is dark and the other light, which no printer or eye confuses.
_LIVERY = {RUSSIA: ("#a51f18", PAPER), ALLIES: ("#cfe2fb", "#0f2f63")}
_EDGE, _WARNING = Stroke(INK, 0.016), "#ffe14d"
_INDUSTRY, _RUIN = "#7b1fa2", "#55504a"
_FACTORY = (
    *((-0.17, 0.13), (-0.17, -0.03), (-0.06, -0.1), (-0.06, -0.03), (0.05, -0.1)),
    *((0.05, -0.03), (0.09, -0.03), (0.09, -0.19), (0.17, -0.19), (0.17, 0.13)),
)


class _Look(NamedTuple):
    id: str
    side: str
    type: UnitType
    factor: int
    marks: Collection[str] = ()


def conditions(state: State, id: str) -> list[str]:
    unit = state.units[id]
    marks = {
        "reduced": unit.reduced,
        "out of supply": unit.out_of_supply,
        "interdicted": id in state.interdicted,
    }
    return [name for name, present in marks.items() if present]


def counters(state: State) -> Iterator[Group]:
    board, grid = state.board, state.board.grid
    for hex, side in state.control.items():
        mark = _city(side, board.cities[hex].capital)
        shapes = [] if hex in state.stacks else [mark]
        yield Group(shapes, grid.centre(hex), about={"hex": hex, "control": side})
    for hex in board.centres:
        wrecked = hex in state.wrecked
        shapes = [] if hex in state.stacks else _centre(wrecked)
        # The word stays in sight when a stack covers the sign.
        word, colour = ("wrecked", _RUIN) if wrecked else ("industry", _INDUSTRY)
        if not (board.hexes[hex].city or board.hexes[hex].label):
            shapes.append(Label((0, NAME_LINE), word, SMALL_PRINT, colour, bold=True, halo=PAPER))
        about = {"hex": hex, "centre": "wrecked" if wrecked else "standing"}
        yield Group(shapes, grid.centre(hex), about=about)
    for hex, stack in sorted(state.stacks.items()):
        x, y = grid.centre(hex)
        height = min(_STRIP_HEIGHT, _STACK_HEIGHT / len(stack))
        for n, id in enumerate(stack):
            side, marks, factor = board.sides[id], conditions(state, id), state.factor(id)
            about = {"unit": id, "hex": hex, "side": side, "factor": str(factor)}
            about |= {mark.replace(" ", "-"): "true" for mark in marks}
            at = x, y + _STACK_MIDDLE + (n - (len(stack) - 1) / 2) * height
            look = _Look(id, side, board.counters[id].type, factor, marks)
            yield Group(_strip(look, height) if len(stack) > 1 else _tile(look), at, about=about)


def counter_keys() -> Iterator[Key]:
    for side, adjective in ADJECTIVES.items():
        yield Key(f"{adjective}-held city", [_city(side, capital=False)])
    stars = (
        Group([_city(side, capital=True)], (x, 0)) for side, x in ((RUSSIA, -0.22), (ALLIES, 0.22))
    )
    yield Key("capital", [*stars])
    yield Key("industrial centre", _centre(wrecked=False))
    yield Key("wrecked centre", _centre(wrecked=True))
    for side, adjective in ADJECTIVES.items():
        yield Key(f"{adjective} unit", _strip(_Look("Unit", side, "infantry", 8)))
    for mark, factor in ("reduced", 4), ("out of supply", 4), ("interdicted", 8):
        yield Key(mark, _strip(_Look("Unit", ALLIES, "infantry", factor, [mark])))


def _tile(look: _Look) -> list[Shape]:
    """A unit that is alone in its hex: symbol and factor above, name below."""
    face, letters = _LIVERY[look.side]
    whole = Box(-0.34, -0.26, 0.68, 0.52)
    return [
        rectangle(whole, face, _EDGE),
        Group(symbol(look.type, 0.35, 0.24), (-0.12, -0.095)),
        Label((0, 0.2), look.id, 0.165, letters, bold=True, room=0.61),
        *_factor(look, Box(0.085, -0.215, 0.215, 0.24), 0.18),
        *_interdiction(look, whole),
    ]


def _strip(look: _Look, height: float = _STRIP_HEIGHT) -> list[Shape]:
    face, letters = _LIVERY[look.side]
    whole, size = Box(-0.475, -height / 2, 0.95, height), min(SMALL_PRINT, height * 0.9)
    return [
        rectangle(whole, face, _EDGE),
        Group(symbol(look.type, 0.22, min(0.16, height * 0.78)), (-0.342, 0)),
        Label((0.032, size * 0.36), look.id, size, letters, bold=True, room=0.48),
        *_factor(look, Box(0.29, whole.top, 0.185, height), size),
        *_interdiction(look, whole),
    ]


def _factor(look: _Look, panel: Box, size: float) -> Iterator[Shape]:
    """Neither brackets nor a black panel relies on colour."""
    reduced = "reduced" in look.marks
    fill, figure = "#ffd9a0" if reduced else PAPER, INK
    if "out of supply" in look.marks:
        fill, figure = INK, _WARNING
    at = panel.left + panel.width / 2, panel.top + panel.height / 2 + size * 0.34
    text = f"({look.factor})" if reduced else str(look.factor)
    yield rectangle(panel, fill, Stroke(INK, 0.012))
    yield Label(at, text, size, figure, bold=True, room=panel.width - 0.025)


def _interdiction(look: _Look, whole: Box) -> Iterator[Shape]:
    if "interdicted" in look.marks:
        yield rectangle(whole, None, Stroke(_WARNING, 0.035))
        yield rectangle(whole, None, Stroke(INK, 0.035, (0.03, 0.1)))


def _city(side: str, capital: bool) -> Shape:
    """Dark and square for Russia, light and round for the Allies."""
    face, rim = _LIVERY[side]
    edge = Stroke(rim, 0.028)
    if capital:
        rays = ((0.085 if n % 2 else 0.19, n * pi / 5) for n in range(10))
        return Polygon([(far * sin(angle), -far * cos(angle)) for far, angle in rays], face, edge)
    if side == RUSSIA:
        return rectangle(Box(-0.11, -0.11, 0.22, 0.22), face, edge)
    return Disc((0, 0), 0.1, face, edge)


def _centre(wrecked: bool) -> list[Shape]:
    if not wrecked:
        return [Polygon(_FACTORY, _INDUSTRY, Stroke(PAPER, 0.02))]
    cross = [[(-0.19, -0.16), (0.19, 0.16)], [(-0.19, 0.16), (0.19, -0.16)]]
    return [Polygon(_FACTORY, "#cfc9c0", Stroke(_RUIN, 0.015)), Lines(cross, Stroke(INK, 0.04))]
