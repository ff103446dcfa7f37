"""The map, as shapes."""

from collections.abc import Iterator
from itertools import cycle
from math import dist
from statistics import fmean

from engine.grid.hexes import Hex, Point
from engine.table.title.shapes import (
    INK,
    PAPER,
    BaseMap,
    Disc,
    Key,
    Label,
    Lines,
    Shape,
    Stroke,
    fill_key,
    hex_fill,
    hex_numbers,
    hexsides,
    line_key,
)
from engine.titles.visegrad.board import Board
from engine.titles.visegrad.counters import NAME_LINE, counter_keys
from engine.titles.visegrad.relief import IN_A_HEX, IN_A_KEY, signs, winding
from engine.titles.visegrad.sheets import Road
from engine.titles.visegrad.symbols import symbol_keys

#: From the easiest going to the hardest: a mixed hex takes the colour of its last.
_FILLS = {
    "clear": "#faf6e8",
    "forest": "#bfd8a9",
    "rough": "#ecdcb6",
    "marsh": "#cde8de",
    "mountain": "#c7ae96",
    "sea": "#cfe4f4",
}
#: For terrain that an owner adds.
_SPARE_FILLS = ("#d9c2e0", "#f0b9a8", "#c3c7d1", "#e8e07f")
_ROADS = {
    "highway": ("highway", Stroke("#8c8a85", 0.026)),
    "major-highway": ("major highway", Stroke("#eba94e", 0.07)),
    "e77": ("E77", Stroke("#4a3fb5", 0.055, (0.07, 0.1))),
}
_RIVER = Stroke("#4b93d1", 0.065)
_WATER = Stroke("#175a94", 0.13)
_BORDER = Stroke("#6d2b47", 0.032, (0.025, 0.065))
_COAST = Stroke("#5c6168", 0.025)
_ENTRY = Stroke("#24803b", 0.09, (0.002, 0.1423))


def base_map(board: Board) -> BaseMap:
    shapes = [*_ground(board), *_hexsides(board), *_roads(board), *_names(board)]
    counters = [*counter_keys(), *symbol_keys()]
    return BaseMap(board.grid, shapes, [*_keys(board), *counters], counters)


def _fills(board: Board) -> dict[str, str]:
    added = sorted({name for row in board.hexes.values() for name in row.terrain} - _FILLS.keys())
    return _FILLS | dict(zip(added, cycle(_SPARE_FILLS)))


def _ground(board: Board) -> Iterator[Shape]:
    colours = _fills(board)
    for hex, row in board.hexes.items():
        fills = [fill for name, fill in colours.items() if name in row.terrain] or [_FILLS["clear"]]
        terrain = " ".join(row.terrain)
        about = {"terrain": terrain, "country": row.country, "name": row.city or row.label}
        yield hex_fill(board.grid, hex, fills[-1], **about)
    for name in colours:
        centres = (board.grid.centre(h) for h, row in board.hexes.items() if name in row.terrain)
        yield from signs(name, [(x + dx, y + dy) for x, y in centres for dx, dy in IN_A_HEX])


def _hexsides(board: Board) -> Iterator[Shape]:
    grid, land = board.grid, board.land
    around = [(hex, d, other) for hex in land for d, other in enumerate(grid.ring[hex])]
    outer = [(hex, d) for hex, d, other in around if other not in land]
    yield hexsides(grid, outer, _COAST)
    yield hexsides(grid, [(hex, d) for hex, d in outer if land[hex].edge], _ENTRY)
    for closed, stroke in (False, _RIVER), (True, _WATER):
        rivers = [row for row in board.components.rivers if (row.river == "sea") == closed]
        banks = hexsides(grid, [(r.start, grid.direction(r.start, r.end)) for r in rivers], stroke)
        yield banks if closed else winding(banks)
    borders = [
        (hex, d)
        for hex, d, other in around
        if other and other in land and hex < other and land[hex].country != land[other].country
    ]
    yield hexsides(grid, borders, _BORDER)


def _roads(board: Board) -> Iterator[Shape]:
    for kind, (_, stroke) in _ROADS.items():
        roads = [road for road in board.components.roads if road.kind == kind]
        yield Lines([(board.grid.centre(r.start), _road_end(board, r)) for r in roads], stroke)


def _road_end(board: Board, road: Road) -> Point:
    grid = board.grid
    if road.end in grid:
        return grid.centre(road.end)
    exits = (grid.hexside(road.start, d) for d, hex in enumerate(grid.ring[road.start]) if not hex)
    # Reinforcements come by road from the east (10.0).
    middles = (((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in exits)
    return max(middles, default=grid.centre(road.start))


def _names(board: Board) -> Iterator[Shape]:
    for country in sorted({row.country for row in board.land.values() if row.country}):
        x, y = board.grid.centre(_heartland(board, country))
        size = min(0.27, 2.6 / len(country))
        yield Label((x, y + 0.1), country.upper(), size, "#8d6a79", bold=True, halo=_FILLS["clear"])
    yield from hex_numbers(board.grid)
    for hex, row in board.land.items():
        x, y = board.grid.centre(hex)
        if row.label and hex not in board.cities:
            yield Disc((x, y), 0.05, INK)
        if name := row.city or row.label:
            yield Label((x, y + NAME_LINE), name, 0.16, bold=bool(row.city), halo=PAPER)


def _heartland(board: Board, country: str) -> Hex:
    """Near the middle of the country, where its name hides nothing that matters."""
    grid = board.grid
    hexes = [hex for hex, row in board.land.items() if row.country == country]
    xs, ys = zip(*map(grid.centre, hexes), strict=True)
    middle = fmean(xs), fmean(ys)

    def clutter(hex: Hex) -> float:
        level = [
            h for h in grid.within(hex, 1) if abs(grid.centre(h)[1] - grid.centre(hex)[1]) < 0.6
        ]
        places = sum(h in board.cities or h in board.centres for h in level)
        abroad = 3 - sum(board.country(h) == country for h in level)
        roads = sum(h in board.highways for h in level)
        return dist(grid.centre(hex), middle) + 3 * places + 2 * abroad + 0.7 * roads

    return min(hexes, key=clutter)


def _keys(board: Board) -> Iterator[Key]:
    yield from (
        fill_key(name, fill, *signs(name, IN_A_KEY)) for name, fill in _fills(board).items()
    )
    yield Key("river", [winding(Lines([[(-0.3, 0), (0.3, 0)]], _RIVER))])
    if any(row.river == "sea" for row in board.components.rivers):
        yield line_key("sea hexside", _WATER)
    yield from (line_key(name, stroke) for name, stroke in _ROADS.values())
    yield line_key("border", _BORDER)
    yield line_key("entry edge", _ENTRY)
