"""Grozny's roads, river and bridges, as shapes."""

from collections.abc import Iterator
from math import cos, radians, sin

from engine.grid.hexes import Grid, Hex, Point, opposite
from engine.table.title.shapes import Group, Key, Label, Lines, Shape, Stroke, hexsides
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.sheets import Road

Run = tuple[Point, Point]

_KERB, _PAVING, _AVENUE = Stroke("#6f6555", 0.21), Stroke("#ffffff", 0.175), "#fbe9a4"
_BANK, _WATER = Stroke("#3d6f99", 0.2), Stroke("#80b5dc", 0.15)
_PARAPET = Stroke("#55302a", 0.07)
_NAME_SIZE = 0.15
#: A little more than the mean width of a letter.
_LETTER = 0.53 * _NAME_SIZE


def river(board: Board) -> Iterator[Shape]:
    grid = board.grid
    sides = [(row.start, grid.direction(row.start, row.end)) for row in board.components.rivers]
    yield from (hexsides(grid, sides, stroke) for stroke in (_BANK, _WATER))


def roads(board: Board) -> Iterator[Shape]:
    links = [(road, _run(board, road)) for road in board.components.roads]
    yield from (Lines([run for _, run in links], stroke) for stroke in (_KERB, _PAVING))
    yield Lines([run for road, run in links if _grand(road)], _PAVING._replace(colour=_AVENUE))
    for road, run in links:
        if board.river_between(road.start, road.end):
            degrees = board.grid.bearing(board.grid.direction(road.start, road.end))
            yield Group([_bridge()], _middle(run), degrees, about={"bridge": road.start})


def ways_out(board: Board, hex: Hex) -> list[int]:
    """The directions in which roads leave a hex."""
    ends = sorted(board.roads.get(hex, ()))
    return [_direction(board, hex, end) for end in ends]


def street_names(board: Board) -> Iterator[Shape]:
    """Each along its longest straight stretch between junctions, if it has room there."""
    streets: dict[str, list[Road]] = {}
    for road in board.components.roads:
        if road.name and road.end in board.grid:
            streets.setdefault(road.name, []).append(road)
    grid = board.grid
    for name, links in streets.items():
        stretch = max(_stretches(board, links), key=len, default=[])
        if len(stretch) - 1 >= len(name) * _LETTER:
            degrees = (grid.bearing(grid.direction(stretch[0], stretch[1])) + 90) % 180 - 90
            at = _middle((grid.centre(stretch[0]), grid.centre(stretch[-1])))
            yield Group([Label((0, 0.052), name, _NAME_SIZE, "#5a4632")], at, degrees)


def street_keys() -> Iterator[Key]:
    run = [[(-0.28, 0.0), (0.28, 0.0)]]
    road = [Lines(run, _KERB), Lines(run, _PAVING)]
    half = Lines([[(0, 0), (0.28, 0)]], _PAVING._replace(colour=_AVENUE))
    yield Key("road (any colour)", [*road, half])
    yield Key("river", [Lines(run, _BANK), Lines(run, _WATER)])
    yield Key("bridge", [*road, _bridge()])


def _grand(road: Road) -> bool:
    """The colour only helps the eye across the city."""
    return road.name.endswith(("Avenue", "Highway", "Karl Marx Street"))


def _bridge() -> Shape:
    return Lines([[(-0.2, y), (0.2, y)] for y in (-0.13, 0.13)], _PARAPET)


def _middle(run: Run) -> Point:
    return (run[0][0] + run[1][0]) / 2, (run[0][1] + run[1][1]) / 2


def _direction(board: Board, hex: Hex, end: str) -> int:
    """A road that leaves the map goes straight on if it can."""
    grid = board.grid
    if end in grid:
        return grid.direction(hex, end)
    inland = sorted(other for other in board.roads[hex] if other in grid)
    onward = [opposite(grid.direction(hex, other)) for other in inland]
    return next((d for d in (*onward, *range(6)) if not grid.ring[hex][d]), 0)


def _run(board: Board, road: Road) -> Run:
    x, y = board.grid.centre(road.start)
    angle = radians(board.grid.bearing(_direction(board, road.start, road.end)))
    length = 1 if road.end in board.grid else 0.6
    return (x, y), (x + length * cos(angle), y + length * sin(angle))


def _stretches(board: Board, links: list[Road]) -> Iterator[list[Hex]]:
    grid = board.grid
    plain = {
        (road.start, road.end) for road in links if not board.river_between(road.start, road.end)
    }
    plain |= {(end, start) for start, end in plain}
    for start, end in sorted(plain):
        stretch = [start, end]
        while _is_quiet(board, stretch[-1]) and (stretch[-1], _onward(grid, stretch)) in plain:
            stretch.append(_onward(grid, stretch))
        yield stretch


def _is_quiet(board: Board, hex: Hex) -> bool:
    row = board.hexes[hex]
    return len(board.roads[hex]) == 2 and not (row.landmark or row.label)


def _onward(grid: Grid, stretch: list[Hex]) -> Hex:
    return grid.ring[stretch[-1]][grid.direction(stretch[0], stretch[1])] or ""
