"""Where a hex is, by the names on the map."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from math import atan2, pi
from typing import NamedTuple

from engine.grid.hexes import Grid, Hex

#: How many hexes from a place are "around" it.
AROUND = 2
_FAR = 5
_COMPASS = "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"


class Area(NamedTuple):
    #: As in "Lodz", and "around Lodz".
    name: str
    where: str
    hexes: list[Hex]
    #: No place with a name is close.
    remote: bool = False


class Places:
    def __init__(self, grid: Grid, names: Mapping[Hex, str]) -> None:
        self._grid, self._names = grid, names

    def nearest(self, hex: Hex) -> str:
        return self._names[self._nearest(hex)] if self._names else f"hex {hex}"

    def where(self, hex: Hex) -> str:
        """As in "at Lodz" and "north of Lodz"."""
        if hex in self._names or not self._names:
            return f"at {self.nearest(hex)}"
        near = self._nearest(hex)
        (x, y), (u, v) = self._grid.centre(hex), self._grid.centre(near)
        point = _COMPASS[round(atan2(y - v, x - u) / (pi / 4)) % len(_COMPASS)]
        return f"{'well ' * (self._grid.distance(hex, near) >= _FAR)}{point} of {self._names[near]}"

    def exactly(self, hex: Hex) -> str:
        return f"{self.where(hex)} ({hex})" if self._names else self.where(hex)

    def are_close(self, some: Iterable[Hex], others: Collection[Hex]) -> bool:
        return any(near in others for hex in some for near in self._grid.within(hex, AROUND))

    def areas(self, weights: Mapping[Hex, float]) -> list[Area]:
        """The hexes in groups, the weightiest first."""
        return sorted(self._areas(dict(weights)), key=lambda a: -sum(weights[h] for h in a.hexes))

    def _areas(self, left: dict[Hex, float]) -> Iterator[Area]:
        near = {
            hex: [each for each in self._grid.within(hex, AROUND) if each in self._names]
            for hex in left
        }
        while True:
            # Of two places with the same hexes around them, the one that is closer to them.
            pull = Counter[Hex]()
            for hex, weight in left.items():
                for place in near[hex]:
                    pull[place] += round(weight * (100 - 10 * self._grid.distance(hex, place)))
            if not pull:
                break
            [(place, _)] = pull.most_common(1)
            hexes, name = [hex for hex in left if place in near[hex]], self._names[place]
            yield Area(name, self.where(hexes[0]) if len(hexes) == 1 else f"around {name}", hexes)
            left = {hex: weight for hex, weight in left.items() if hex not in hexes}
        remote: dict[str, list[Hex]] = {}
        for hex in left:
            remote.setdefault(self.where(hex), []).append(hex)
        for where, hexes in remote.items():
            yield Area(f"the ground {where}", where, hexes, remote=True)

    def _nearest(self, hex: Hex) -> Hex:
        return min(self._names, key=lambda each: self._grid.distance(hex, each))
