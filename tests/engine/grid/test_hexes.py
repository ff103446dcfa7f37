from itertools import product
from math import dist

import pytest

from engine.grid.hexes import Grid, Layout, opposite
from engine.grid.paths import explore

HEXES = [f"{a:02}{b:02}" for a in range(14, 24) for b in range(12, 22)]
STAND_IN = Layout("pointy", "row-column", "south", "west", "even")
LAYOUTS = [
    Layout(*each)
    for each in product(
        ("pointy", "flat"),
        ("row-column", "column-row"),
        ("south", "north"),
        ("east", "west"),
        ("even", "odd"),
    )
]


def test_the_stand_in_numbering():
    grid = Grid(STAND_IN, HEXES)
    assert dict(zip(grid.compass, grid.ring["2017"], strict=True)) == {
        "NE": "1917", "E": "2016", "SE": "2117", "SW": "2118", "W": "2018", "NW": "1918",
    }  # fmt: skip
    assert grid.distance("2017", "1718") == 3
    assert grid.on_edge("1412") and not grid.on_edge("2017")


def test_the_common_printed_numbering():
    grid = Grid(Layout("flat", "column-row", "south", "east", "even"), HEXES)
    assert dict(zip(grid.compass, grid.ring["2017"], strict=True)) == {
        "N": "2016", "S": "2018", "NE": "2117", "SE": "2118", "NW": "1917", "SW": "1918",
    }  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_neighbours_share_a_hexside(layout):
    grid = Grid(layout, HEXES)
    assert len(grid.at) == len(HEXES)
    assert len(grid.within("1816", 2)) == 19
    for hex in "1816", "1917":
        for direction, beside in enumerate(grid.ring[hex]):
            assert dist(grid.centre(hex), grid.centre(beside)) == pytest.approx(1)
            ours, theirs = grid.hexside(hex, direction), grid.hexside(beside, opposite(direction))
            assert ours[0] == pytest.approx(theirs[1])


def test_the_cheapest_path_goes_round_and_stops_at_the_limit():
    roads = {"a": [("b", 5), ("c", 1)], "c": [("b", 1)], "b": [("d", 2)], "d": []}
    reach = explore({"a": 0}, roads.get, limit=3)
    assert reach.cost == {"a": 0, "b": 2, "c": 1}
    assert reach.path("b") == ["a", "c", "b"]
