"""The components, indexed for play. Nothing here changes during a game."""

from bisect import bisect_right

from msgspec import convert

from engine.grid.hexes import Grid, Hex
from engine.record.canon import Json
from engine.titles.visegrad.nations import POLAND, WESTERN_COUNTRIES
from engine.titles.visegrad.sheets import CombatTable, Components, Result, Terrain


class Board:
    def __init__(self, values: Json) -> None:
        self.components = components = convert(values, Components)
        self.hexes = {row.hex: row for row in components.hexes}
        self.grid = Grid(components.settings.grid, self.hexes)
        self.terrain = {row.terrain: row for row in components.terrain}
        self.counters = {row.unit: row for row in components.units}
        self.sides = {row.unit: row.side for row in components.units}
        self.replacements = {row.turn: row for row in components.replacements}
        self.land = {hex: row for hex, row in self.hexes.items() if "sea" not in row.terrain}
        self.cities = {hex: row for hex, row in self.land.items() if row.city or row.capital}
        self.cities_of: dict[str, list[Hex]] = {}
        for hex, city in self.cities.items():
            self.cities_of.setdefault(city.country, []).append(hex)
        self.centres = [hex for hex, row in self.land.items() if row.centre]
        self.polish_centres = {hex for hex in self.centres if self.land[hex].country == POLAND}
        self.west = {hex for hex, row in self.land.items() if row.country in WESTERN_COUNTRIES}
        features = {hex: self.features(hex) for hex in self.land}
        self._defences = {hex: max(features[hex], key=lambda each: each.shift) for hex in self.land}
        self._costs = {
            hex: max(each.cost for each in features[hex]) or self.terrain["clear"].cost
            for hex in self.land
        }
        self._edges = {hex: row.edge for hex, row in self.land.items() if row.edge}

        #: The cheapest highway from a hex to a neighbour, or to `off`.
        self.highways: dict[Hex, dict[str, int]] = {}
        for road in sorted(components.roads, key=lambda road: -self.terrain[road.kind].cost):
            for start, end in (road.start, road.end), (road.end, road.start):
                self.highways.setdefault(start, {})[end] = self.terrain[road.kind].cost
        self.e77 = {hex for r in components.roads if r.kind == "e77" for hex in (r.start, r.end)}
        self._waters = {
            pair: row.river
            for row in components.rivers
            for pair in ((row.start, row.end), (row.end, row.start))
        }
        #: From each land hex, the hexes that can be entered and their cost in half points.
        self.steps = {
            hex: {
                onward: self._step_cost(hex, onward)
                for onward in self.grid.neighbours[hex]
                if onward in self.land and self._waters.get((hex, onward)) != "sea"
            }
            for hex in self.land
        }
        #: 7.1: from each land hex, the hexes that its terrain lets a supply path go on to.
        blocking = {hex for hex in self.land if any(each.blocks_supply for each in features[hex])}
        self.supply_steps = {
            hex: [to for to in steps if to not in blocking or self.highway_between(hex, to)]
            for hex, steps in self.steps.items()
        }

        self.odds = sorted({column.odds for column in components.combat})
        self._results = {(each.table, each.odds): each.results for each in components.combat}

    def features(self, hex: Hex) -> list[Terrain]:
        row = self.land[hex]
        marks = {"capital": row.capital, "city": row.city and not row.capital, "centre": row.centre}
        names = (*row.terrain, *(name for name, present in marks.items() if present))
        return [self.terrain[name] for name in names]

    def terrain_cost(self, hex: Hex) -> int:
        """9.0: the dearest terrain in the hex."""
        return self._costs[hex]

    def best_defence(self, hex: Hex) -> Terrain:
        return self._defences[hex]

    def river_between(self, a: Hex, b: Hex) -> bool:
        return (a, b) in self._waters

    def highway_between(self, a: Hex, b: Hex) -> bool:
        return b in self.highways.get(a, ())

    def edge(self, *names: str) -> list[Hex]:
        return [hex for hex, edge in self._edges.items() if edge in names]

    def country(self, hex: Hex) -> str:
        return self.hexes[hex].country

    def column(self, percent: int) -> int:
        return max(bisect_right(self.odds, percent) - 1, 0)

    def column_name(self, column: int) -> str:
        if column == len(self.odds) - 1:
            return f">={self.odds[column]}"
        top = self.odds[column + 1] - 1
        return f"{self.odds[column]}-{top}" if column else f"<={top}"

    def results(self, table: CombatTable, column: int) -> tuple[Result, ...]:
        """For the dice 1 to 6."""
        return self._results[table, self.odds[column]]

    def _step_cost(self, start: Hex, end: Hex) -> int:
        if self.highway_between(start, end):  # 9.1, 9.4
            return self.highways[start][end]
        river = self.terrain["river"].cost if self.river_between(start, end) else 0
        return self.terrain_cost(end) + river
