"""The pieces on a printed map. A stack is spread out as strips, so that every id can be read."""

from collections.abc import Iterator

from engine.grid.hexes import Hex, Point
from engine.table.title.shapes import (
    INK,
    PAPER,
    SMALL_PRINT,
    Box,
    Disc,
    Group,
    Key,
    Label,
    Polygon,
    Shape,
    Stroke,
    rectangle,
)
from engine.titles.beartrap.looks import (
    CHECHEN,
    OF_131ST,
    STATUS_COLOURS,
    UNKNOWN,
    Look,
    about,
    look_of,
)
from engine.titles.beartrap.markers import ground_markers, obstacle
from engine.titles.beartrap.overflow import card, spare_hex
from engine.titles.beartrap.state import State

#: A stack starts below its hex's number. Up to three strips end above the name of the place.
_TOP, _ROOM, _THICKEST, _THINNEST = -0.315, 0.54, 0.25, 0.175
_HALF, _FACING_CELL, _SIGN_CELL = 0.48, 0.16, 0.135
#: The strips that a hex holds. In a taller stack, passengers are only counted on their carrier.
_ROOMY = 4


_KINDS = {
    "infantry": "Inf", "heavy-weapons": "HW", "rpg": "RPG", "sniper": "Snp", "t-62": "T62",
    "leader": "Ldr", "named-leader": "Ldr", "president": "Dud",
}  # fmt: skip
_131ST_CELL = "#c9a6dc"
#: An arrow with a shaft, since a bare dart seems to point along any of its corners.
_ARROW = (
    (0.082, 0), (0, 0.05), (0, 0.016), (-0.078, 0.016), (-0.078, -0.016), (0, -0.016), (0, -0.05),
)  # fmt: skip


def counters(state: State) -> Iterator[Group]:
    yield from ground_markers(state)
    taken = {*state.stacks, *state.obstacles}
    for hex in sorted(taken):
        yield from _stack(state, hex, taken)


def counter_keys() -> Iterator[Key]:
    foot, rebel = Look("INF-1", bearing=60, battalion="1"), Look("C-1", CHECHEN, bearing=-120)
    looks: dict[str, Look] = {
        "81st, battalion 1": foot,
        "131st, battalion 3": Look("T80-1", OF_131ST, bearing=60, battalion="3"),
        "Chechen": rebel,
        "unknown": Look("C-2", UNKNOWN, hidden=True),
        "hidden from foe": rebel._replace(hidden=True),
        "facing east": foot._replace(bearing=0),
        "upper level": foot._replace(upper=True),
        "has acted": foot._replace(activated=True),
        "carrying two": Look("BTR-1", bearing=60, carrying=2),
        "passenger": foot._replace(aboard=True, bearing=None),
    }
    for status in STATUS_COLOURS:
        looks[status] = foot._replace(status=status)
    return (Key(meaning, _strip(look, _THICKEST)) for meaning, look in looks.items())


def _stack(state: State, hex: Hex, taken: set[Hex]) -> Iterator[Group]:
    """What the hex has no room for goes on cards nearby, whose hexes are added to `taken`."""
    units, blocked = state.at(hex, "upper") + state.at(hex, "ground"), hex in state.obstacles
    if len(everyone := state.with_passengers(units)) + blocked <= _ROOMY:
        units = everyone
    grid = state.board.grid
    fitting = _ROOMY - blocked
    if (len(units) - fitting) % _ROOMY and len(units) > fitting:
        # There is room to spare on the last card, so the name of the place can stay in sight.
        fitting -= 1
    here, rest = units[:fitting], units[fitting:]
    batches: list[tuple[Hex, list[str]]] = []
    for start in range(0, len(rest), _ROOMY):
        batch, spare = rest[start : start + _ROOMY], spare_hex(state, hex, taken)
        taken.add(spare)
        batches.append((spare, batch))
        yield card(grid, hex, spare, _TOP + len(batch) * _THINNEST)
    height, places = _rows(grid.centre(hex), len(here) + blocked)
    for unit, at in zip(here, places, strict=False):
        yield Group(_strip(look_of(state, unit), height), at, about=about(state, unit))
    if blocked:
        kind = state.obstacles[hex]
        yield Group(obstacle(kind, height), places[-1], about={"hex": hex, "obstacle": kind})
    for spare, batch in batches:
        x, y = grid.centre(spare)
        for n, unit in enumerate(batch):
            at = x, y + _TOP + (n + 0.5) * _THINNEST
            moved = about(state, unit) | {"overflow": spare}
            yield Group(_strip(look_of(state, unit), _THINNEST), at, about=moved)


def _rows(centre: Point, count: int) -> tuple[float, list[Point]]:
    """The height of each strip, and their middles."""
    height = max(min(_THICKEST, _ROOM / count), _THINNEST)
    top = max(_TOP, -0.045 - count * height / 2)
    return height, [(centre[0], centre[1] + top + (n + 0.5) * height) for n in range(count)]


def _text(look: Look) -> str:
    text = look.unit
    if look.livery == UNKNOWN:
        text += " ?"
    elif look.livery == CHECHEN and look.counter:
        text += f" {_KINDS.get(look.counter.type, '')}"
    return f"{text}+{look.carrying}" if look.carrying else text


def _strip(look: Look, height: float) -> list[Shape]:
    """Facing and level on the left, status on the right. None relies on colour alone."""
    face, faded, letters = look.livery
    top, edge = -height / 2, Stroke(INK, 0.014)
    left = -_HALF + _FACING_CELL * look.aboard
    whole = Box(left, top, _HALF - left, height)
    size = 0.16 if height > 0.2 else SMALL_PRINT
    shapes: list[Shape] = [rectangle(whole, faded if look.activated else face, edge)]
    if not look.aboard:
        cell, arrow = (INK, PAPER) if look.upper else (PAPER, INK)
        shapes.append(rectangle(Box(left, top, _FACING_CELL, height), cell, edge))
        if look.bearing is not None:
            shapes.append(
                Group([Polygon(_ARROW, arrow)], (left + _FACING_CELL / 2, 0), look.bearing)
            )
    sign = look.battalion if look.status == "normal" else look.status[0].upper()
    start, end = -_HALF + _FACING_CELL, _HALF - _SIGN_CELL * bool(sign)
    if look.activated:
        shapes.append(Disc((end - 0.05, 0), 0.03, letters))
        end -= 0.07
    at = (start + end) / 2, size * 0.36
    shapes.append(Label(at, _text(look), size, letters, bold=True, room=end - start - 0.05))
    if sign:
        plain = (_131ST_CELL, INK) if look.livery == OF_131ST else (PAPER, INK)
        cell, figure = STATUS_COLOURS.get(look.status, plain)
        shapes.append(rectangle(Box(_HALF - _SIGN_CELL, top, _SIGN_CELL, height), cell, edge))
        shapes.append(Label((_HALF - _SIGN_CELL / 2, at[1]), sign, size, figure, bold=True))
    if look.hidden:
        shapes.append(rectangle(whole, None, Stroke(PAPER, 0.024)))
        shapes.append(rectangle(whole, None, Stroke(INK, 0.024, (0.03, 0.065))))
    return shapes
