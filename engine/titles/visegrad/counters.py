"""What lies on the map: units, and the marks of who holds a city or has wrecked a centre."""

from collections.abc import Collection, Iterator
from math import cos, pi, sin

from engine.table.scene import (
    INK,
    PAPER,
    Box,
    Colour,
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
from engine.titles.visegrad.names import ADJECTIVES, PARTIES
from engine.titles.visegrad.nations import ALLIES, RUSSIA
from engine.titles.visegrad.state import State

#: The baseline of a place's name, clear of a full stack and of the next row's hex numbers.
NAME_LINE = 0.38

#: A stack is spread out as strips, in the room between the hex's number and its name.
_STACK_MIDDLE, _STACK_HEIGHT, _STRIP_HEIGHT = -0.035, 0.57, 0.27
_PALE = {RUSSIA: "#f9d9d4", ALLIES: "#d6e4fa"}
_INDUSTRY, _RUIN = "#7b1fa2", "#55504a"
_FACTORY = (
    *((-0.17, 0.13), (-0.17, -0.03), (-0.06, -0.1), (-0.06, -0.03), (0.05, -0.1)),
    *((0.05, -0.03), (0.09, -0.03), (0.09, -0.19), (0.17, -0.19), (0.17, 0.13)),
)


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
        mark = _city(PARTIES[side].colour, board.cities[hex].capital)
        shapes = [] if hex in state.stacks else [mark]
        yield Group(shapes, grid.centre(hex), about={"hex": hex, "control": side})
    for hex in board.centres:
        wrecked = hex in state.wrecked
        shapes = [] if hex in state.stacks else _centre(wrecked)
        # The word stays in sight when a stack covers the sign.
        word, colour = ("wrecked", _RUIN) if wrecked else ("industry", _INDUSTRY)
        if not (board.hexes[hex].city or board.hexes[hex].label):
            shapes.append(Label((0, NAME_LINE), word, 0.15, colour, bold=True, halo=PAPER))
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
            yield Group(_strip(id, side, factor, marks, height), at, about=about)


def counter_keys() -> Iterator[Key]:
    for side, adjective in ADJECTIVES.items():
        yield Key(f"{adjective}-held city", [_city(PARTIES[side].colour, capital=False)])
    yield Key("capital", [_city(PARTIES[ALLIES].colour, capital=True)])
    yield Key("industrial centre", _centre(wrecked=False))
    yield Key("wrecked centre", _centre(wrecked=True))
    for side, adjective in ADJECTIVES.items():
        yield Key(f"{adjective} unit", _strip("Unit", side, 8, ()))
    for mark, factor in ("reduced", 4), ("out of supply", 4), ("interdicted", 8):
        yield Key(mark, _strip("Unit", ALLIES, factor, [mark]))


def _strip(
    id: str, side: str, factor: int, marks: Collection[str], height: float = _STRIP_HEIGHT
) -> list[Shape]:
    """Each condition differs in lightness or outline too, so that it survives a grey print."""
    colour, top = PARTIES[side].colour, -height / 2
    face, letters = (_PALE[side], colour) if "reduced" in marks else (colour, PAPER)
    panel, figure = (INK, "#ffe14d") if "out of supply" in marks else (PAPER, INK)
    whole, edge = Box(-0.46, top, 0.92, height), Stroke(INK, 0.012)
    shapes: list[Shape] = [
        rectangle(whole, face, edge),
        rectangle(Box(0.23, top, 0.23, height), panel, edge),
        Label((-0.115, 0.055), id, 0.155 * min(1, 6 / len(id)), letters, bold=True),
        Label((0.345, 0.055), str(factor), 0.155, figure, bold=True),
    ]
    if "interdicted" in marks:
        shapes.append(rectangle(whole, None, Stroke("#ffe14d", 0.035)))
        shapes.append(rectangle(whole, None, Stroke(INK, 0.035, (0.03, 0.1))))
    return shapes


def _city(colour: Colour, capital: bool) -> Shape:
    rim = Stroke(PAPER, 0.025)
    if not capital:
        return Disc((0, 0), 0.105, colour, rim)
    rays = ((0.09 if n % 2 else 0.21, n * pi / 5) for n in range(10))
    return Polygon(
        [(reach * sin(angle), -reach * cos(angle)) for reach, angle in rays], colour, rim
    )


def _centre(wrecked: bool) -> list[Shape]:
    if not wrecked:
        return [Polygon(_FACTORY, _INDUSTRY, Stroke(PAPER, 0.02))]
    cross = [[(-0.19, -0.16), (0.19, 0.16)], [(-0.19, 0.16), (0.19, -0.16)]]
    return [Polygon(_FACTORY, "#cfc9c0", Stroke(_RUIN, 0.015)), Lines(cross, Stroke(INK, 0.04))]
