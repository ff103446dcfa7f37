"""What a set of components must have for the rules to work with it."""

from collections import Counter as Tally
from collections.abc import Iterator
from typing import get_args

from engine.grid.hexes import Grid
from engine.record.clipping import clipped
from engine.table.components import Flaw
from engine.table.components.maps import check_links, check_present
from engine.titles.visegrad import nations
from engine.titles.visegrad.sequence import LAST_TURN
from engine.titles.visegrad.sheets import CombatTable, Components, Counter, Edge
from engine.titles.visegrad.stacking import LIMIT

_COSTED = ("clear", "highway", "e77", "major-highway")
_FEATURES = ("city", "capital", "centre", "river")
_INTERVENING = (nations.UNITED_STATES, nations.ROMANIA, nations.ITALY)
#: The units that 3.0 and 12.0 list by name.
_NAMED = {
    "PL": "10 34 17 2 7 12 1 9 15 20 6 21 25",
    "HU": "5 25",
    "SK": "1 2",
    "CZ": "4 7",
    "LT": "IW",
    "US": "MEU 1 2",
    "RU": "27 25 138 9A 288 AB 17 18 19 136 205 9 4 5 6 336 7 15 21 23 28 32 35 74 120 385",
    "UA": "1 17 24 79",
    "BY": "6 11 120 38 103",
}


def flaws(components: Components) -> Iterator[Flaw]:
    grid = Grid(components.settings.grid, (row.hex for row in components.hexes))
    yield from check_links(grid, "roads", components.roads)
    yield from check_links(grid, "rivers", components.rivers)
    yield from _map(components)
    yield from _units(components)
    yield from _tables(components)


def _map(components: Components) -> Iterator[Flaw]:
    key = [row.terrain for row in components.terrain]
    kinds = dict.fromkeys(name for name in (*key, "sea") if name not in (*_FEATURES, *_COSTED[1:]))
    use = clipped(", ".join(kinds), 300)
    land = [row for row in components.hexes if "sea" not in row.terrain]
    for row in components.hexes:
        for name in (each for each in row.terrain if each not in kinds):
            yield Flaw("hexes", f"{name[:100]!r} is no terrain: use {use}.", row, "terrain")
        if "sea" in row.terrain and (row.city or row.capital or row.centre or row.edge):
            yield Flaw("hexes", "An all-sea hex holds no city, centre or edge.", row, "terrain")
    yield from (
        Flaw("hexes", "A land hex needs a country.", r, "country") for r in land if not r.country
    )
    countries = {*nations.RUSSIAN_NATIONS, *nations.ALLIED_NATIONS, *nations.WESTERN_COUNTRIES}
    yield from check_present("hexes", "the country", sorted(countries), (r.country for r in land))
    yield from check_present("hexes", "the edge", get_args(Edge), (row.edge for row in land))
    centres = (row.country for row in land if row.centre)
    yield from check_present("hexes", "an industrial centre in", [nations.POLAND], centres)
    yield from check_present("terrain", "a row for", (*_COSTED, *_FEATURES), key)
    for terrain in components.terrain:
        if terrain.terrain != terrain.terrain.lower() or " " in terrain.terrain:
            yield Flaw("terrain", "Write it as one word in lower case.", terrain, "terrain")
        if not terrain.cost and terrain.terrain not in _FEATURES:
            yield Flaw("terrain", "It must cost something to enter.", terrain, "cost")


def _units(components: Components) -> Iterator[Flaw]:
    named = [f"{nation}-{each}" for nation, units in _NAMED.items() for each in units.split()]
    yield from check_present("units", "the unit", named, (row.unit for row in components.units))
    land = {row.hex for row in components.hexes if "sea" not in row.terrain}
    placed: dict[str | None, list[Counter]] = {}
    for row in components.units:
        if row.reduced > row.full or not row.full:
            yield Flaw(
                "units", "The full factor is at least 1, and the reduced no more.", row, "full"
            )
        if (row.entry == "hex") != (row.hex is not None):
            yield Flaw(
                "units", "A unit has a hex if its entry is `hex`, and only then.", row, "hex"
            )
        elif row.hex and row.hex not in land:
            yield Flaw("units", f"{row.hex} is not a land hex of the map.", row, "hex")
        elif row.hex and not row.turn:
            stack = placed[row.hex] = [*placed.get(row.hex, ()), row]
            if len(stack) > LIMIT or len({(u.side, u.nation == "Russia") for u in stack}) > 1:
                yield Flaw(
                    "units", f"It cannot stack with those before it in {row.hex}.", row, "hex"
                )
        if problem := _bad_entry(row):
            yield Flaw("units", problem, row, "entry")
    room = Tally(row.country for row in components.hexes if row.hex in land)
    for nation, count in Tally(row.nation for row in components.units if not row.turn).items():
        if nation not in _INTERVENING and 0 < room[nation] < count:
            yield Flaw("hexes", f"{nation} needs a hex for each of its {count} starting units.")


def _bad_entry(row: Counter) -> str | None:
    if (row.entry == "intervention") != (row.nation in _INTERVENING):
        return f"The units of {', '.join(_INTERVENING)}, and no others, enter by `intervention`."
    if row.turn > LAST_TURN or (
        row.entry != "hex" and bool(row.turn) != (row.entry in ("east", "city"))
    ):
        return (
            f"`east` and `city` need a turn from 1 to {LAST_TURN}; `home` and `intervention` none."
        )
    if not row.movement and (row.turn or row.entry != "hex"):
        return "A unit that cannot move must be set up in a hex."
    return None


def _tables(components: Components) -> Iterator[Flaw]:
    odds = sorted({0, *(column.odds for column in components.combat)})
    for table in get_args(CombatTable):
        found = (column.odds for column in components.combat if column.table == table)
        yield from check_present("combat", f"a column of the {table} table from odds", odds, found)
    turns = (row.turn for row in components.replacements)
    yield from check_present("replacements", "turn", range(1, LAST_TURN + 1), turns)
