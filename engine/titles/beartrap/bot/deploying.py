"""The Russian plan, and the placing of pieces."""

from collections.abc import Iterable
from random import Random

from engine.grid.hexes import Hex
from engine.table.core.types import Command
from engine.table.title.question import allowed
from engine.titles.beartrap.arrivals import Arrivals
from engine.titles.beartrap.bot import aims
from engine.titles.beartrap.chits import battalions
from engine.titles.beartrap.commands import Block, End, Place, Plan, Stow, Withdraw
from engine.titles.beartrap.events import Returns
from engine.titles.beartrap.placing import Placing
from engine.titles.beartrap.replacements import Replacements
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, PALACE, RUSSIA, Level


def plan(view: State, rng: Random) -> Plan:
    if view.historical:
        chits = battalions(view)
        return Plan(tuple(rng.sample(chits, len(chits))))
    if not view.options["tank-passengers"]:
        return Plan()
    first = [each for each in view.board.counters.values() if each.turn == 1]
    tanks = [each.unit for each in first if each.tank]
    spare = [each.unit for each in first if each.troops and each.regiment == "81"]
    return Plan(loads=tuple(Stow(tank, (unit,)) for tank, unit in zip(tanks, spare, strict=False)))


def _first_legal(
    view: State, question: Placing, unit: str, places: Iterable[tuple[Hex, Level]]
) -> Place | None:
    orders = (Place(unit, hex, level) for hex, level in places)
    return next((each for each in orders if allowed(question.check_place, view, each)), None)


def arrive(view: State, rng: Random) -> Command:
    question = Arrivals()
    area, ranges = sorted(question.area(view)), aims.to_enemy(view, CHECHENS)
    palace = aims.to_hex(view, view.board.buildings[PALACE][0])
    for unit in question.waiting(view):
        counter = view.counter(unit)
        if counter.type == "president":  # He is worth less alive than the Russian gets for him.
            return Withdraw(unit)
        # A block sends the piece back to the pool, so the weakest pay for them.
        if view.swaps and (counter.leader or counter.sniper):
            ahead = [hex for hex in question.block_hexes(view) if 2 <= ranges[hex] <= 4]
            if ahead:
                return Block(unit, min(ahead, key=lambda hex: palace[hex] + 2 * ranges[hex]))
        guard = counter.type in ("infantry", "heavy-weapons")
        scores = {
            hex: _ambush(view, hex, ranges[hex], palace[hex], guard) + rng.random() for hex in area
        }
        places: Iterable[tuple[Hex, Level]] = (
            (hex, "upper" if _upstairs(view, unit, hex, ranges[hex]) else "ground")
            for hex in sorted(area, key=lambda hex: -scores[hex])
        )
        if order := _first_legal(view, question, unit, places) or next(
            question.places(view, unit, area), None
        ):
            return order
    return End("arrivals")


def _ambush(view: State, hex: Hex, gap: int, to_palace: int, guard: bool) -> float:
    """Landmarks first, and then buildings between the Russians and the Palace."""
    if guard and hex in view.control and aims.shortfall(view, hex) > 0:
        return aims.shortfall(view, hex) + aims.FAR
    cover = 3 if hex in view.board.city else 0 if view.board.is_clear(hex) else 1
    return cover - 0.7 * min(gap, 12) - 0.15 * to_palace - 1.5 * len(view.stacks.get(hex, ()))


def _upstairs(view: State, unit: str, hex: Hex, gap: int) -> bool:
    """Those who will move to attack at once stay on the ground."""
    waits = hex in view.control or gap > 5
    return waits and view.has_upper_level(hex) and not view.counter(unit).vehicle


def bring_back(view: State) -> Command:
    """A return costs one point, and takes three off the Russian's score."""
    question = Returns()
    hexes = sorted(question.area(view), key=lambda hex: -aims.shortfall(view, hex))
    levels: tuple[Level, ...] = ("upper", "ground")
    places = [(hex, level) for hex in hexes for level in levels]
    for unit in sorted(question.waiting(view), key=lambda unit: not view.counter(unit).troops):
        if order := _first_legal(view, question, unit, places):
            return order
    return End("returns")


def replace(view: State) -> Command:
    question, ranges = Replacements(), aims.to_enemy(view, RUSSIA)
    hexes = sorted(
        question.area(view), key=lambda hex: (hex not in view.board.city, abs(ranges[hex] - 3), hex)
    )
    for unit in question.waiting(view):
        if order := _first_legal(view, question, unit, ((hex, "ground") for hex in hexes)):
            return order
    return End("replacements")
