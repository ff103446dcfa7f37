"""The NATO symbol of each type of unit."""

from collections.abc import Iterator
from math import pi

from engine.table.title.shapes import INK, Disc, Key, Shape
from engine.table.title.symbols import CROSS, TRACK, WHEELED, Run, arc, framed
from engine.titles.visegrad.sheets import UnitType

_CANOPY = [arc(x, 0.82, 0.24, 0.36, pi) for x in (-0.24, 0.24)]
_ROTOR: Run = [(-0.7, -0.5), (0.7, 0.5), (0.7, -0.5), (-0.7, 0.5), (-0.7, -0.5)]
_ANCHOR: list[Run] = [
    [(0, -0.72), (0, 0.7)],
    [(-0.28, -0.38), (0.28, -0.38)],
    arc(0, 0.1, 0.55, 0.6, 0),
]
_SIGNS: dict[UnitType, list[Run]] = {
    "armor": [TRACK],
    "mech": [*CROSS, TRACK],
    "motorized": [*CROSS, WHEELED],
    "infantry": CROSS,
    "artillery": [],
    "marine": _ANCHOR,
    "airborne": [*CROSS, *_CANOPY],
    "airmobile": [_ROTOR],
}


def symbol(type: UnitType, width: float, height: float) -> list[Shape]:
    """Around the origin."""
    shapes = framed(_SIGNS[type], width, height)
    return [*shapes, Disc((0, 0), height / 4.5, INK)] if type == "artillery" else shapes


def symbol_keys() -> Iterator[Key]:
    for type in _SIGNS:
        yield Key("mechanized" if type == "mech" else type, symbol(type, 0.38, 0.26))
