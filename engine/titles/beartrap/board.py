"""The components, indexed for play. Nothing here changes during a game."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import cast

from msgspec import convert

from engine.grid.hexes import Grid, Hex
from engine.grid.lines import unobstructed
from engine.record.canon import Json
from engine.titles.beartrap.sheets import Components
from engine.titles.beartrap.terms import CHECHENS, Facing

LONGEST_SIGHT = 4  # 6.2.1


class Board:
    def __init__(self, values: Json) -> None:
        self.components = components = convert(values, Components)
        self.hexes = {row.hex: row for row in components.hexes}
        self.grid = Grid(components.settings.grid, self.hexes)
        #: By direction.
        self.facings = cast("tuple[Facing, ...]", tuple(map(str.lower, self.grid.compass)))
        self.counters = {row.unit: row for row in components.units}
        self.pool = sorted(row.unit for row in components.units if row.side == CHECHENS)
        self.snipers = {row.unit for row in components.units if row.sniper and row.side == CHECHENS}
        self.turns = {row.turn: row for row in components.turns}
        self.city = {h for h, row in self.hexes.items() if row.terrain in ("built-up", "landmark")}
        self.woods = {hex for hex, row in self.hexes.items() if row.terrain == "woods"}
        #: Every hex that is not clear.
        self.cover = self.city | self.woods
        self.landmarks = [hex for hex, row in self.hexes.items() if row.terrain == "landmark"]
        self.buildings: dict[str, list[Hex]] = {}
        for hex in self.landmarks:
            self.buildings.setdefault(self.hexes[hex].landmark, []).append(hex)
        self.hotels = [hex for hex, row in self.hexes.items() if row.hotel]
        #: From a hex, the hexes that a road leads to; `off` is among them at the map's edge.
        self.roads: dict[Hex, set[str]] = {}
        for road in components.roads:
            self.roads.setdefault(road.start, set()).add(road.end)
            self.roads.setdefault(road.end, set()).add(road.start)
        self._rivers = {p for r in components.rivers for p in ((r.start, r.end), (r.end, r.start))}
        self._views: dict[tuple[Hex, bool], dict[Hex, int]] = {}

    def road_between(self, a: Hex, b: str) -> bool:
        return b in self.roads.get(a, ())

    def road_exits(self, hex: Hex) -> list[int]:
        roads = self.roads.get(hex, ())
        return [way for way, beside in enumerate(self.grid.ring[hex]) if beside in roads]

    def river_between(self, a: Hex, b: Hex) -> bool:
        return (a, b) in self._rivers

    def is_clear(self, hex: Hex) -> bool:
        return hex not in self.cover

    @cached_property
    def edge(self) -> list[Hex]:
        return [hex for hex in self.hexes if self.grid.on_edge(hex)]

    @cached_property
    def west_edge(self) -> list[Hex]:
        west = min(self.grid.centre(hex)[0] for hex in self.edge)
        return [hex for hex in self.edge if self.grid.centre(hex)[0] < west + 0.75]

    @cached_property
    def east_edge(self) -> list[Hex]:
        east = max(self.grid.centre(hex)[0] for hex in self.edge)
        return [hex for hex in self.edge if self.grid.centre(hex)[0] > east - 0.75]

    @cached_property
    def north_of_karl_marx_street(self) -> set[Hex]:
        links = (road for road in self.components.roads if road.name == "Karl Marx Street")
        street = {hex for road in links for hex in (road.start, road.end)} - {"off"}
        points = sorted(map(self.grid.centre, street))

        @cache
        def street_at(x: float) -> float:
            return min(points, key=lambda point: abs(point[0] - x))[1]

        def north(hex: Hex) -> bool:
            x, y = self.grid.centre(hex)
            return y < street_at(x) - 0.1

        return {hex for hex in self.hexes if hex not in street and north(hex)}

    def view_from(self, hex: Hex, roads_only: bool) -> dict[Hex, int]:
        """6.2.1: the hexes in line of sight, with their range. Rubble blocks and carries a street
        just as the buildings did, so this never changes."""
        if (view := self._views.get((hex, roads_only))) is None:
            seen = {*self._along_streets(hex), *self._over_ground(hex, roads_only), hex}
            view = {other: self.grid.distance(hex, other) for other in sorted(seen)}
            self._views[hex, roads_only] = view
        return view

    def _along_streets(self, start: Hex) -> Iterator[Hex]:
        for way in self.road_exits(start):
            hex = start
            for _ in range(LONGEST_SIGHT):
                if (onward := self.grid.ring[hex][way]) is None or onward not in self.roads[hex]:
                    break
                yield (hex := onward)
                if hex in self.woods:
                    break

    def _over_ground(self, start: Hex, roads_only: bool) -> set[Hex]:
        seen = set(unobstructed(self.grid, start, LONGEST_SIGHT, self.cover))
        if roads_only and start in self.city:
            return seen - self.city.intersection(self.grid.neighbours[start])
        return seen
