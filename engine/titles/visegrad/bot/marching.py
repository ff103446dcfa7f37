"""Where the bot puts its units."""

from collections.abc import Callable
from itertools import chain
from random import Random

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision
from engine.titles.visegrad.bot import fortress
from engine.titles.visegrad.bot.aims import (
    distance_to_nearest,
    intact_centres,
    nearest,
    russian_capitals,
    strength,
)
from engine.titles.visegrad.commands import End, Land, Move
from engine.titles.visegrad.deployment import Deployment
from engine.titles.visegrad.movement import overdue
from engine.titles.visegrad.nations import ALLIES, RUSSIA
from engine.titles.visegrad.reinforcements import landing_hexes
from engine.titles.visegrad.routes import Mover, Path
from engine.titles.visegrad.state import State
from engine.titles.visegrad.supply import has_supply_path
from engine.titles.visegrad.victory import wins_by_entering

Appeal = Callable[[Hex], float]


def deploy(view: State, decision: Decision, rng: Random) -> Command:
    options = list(Deployment().candidates(view, decision))
    appeal = _appeal(view, options[0].unit)
    return max(options, key=lambda option: appeal(option.hex) + rng.random())


def move(view: State, decision: Decision, rng: Random) -> Command:
    """Takes the units in one fixed order, so those before the last to move have chosen to stay."""
    side, counters = decision.side, view.board.counters
    order = [
        unit for unit, counter in counters.items() if counter.side == side and counter.movement
    ]
    rest = order[order.index(view.moved[-1]) + 1 :] if view.moved else order
    able = (unit for unit in rest if view.units[unit].hex and unit not in view.moved)
    moves = (_best_move(view, unit, rng) for unit in chain(able, overdue(view, side)))
    return next(filter(None, moves), End("movement"))


def _best_move(view: State, unit: str, rng: Random) -> Move | Land | None:
    mover, appeal = Mover(view, unit), _appeal(view, unit)
    routes = mover.routes(safe=True) or (mover.routes(safe=False) if mover.arrival else {})
    side = mover.counter.side
    prizes = set(intact_centres(view) if side == RUSSIA else russian_capitals(view))
    if side == ALLIES and not view.board.e77.isdisjoint(routes):  # A halt beats not setting out.
        routes = mover.routes(safe=False) | routes

    def worth(path: Path) -> float:
        taken = prizes.intersection(path)
        return (
            1000
            if taken and wins_by_entering(view, side, path)
            else appeal(path[-1]) + 30 * len(taken)
        )

    options: list[tuple[float, Hex, Move | Land]] = [
        *((worth(path) + rng.random(), hex, Move(unit, hex, path)) for hex, path in routes.items()),
        *((appeal(hex) - 2, hex, Land(unit, hex)) for hex in landing_hexes(view, unit)),
    ]
    options = sorted(options, key=lambda option: -option[0])[:5]
    if mover.origin and options and options[0][0] <= appeal(mover.origin) + 1:
        return None
    return max(
        options,
        key=lambda option: option[0] - (0 if has_supply_path(view, unit, option[1]) else 3),
        default=(0, "", None),
    )[2]


def _appeal(view: State, unit: str) -> Appeal:
    return (_russian if view.board.sides[unit] == RUSSIA else fortress.appeal)(view, unit)


def _russian(view: State, unit: str) -> Appeal:
    """Close on the centres, the lightly held ones first; keep a guard on a threatened capital."""
    board, here = view.board, view.units[unit].hex
    goals = tuple((centre, strength(view, centre, ALLIES) / 6) for centre in intact_centres(view))
    far = distance_to_nearest(board, goals)
    front = {beside for _, hex in view.on_map(ALLIES) for beside in board.steps[hex]}
    guard = {
        capital: 40
        for capital in russian_capitals(view)
        if len(set(view.stacks.get(capital, ())) - {unit}) < _guards_needed(view, capital)
    }

    def appeal(hex: Hex) -> float:
        company = len(view.stacks.get(hex, ())) - (hex == here)
        return guard.get(hex, 0) + (hex in front) + 0.5 * min(company, 1) - 1.5 * far[hex]

    return appeal


def _guards_needed(view: State, capital: Hex) -> int:
    """A guard can be driven out by an attack, so a close threat takes two."""
    threat = nearest(view, capital, ALLIES)
    return 2 if threat <= 5 else 1 if threat <= 9 else 0
