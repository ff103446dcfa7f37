"""What the fighting does to the ground: rubble, obstacles, shelling, and who holds a landmark."""

from collections.abc import Iterator
from math import cos, pi, sin

from engine.grid.hexes import Grid, Hex, Point
from engine.table.title.shapes import (
    INK,
    PAPER,
    Box,
    Colour,
    Group,
    Key,
    Label,
    Lines,
    Polygon,
    Shape,
    Stroke,
    hexsides,
    line_key,
    rectangle,
)
from engine.titles.beartrap.names import ADJECTIVES, OBSTACLES, PARTIES
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import Obstacle

_BARRAGE = Stroke("#e8590c", 0.055, (0.1, 0.11))
_RUIN = Stroke("#3a332e", 0.05, (0.02, 0.085))
_DEBRIS = ((-0.33, -0.17), (-0.06, -0.13), (0.26, -0.18), (-0.22, 0.06), (0.1, 0.04),
           (0.35, 0.08), (-0.3, 0.24), (-0.02, 0.3), (0.22, 0.26))  # fmt: skip


def ground_markers(state: State) -> Iterator[Group]:
    """They reach to a hex's rim, so that a stack cannot hide them."""
    grid = state.board.grid
    for hex in state.rubble:
        rim = Polygon(_corners(grid, hex), None, _RUIN)
        yield Group([rim, *_debris(9)], grid.centre(hex), about={"hex": hex, "rubble": "true"})
    for hex, side in state.control.items():
        colour = PARTIES[side].colour
        # It stays open at the foot, where the landmark's name is.
        corners = _corners(grid, hex)
        sides = zip(corners, [*corners[1:], corners[0]], strict=True)
        border = Lines([(a, b) for a, b in sides if a[1] + b[1] < 0.1], Stroke(colour, 0.055))
        flag = Group(_flag(colour, ADJECTIVES[side][0]), (-0.3, -0.4))
        yield Group([border, flag], grid.centre(hex), about={"hex": hex, "control": side})
    for hex in state.shelled:
        zone = grid.within(hex, 1)
        outer = [(each, d) for each in zone for d in range(6) if grid.ring[each][d] not in zone]
        x, y = grid.centre(hex)
        burst = Group([_burst()], (x + 0.31, y - 0.4))
        yield Group(
            [hexsides(grid, outer, _BARRAGE), burst], about={"hex": hex, "interdiction": "true"}
        )


def obstacle(kind: Obstacle, height: float) -> list[Shape]:
    """As big as a counter, since it takes its place in the stack."""
    face, letters = ("#ffd43b", INK) if kind == "block" else ("#33302d", PAPER)
    arm = min(height / 2 - 0.03, 0.055)
    crosses = [[(x - arm, -y), (x + arm, y)] for x in (-0.35, 0.35) for y in (arm, -arm)]
    return [
        rectangle(Box(-0.45, -height / 2, 0.9, height), face, Stroke(INK, 0.012)),
        Lines(crosses, Stroke(letters, 0.025)),
        Label((0, min(0.05, height * 0.28)), kind.upper(), min(0.14, height * 0.8), letters, True),
    ]


def marker_keys() -> Iterator[Key]:
    yield Key("rubble", [Group([*_debris(3)], (0, 0.16))])
    yield Key(OBSTACLES["block"], obstacle("block", 0.24))
    yield Key(OBSTACLES["wreck"], obstacle("wreck", 0.24))
    yield Key("interdiction fire", [*line_key("", _BARRAGE).sample, _burst()])
    for side, adjective in ADJECTIVES.items():
        yield Key(f"{adjective} control", _flag(PARTIES[side].colour, adjective[0]))


def _corners(grid: Grid, hex: Hex) -> list[Point]:
    east, south = grid.centre(hex)
    return [(x - east, y - south) for x, y in grid.corners(hex)]


def _debris(count: int) -> Iterator[Shape]:
    slab = Polygon(
        ((-0.11, -0.05), (0.03, -0.1), (0.12, 0.03), (-0.03, 0.09)), "#5d534b", Stroke(PAPER, 0.012)
    )
    return (Group([slab], at, 67 * n) for n, at in enumerate(_DEBRIS[:count]))


def _flag(colour: Colour, letter: str) -> list[Shape]:
    cloth = rectangle(Box(-0.09, -0.085, 0.18, 0.17), colour, Stroke(PAPER, 0.015))
    return [cloth, Label((0, 0.05), letter, 0.14, PAPER, bold=True)]


def _burst() -> Shape:
    rays = ((0.06 if n % 2 else 0.14, n * pi / 8) for n in range(16))
    points = [(reach * sin(angle), reach * cos(angle)) for reach, angle in rays]
    return Polygon(points, _BARRAGE.colour, Stroke(INK, 0.01))
