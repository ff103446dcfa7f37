"""The pieces on a screen: square counters, which lie one on another as they do on a table."""

from collections.abc import Iterator
from math import cos, radians, sin

from engine.grid.hexes import Hex, Point
from engine.table.title.shapes import (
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
    fill_key,
    rectangle,
)
from engine.titles.beartrap.looks import (
    CHECHEN,
    OF_81ST,
    OF_131ST,
    STATUS_COLOURS,
    UNKNOWN,
    Look,
    about,
    look_of,
)
from engine.titles.beartrap.markers import ground_markers, marker_keys, obstacle
from engine.titles.beartrap.state import State
from engine.titles.beartrap.symbols import symbol, symbol_keys
from engine.titles.beartrap.terms import Status

_HALF = 0.31
_WHOLE = Box(-_HALF, -_HALF, 2 * _HALF, 2 * _HALF)
#: How far each counter lies from the one beneath it, and the top of a stack from its foot.
_STEP, _PASSENGER_STEP, _SPREAD = 0.11, 0.035, 0.26
#: Of facing. It points east, from the edge of a counter across the side of its hex.
_ARROW = ((0.65, 0), (0.46, 0.095), (0.47, 0.035), (0.32, 0.035),
          (0.32, -0.035), (0.47, -0.035), (0.46, -0.095))  # fmt: skip
_OBSTACLE_HEIGHT = 0.18


def tiles(state: State) -> Iterator[Group]:
    yield from ground_markers(state)
    for hex, kind in sorted(state.obstacles.items()):
        x, y = state.board.grid.centre(hex)
        at = x, y + (0.4 if hex in state.stacks else 0)
        yield Group(obstacle(kind, _OBSTACLE_HEIGHT), at, about={"hex": hex, "obstacle": kind})
    for hex in sorted(state.stacks):
        yield from _stack(state, hex)


def tile_keys() -> Iterator[Key]:
    yield from marker_keys()
    liveries = {"81st": OF_81ST, "131st": OF_131ST, "Chechen": CHECHEN, "unknown": UNKNOWN}
    yield from (fill_key(name, livery.face) for name, livery in liveries.items())
    yield fill_key("has acted", OF_81ST.faded, _tick((0, 0), PAPER))
    yield fill_key("hidden from foe", CHECHEN.face, *_hidden(Box(-0.3, -0.14, 0.6, 0.28)))
    yield Key("CF and MP", [Label((0, 0.07), "4-5", 0.21, bold=True)])
    yield Key("battalion", [Label((0, 0.06), "1", 0.15, bold=True)])
    yield Key("facing east", [_arrow(0, (-0.47, 0))])
    yield Key("upper level", _upper((0, 0)))
    yield Key("carrying two", _badge((0, 0), "+2", PAPER, INK))
    yield from (Key(status, _status((0, 0), status)) for status in STATUS_COLOURS)
    yield from symbol_keys()


def _stack(state: State, hex: Hex) -> Iterator[Group]:
    """From the bottom up. Passengers lie just under their carrier."""
    units, depths, depth = [], [], 0.0
    for unit in state.at(hex, "ground") + state.at(hex, "upper"):
        for each in *state.pieces[unit].passengers, unit:
            units.append(each)
            depths.append(depth)
            depth += _STEP if each == unit else _PASSENGER_STEP
    x, y = state.board.grid.centre(hex)
    for unit, depth in zip(units, depths, strict=True):
        shift = (depth - depths[-1] / 2) * _SPREAD / max(depths[-1], _SPREAD)
        look = look_of(state, unit)
        shapes = [*_tile(look)]
        if look.bearing is not None and not look.aboard:
            # Clear of the whole stack, so that the facing of a covered counter shows too.
            out = min(depths[-1], _SPREAD) / 4
            east, south = cos(radians(look.bearing)), sin(radians(look.bearing))
            shapes.append(_arrow(look.bearing, (out * east - shift, out * south + shift)))
        yield Group(shapes, (x + shift, y - shift), about=about(state, unit))


def _tile(look: Look) -> Iterator[Shape]:
    face, faded, letters = look.livery
    yield rectangle(_WHOLE, faded if look.activated else face, Stroke(INK, 0.018))
    yield Label((0, -0.175), look.unit, 0.135, letters, bold=True, room=0.52)
    if counter := look.counter:
        yield Group(symbol(counter.type, 0.32, 0.21), (0, -0.03))
        yield Label((0, 0.265), f"{counter.cf}-{counter.movement}", 0.21, letters, True, room=0.4)
    else:
        yield Label((0, 0.22), "?", 0.42, letters, bold=True)
    if look.battalion:
        yield Label((-0.235, 0.025), look.battalion, 0.15, letters, bold=True)
    if look.activated:
        yield _tick((0.235, -0.03), letters)
    if look.hidden:
        yield from _hidden(_WHOLE)
    if look.upper:
        yield from _upper((-_HALF - 0.02, -_HALF + 0.02))
    if look.carrying:
        yield from _badge((-_HALF, _HALF - 0.03), f"+{look.carrying}", PAPER, INK)
    if look.status != "normal":
        yield from _status((_HALF, _HALF - 0.03), look.status)


def _arrow(bearing: int, at: Point) -> Shape:
    return Group([Polygon(_ARROW, INK, Stroke(PAPER, 0.014))], at, bearing)


def _tick(at: Point, colour: Colour) -> Shape:
    return Group(
        [Lines([[(-0.045, 0), (-0.012, 0.04), (0.045, -0.05)]], Stroke(colour, 0.028))], at
    )


def _hidden(box: Box) -> Iterator[Shape]:
    yield rectangle(box, None, Stroke(PAPER, 0.028))
    yield rectangle(box, None, Stroke(INK, 0.028, (0.04, 0.075)))


def _badge(at: Point, text: str, fill: Colour, figure: Colour) -> list[Shape]:
    return [
        Disc(at, 0.108, fill, Stroke(INK, 0.014)),
        Label((at[0], at[1] + 0.05), text, 0.14, figure, bold=True, room=0.18),
    ]


def _upper(at: Point) -> list[Shape]:
    return _badge(at, "up", INK, PAPER)


def _status(at: Point, status: Status) -> list[Shape]:
    return _badge(at, status[0].upper(), *STATUS_COLOURS[status])
