"""The map of Grozny, as shapes."""

from collections.abc import Iterator
from statistics import fmean

from engine.table.title.shapes import (
    PAPER,
    BaseMap,
    Group,
    Key,
    Label,
    Polygon,
    Shape,
    Stroke,
    fill_key,
    hex_fill,
    hex_numbers,
)
from engine.titles.beartrap import scenery, streets
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.counters import counter_keys
from engine.titles.beartrap.markers import marker_keys
from engine.titles.beartrap.terms import STADIUM

_FILLS = {"clear": "#f5efd6", "woods": "#b9cc98", "built-up": "#dcd6ca", "landmark": "#e3b873"}
#: The baseline of a place's name, just clear of the next row's hex numbers.
_NAME_LINE = 0.385


def base_map(board: Board) -> BaseMap:
    shapes = [
        *_ground(board),
        *streets.river(board),
        *streets.roads(board),
        *_sights(board),
        *streets.street_names(board),
        *hex_numbers(board.grid),
        *_names(board),
    ]
    counters = [*marker_keys(), *counter_keys()]
    return BaseMap(board.grid, shapes, [*_keys(), *streets.street_keys(), *counters], counters)


def _ground(board: Board) -> Iterator[Shape]:
    grid = board.grid
    for hex, row in board.hexes.items():
        yield hex_fill(
            grid, hex, _FILLS[row.terrain], terrain=row.terrain, name=row.landmark or row.label
        )
    for hex, row in board.hexes.items():
        if row.terrain == "woods":
            yield Group([*scenery.trees(hex)], grid.centre(hex))
        elif row.terrain == "built-up" and not row.hotel:
            bearings = [*map(grid.bearing, streets.ways_out(board, hex))]
            yield Group([*scenery.houses(hex, bearings)], grid.centre(hex))


def _sights(board: Board) -> Iterator[Shape]:
    grid = board.grid
    for hex in board.landmarks:
        yield Polygon(grid.corners(hex), None, Stroke(scenery.MONUMENT, 0.03))
        sign = scenery.arena() if board.hexes[hex].landmark == STADIUM else scenery.monument()
        yield Group(sign, grid.centre(hex))
    for hex in board.hotels:
        yield Group(scenery.hotel(), grid.centre(hex), about={"hotel": hex})


def _names(board: Board) -> Iterator[Shape]:
    for hex, row in board.hexes.items():
        if row.label and not row.landmark:
            x, y = board.grid.centre(hex)
            yield Label((x, y + _NAME_LINE), row.label, 0.16, "#3d4a3a", halo=PAPER)
    for name, hexes in board.buildings.items():
        centres = [*map(board.grid.centre, hexes)]
        south = max(y for _, y in centres)
        at = fmean(x for x, y in centres if y == south), south + _NAME_LINE
        yield Label(at, name.upper(), 0.17, scenery.MONUMENT, bold=True, halo=PAPER)


def _keys() -> Iterator[Key]:
    yield from (fill_key(name, fill, *scenery.sample(name)) for name, fill in _FILLS.items())
    yield Key("hotel", scenery.hotel())
