"""Exact lines between hex centres. Hexes are numbered as in Grozny: columns grow to the west."""

from itertools import product
from math import dist
from random import Random

import pytest

from engine.grid.hexes import Grid, Layout, opposite
from engine.grid.lines import crossed, sectors, unobstructed

HEXES = [f"{row:02}{column:02}" for row, column in product(range(1, 16), repeat=2)]
GRID = Grid(Layout("pointy", "row-column", "south", "west", "even"), HEXES)
FLAT = Grid(Layout("flat", "column-row", "north", "east", "odd"), HEXES)
CENTRE = "0808"


def groups(grid, start, end):
    return [set(group) for group in crossed(grid, start, end)]


def names(directions):
    return {GRID.compass[direction] for direction in directions}


def test_nothing_lies_between_neighbours():
    assert [crossed(GRID, CENTRE, hex) for hex in GRID.within(CENTRE, 1)] == [[]] * 7


def test_a_line_along_a_row_crosses_its_hexes_in_order():
    assert crossed(GRID, CENTRE, "0804") == [("0807",), ("0806",), ("0805",)]


def test_a_hexspine_gives_both_its_hexes():
    assert groups(GRID, CENTRE, "0608") == [{"0708", "0709"}]
    assert groups(GRID, CENTRE, "0408") == [{"0708", "0709"}, {"0608"}, {"0508", "0509"}]


def test_a_hexspine_on_the_edge_has_one_side_off_the_map():
    assert groups(GRID, "0101", "0301") == [{"0201", None}]


def test_touching_a_corner_is_not_crossing():
    # This line passes exactly through a corner of 0707 and one of 0805.
    assert crossed(GRID, CENTRE, "0704") == [("0807",), ("0806",), ("0706",), ("0705",)]


@pytest.mark.parametrize("grid", [GRID, FLAT])
def test_a_line_is_the_same_from_either_end(grid):
    for hex in set(grid.within(CENTRE, 6)) - {CENTRE}:
        assert groups(grid, CENTRE, hex) == groups(grid, hex, CENTRE)[::-1]
        assert set(map(opposite, sectors(grid, CENTRE, hex))) == set(sectors(grid, hex, CENTRE))


@pytest.mark.parametrize("grid", [GRID, FLAT])
def test_points_along_a_line_lie_in_the_hexes_that_it_crosses(grid):
    centres = {hex: grid.centre(hex) for hex in grid.within(CENTRE, 4)}
    for end in centres:
        (x, y), (end_x, end_y) = centres[CENTRE], centres[end]
        found = set()
        for step in range(1, 211):  # A prime number of steps lands on no corner.
            point = x + (end_x - x) * step / 211, y + (end_y - y) * step / 211
            away = {hex: dist(point, centre) for hex, centre in centres.items()}
            nearest = min(away.values()) + 1e-9
            found.add(frozenset(hex for hex in away if away[hex] < nearest) - {CENTRE, end})
        assert found - {frozenset()} == set(map(frozenset, crossed(grid, CENTRE, end)))


def test_a_line_leaves_by_one_hexside_or_by_the_two_at_a_corner():
    assert names(sectors(GRID, CENTRE, "0706")) == {"E"}
    assert names(sectors(GRID, CENTRE, "0707")) == {"NE", "E"}
    assert names(sectors(GRID, CENTRE, "0608")) == {"NE", "NW"}


@pytest.mark.parametrize("start", [CENTRE, "0101", "0215"])
def test_a_hex_is_obstructed_only_by_a_whole_group_that_its_line_crosses(start):
    obstacles = set(Random(start).sample(HEXES, 70))
    expected = [
        hex
        for hex in GRID.within(start, 4)
        if not any(group <= obstacles for group in groups(GRID, start, hex))
    ]
    assert sorted(unobstructed(GRID, start, 4, obstacles)) == expected != GRID.within(start, 4)
