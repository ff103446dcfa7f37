"""What a set of components must have for the rules to work with it."""

import re
from collections.abc import Iterator

from engine.grid.hexes import Grid
from engine.table.components import Flaw
from engine.table.components.maps import check_links, check_present
from engine.titles.beartrap.entry import HISTORICAL_ENTRIES, VARIANT_ENTRIES
from engine.titles.beartrap.sheets import Components, Counter
from engine.titles.beartrap.terms import CHECHENS, PALACE, PARLIAMENT, SECURITY, STATION

_NAMED = ("KALIN", "PULIK", "LUBYENKO", "SAVIN", "DUDAYEV")
_FIRST_BATTALIONS = ("1/81", "2/81", "3/81", "1/131", "3/131")
_ONLY_CHECHEN = ("rpg", "sniper", "named-leader", "president", "t-62")
_ONLY_RUSSIAN = ("schmel", "t-80", "btr", "bmp", "artillery", "buratino")


def flaws(components: Components) -> Iterator[Flaw]:
    grid = Grid(components.settings.grid, (row.hex for row in components.hexes))
    yield from check_links(grid, "roads", components.roads)
    yield from check_links(grid, "rivers", components.rivers)
    yield from _map(components, grid)
    turns = [row.turn for row in components.turns]
    yield from check_present("turns", "turn", range(1, max(turns, default=1) + 1), turns)
    for turn in components.turns:
        if turn.turn == 0 or (turn.turn == 1 and turn.night):
            yield Flaw("turns", "The game begins with turn 1, by day.", turn, "turn")
    units = components.units
    yield from check_present("units", "the leader", _NAMED, (row.unit for row in units))
    early = (row.formation for row in units if row.turn == 1)
    yield from check_present("units", "a turn 1 unit of", _FIRST_BATTALIONS, early)
    for row in units:
        yield from (Flaw("units", message, row, column) for column, message in _counter(row))


def _map(components: Components, grid: Grid) -> Iterator[Flaw]:
    for row in components.hexes:
        if (row.terrain == "landmark") != bool(row.landmark):
            yield Flaw(
                "hexes", "A landmark hex, and no other, names its building.", row, "landmark"
            )
        if not grid.neighbours[row.hex]:
            yield Flaw("hexes", f"{row.hex} touches no other hex.", row, "hex")
    buildings = (row.landmark for row in components.hexes)
    yield from check_present(
        "hexes", "the landmark", (PALACE, STATION, SECURITY, PARLIAMENT), buildings
    )
    entries = sorted({*VARIANT_ENTRIES, *(h for each in HISTORICAL_ENTRIES.values() for h in each)})
    yield from check_present(
        "hexes", "the edge hex", entries, [h for h in grid.axial if grid.on_edge(h)]
    )
    streets = (road.name for road in components.roads)
    yield from check_present("roads", "the road", ["Karl Marx Street"], streets)


def _counter(row: Counter) -> Iterator[tuple[str, str]]:
    chechen = row.side == CHECHENS
    if re.fullmatch("C-?[0-9]+", row.unit):
        yield "unit", "C-1, C-2 and so on are the numbers of hidden pieces; choose another id."
    if row.type in (_ONLY_RUSSIAN if chechen else _ONLY_CHECHEN):
        yield "type", f"Only the other side has a {row.type}."
    elif row.off_map != (row.formation == "artillery"):
        yield "formation", "The off-map guns, and nothing else, are of the formation `artillery`."
    elif not row.off_map:
        if not row.movement:
            yield "movement", "A unit on the map needs movement points."
        if not chechen and not (row.regiment and row.turn):
            yield "turn" if row.regiment else "regiment", "A Russian needs a regiment and a turn."
