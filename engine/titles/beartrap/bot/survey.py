"""What a place is worth to a unit: the shots it offers, and the fire it draws."""

from functools import cached_property
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.titles.beartrap import facing, hits
from engine.titles.beartrap.bot import aims
from engine.titles.beartrap.fire import SCHMEL_RANGE
from engine.titles.beartrap.sheets import Counter
from engine.titles.beartrap.sight import in_line, reach
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Level, enemy

_STRANGER = Counter("", "", "infantry", "chechen", cf=5)
_WORTH = {"t-80": 5.5, "schmel": 5.0, "rpg": 4.5, "heavy-weapons": 4.5, "president": 6.0}


class Foe(NamedTuple):
    unit: str
    counter: Counter
    hex: Hex
    level: Level
    reach: int


def guess(view: State, unit: str) -> Counter:
    return view.counter(unit) if view.pieces[unit].counter else _STRANGER


def worth(view: State, unit: str) -> float:
    """Its victory points, and something for the harm that it could still do."""
    piece = view.pieces[unit]
    return _WORTH.get(guess(view, unit).type, 4.0) + 4 * len(piece.passengers)


def odds(needed: int) -> float:
    """Of rolling this or less on a d10."""
    return 0.0 if needed < 0 else 1.0 if needed > 8 else (needed + 1) / 10


_harms: dict[tuple[str, str, str], float] = {}


def harm(gun: Counter, target: Counter) -> float:
    """The share of a unit's worth that one hit takes, on average."""
    key = gun.type, target.type, target.formation
    if key not in _harms:
        kill = sum(hits.kills(gun, target, die) for die in range(1, 7)) / 6
        _harms[key] = kill + (1 - kill) * (0.35 if gun.heavy else 0.12)
    return _harms[key]


def can_aim(gun: Counter, target: Counter) -> bool:
    """8.8: Russian leaders are the snipers' only targets, and are seldom anyone else's."""
    return gun.combat and gun.sniper != target.combat


class Survey:
    """One side's look at the map, good for one command."""

    def __init__(self, view: State, side: Side) -> None:
        self.view, self.side = view, side
        self._facing: dict[Hex, list[tuple[Foe, int]]] = {}
        self._foes: dict[Hex, list[Foe]] = {}

    @cached_property
    def ranges(self) -> aims.Field:
        return aims.to_enemy(self.view, self.side)

    @cached_property
    def held(self) -> dict[Hex, list[str]]:
        found: dict[Hex, list[str]] = {}
        for unit, hex in self.view.on_map(enemy(self.side)):
            found.setdefault(hex, []).append(unit)
        return found

    @cached_property
    def friends(self) -> int:
        return sum(1 for _ in self.view.on_map(self.side))

    def in_sight(self, hex: Hex) -> list[tuple[Foe, int]]:
        """The enemies with a line of sight to the hex, and their range."""
        if hex not in self._facing:
            line = in_line(self.view, hex)
            seen = sorted(self.held.keys() & line.keys())
            self._facing[hex] = [(foe, line[at]) for at in seen for foe in self._foes_in(at)]
        return self._facing[hex]

    def _foes_in(self, hex: Hex) -> list[Foe]:
        if hex not in self._foes:
            view = self.view
            self._foes[hex] = [
                Foe(id, guess(view, id), hex, view.pieces[id].level, reach(view, id))
                for id in self.held[hex]
            ]
        return self._foes[hex]

    def nearest(self, hex: Hex) -> Hex | None:
        grid = self.view.board.grid
        return min(self.held, key=lambda at: grid.distance(hex, at), default=None)

    def cover(self, counter: Counter, hex: Hex) -> int:
        terrain = self.view.board.hexes[hex].terrain
        if terrain == "woods":
            return 1
        if counter.vehicle:
            return 0
        return -1 if terrain == "clear" else 3 if hex in self.view.rubble else 2

    def promise(self, unit: str, hex: Hex, level: Level) -> float:
        """Roughly what its best shot from there would be worth."""
        view, gun, best = self.view, self.view.counter(unit), 0.0
        limit = min(reach(view, unit), SCHMEL_RANGE if gun.type == "schmel" else 9)
        for foe, distance in self.in_sight(hex):
            if distance <= limit and can_aim(gun, foe.counter):
                needed = gun.cf - self.cover(foe.counter, foe.hex) + _height(level, foe.level)
                if foe.counter.vehicle and facing.aspect(view, foe.unit, hex) != "front":
                    needed += 2
                best = max(best, odds(needed) * harm(gun, foe.counter) * worth(view, foe.unit))
        return best

    def danger(self, unit: str, hex: Hex, level: Level) -> float:
        """Roughly what it would lose there, if every enemy in range chose it."""
        counter, total = self.view.counter(unit), 0.0
        cover = self.cover(counter, hex)
        for foe, distance in self.in_sight(hex):
            if distance <= foe.reach and can_aim(foe.counter, counter):
                needed = foe.counter.cf + 1 - cover + _height(foe.level, level)
                total += odds(needed) * harm(foe.counter, counter)
        if self.ranges[hex] <= 4:  # Others can step up and fire.
            total += (5 - self.ranges[hex]) * (3 - cover) * 0.02
        return total / (1 + total / 2) * worth(self.view, unit)

    def can_shell(self, hex: Hex, safe: int = 2) -> bool:
        """6.5."""
        near = self.view.board.grid.within(hex, safe - 1)
        return bool(self.view.at(hex, side=CHECHENS)) and not any(
            self.view.at(each, side=RUSSIA) for each in near if each in self.view.stacks
        )


def _height(firer: Level, target: Level) -> int:
    return 0 if firer == target else 2 if firer == "upper" else -1
