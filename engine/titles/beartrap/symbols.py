"""The symbol of each type of unit that stands on the map."""

from collections.abc import Iterator
from math import cos, pi, sin

from engine.table.title.shapes import Key, Shape
from engine.table.title.symbols import CROSS, TRACK, WHEELED, Run, arc, framed
from engine.titles.beartrap.sheets import UnitType

_BAR: list[Run] = [[(x, -1), (x, 1)] for x in (-0.9, -0.8, -0.7)]
_ANTI_TANK: Run = [(-1, 1), (0, -1), (1, 1)]
_FLAME: Run = [(-0.25, 0.7), *arc(0, -0.3, 0.25, 0.38, pi), (0.25, 0)]
_SIGHT: list[Run] = [
    [*arc(0, 0, 0.36, 0.54, 0), *arc(0, 0, 0.36, 0.54, pi)],
    [(-0.65, 0), (0.65, 0)],
    WHEELED,
]
_FLAG: Run = [(-0.4, 0.75), (-0.4, -0.7), (0.55, -0.3), (-0.4, 0.1)]
_STAR: Run = [(0.55 * sin(n * 0.8 * pi), 0.08 - 0.8 * cos(n * 0.8 * pi)) for n in range(6)]
#: What the legend calls it, and its sign.
_SIGNS: dict[UnitType, tuple[str, list[Run]]] = {
    "infantry": ("infantry", CROSS),
    "heavy-weapons": ("heavy weapons", [*CROSS, *_BAR]),
    "rpg": ("RPG team", [_ANTI_TANK]),
    "schmel": ("Schmel", [_FLAME]),
    "sniper": ("sniper", _SIGHT),
    "leader": ("leader", [_FLAG]),
    "named-leader": ("leader", [_FLAG]),
    "president": ("president", [_STAR]),
    "t-80": ("tank", [TRACK]),
    "t-62": ("tank", [TRACK]),
    "btr": ("BTR", [*CROSS, TRACK, WHEELED]),
    "bmp": ("BMP", [*CROSS, TRACK]),
}


def symbol(type: UnitType, width: float, height: float) -> list[Shape]:
    return framed(_SIGNS[type][1], width, height)


def symbol_keys() -> Iterator[Key]:
    return (Key(name, framed(sign, 0.38, 0.26)) for name, sign in dict(_SIGNS.values()).items())
