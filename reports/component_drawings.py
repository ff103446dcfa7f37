"""A set of components, drawn for proof-reading."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from msgspec import convert
from msgspec.structs import asdict

from engine.record.canon import Json
from engine.table.title.definition import Title
from engine.table.title.shapes import (
    INK,
    PAPER,
    BaseMap,
    Box,
    Group,
    Jpeg,
    Label,
    Polygon,
    Shape,
    Stroke,
    rectangle,
)
from reports.svg import map_svg, page_svg

_ACROSS, _SIDE, _GAP, _TEXT = 10, 2.0, 0.15, 0.15
_FIT = "#d4006a"


def proofs(title: Title[Any], components: Json, backdrop: bytes | None = None) -> dict[str, bytes]:
    """By file name. The map is empty, and each counter shows every value of its row."""
    assert title.component_format is not None
    state = title.opening(title.board(components), *title.settings(None, {}))
    units: list[Any] = getattr(convert(components, title.component_format.shape), "units", [])
    pitch = _SIDE + _GAP
    tiles: list[Shape] = [
        Group([*_tile(title, unit)], (_GAP + n % _ACROSS * pitch, _GAP + n // _ACROSS * pitch))
        for n, unit in enumerate(units)
    ]
    page = Box(0, 0, _ACROSS * pitch + _GAP, -(-len(units) // _ACROSS) * pitch + _GAP)
    counters = page_svg(f"{title.name}: counters", page, tiles)
    drawn = {"map.svg": map_svg(title, state, backdrop), "counters.svg": counters}
    if backdrop:
        assert title.presentation.base_map
        drawn["fit.svg"] = _fit(title.presentation.base_map(state.board), backdrop)
        drawn["hexes.svg"] = map_svg(title, state)
    return drawn


def _fit(base: BaseMap, backdrop: bytes) -> bytes:
    """The grid and its numbers over the picture."""
    grid = base.grid
    outlines = [Polygon(grid.corners(hex), None, Stroke(_FIT, 0.02)) for hex in grid.axial]
    numbers = [Label(grid.centre(hex), hex, 0.2, _FIT, halo=PAPER) for hex in grid.axial]
    return page_svg("The fit", base.bounds, [Jpeg(base.bounds, backdrop), *outlines, *numbers])


def _tile(title: Title[Any], unit: Any) -> Iterator[Shape]:
    values = {name: value for name, value in asdict(unit).items() if value or name == "movement"}
    yield rectangle(Box(0, 0, _SIDE, _SIDE), PAPER, Stroke(INK, 0.02))
    yield rectangle(Box(0, 0, _SIDE, 0.38), title.presentation.parties[unit.side].colour)
    yield Label((_SIDE / 2, 0.27), values.pop("unit"), 0.22, PAPER, bold=True)
    lines = wrap(values.pop("name", ""), 18)[:2]
    names = len(lines)
    lines += [name.replace("_", " ") if v is True else f"{name}: {v}" for name, v in values.items()]
    spacing = min(_TEXT * 1.3, (_SIDE - 0.5) / len(lines))
    for n, line in enumerate(lines, 1):
        yield Label((0.1, 0.4 + n * spacing), line, _TEXT, bold=n <= names, anchor="start")
