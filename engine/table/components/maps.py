"""Checks that any hex map needs."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.grid.hexes import Grid
from engine.table.components import Flaw


def check_links(grid: Grid, sheet: str, rows: Iterable[Any]) -> Iterator[Flaw]:
    """Roads and rivers, whose rows have a `start` and an `end`."""
    for row in rows:
        ends = {"from": row.start, "to": row.end}
        missing = {column: hex for column, hex in ends.items() if hex != "off" and hex not in grid}
        for column, hex in missing.items():
            yield Flaw(sheet, f"Hex {hex} is not in hexes.csv.", row, column)
        if missing:
            continue
        if row.end == "off" and not grid.on_edge(row.start):
            yield Flaw(sheet, f"{row.start} is not on the map's edge.", row, "to")
        elif row.end != "off" and row.end not in grid.neighbours[row.start]:
            touching = ", ".join(grid.neighbours[row.start])
            message = (
                f"{row.start} does not touch {row.end}; by settings.toml it touches {touching}."
            )
            yield Flaw(sheet, message, row, "to")


def check_present(
    sheet: str, what: str, needed: Iterable[object], found: Iterable[object]
) -> Iterator[Flaw]:
    there = set(found)
    return (
        Flaw(sheet, f"The rules need {what} {each}, and it is missing.")
        for each in needed
        if each not in there
    )
