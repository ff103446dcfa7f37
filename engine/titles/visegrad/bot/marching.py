"""Where the bot puts its units."""

from collections.abc import Callable
from random import Random

from engine.grid.hexes import Hex
from engine.table.terms import Command, Decision
from engine.titles.visegrad.bot.aims import (
    intact_centres,
    marching_distance,
    nearest,
    russian_capitals,
    strength,
)
from engine.titles.visegrad.commands import End, Land, Move
from engine.titles.visegrad.deployment import Deployment
from engine.titles.visegrad.movement import Movement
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
    """The front goes first, to make room for those behind."""
    goals = [marching_distance(view.board, centre) for centre in intact_centres(view)]

    def depth(unit: str) -> float:
        hex = view.units[unit].hex
        return min((distance[hex] for distance in goals), default=0) if hex else 99

    units = sorted(Movement().units(view, decision), key=depth)
    return next(filter(None, (_best_move(view, unit, rng) for unit in units)), End("movement"))


def _best_move(view: State, unit: str, rng: Random) -> Move | Land | None:
    mover, appeal = Mover(view, unit), _appeal(view, unit)
    routes = mover.routes(safe=True) or (mover.routes(safe=False) if mover.arrival else {})
    side, intact = mover.counter.side, set(intact_centres(view))

    def worth(path: Path) -> float:
        if wins_by_entering(view, side, path):
            return 1000
        wrecks = len(intact.intersection(path)) if side == RUSSIA else 0
        return appeal(path[-1]) + 30 * wrecks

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
    return (_russian if view.board.sides[unit] == RUSSIA else _allied)(view, unit)


def _russian(view: State, unit: str) -> Appeal:
    """Close on the centres, the lightly held ones first; keep a guard on a threatened capital."""
    board, here = view.board, view.units[unit].hex
    pulls = [
        (marching_distance(board, centre), strength(view, centre, ALLIES) / 6)
        for centre in intact_centres(view)
    ]
    guard = {
        capital: 60 - 25 * len([u for u in view.stacks.get(capital, ()) if u != unit])
        for capital in russian_capitals(view)
        if (nearest(view, capital, ALLIES) <= 10 or (view.turn == 0 and unit == _home_guard(view)))
    }

    def appeal(hex: Hex) -> float:
        targets = [
            strength(view, beside, ALLIES) / (3 if board.land[beside].centre else 1)
            for beside in board.steps[hex]
            if view.holder(beside) == ALLIES
        ]
        company = len(view.stacks.get(hex, ())) - (hex == here)
        closeness = -min((distance[hex] + held for distance, held in pulls), default=0)
        return 1.5 * closeness + guard.get(hex, 0) + bool(targets) + 0.5 * min(company, 1)

    return appeal


def _home_guard(view: State) -> str:
    """The weakest unit that starts in Belarus, whose capital lies next to Poland."""
    counters = view.board.counters.values()
    return min((c for c in counters if c.nation == "Belarus"), key=lambda c: c.full).unit


def _allied(view: State, unit: str) -> Appeal:
    """Stand on the centres that are most at risk and least held."""
    board, here = view.board, view.units[unit].hex
    pulls = []
    for centre in intact_centres(view):
        held = strength(view, centre, ALLIES) - (view.factor(unit) if here == centre else 0)
        danger = max(0, 10 - nearest(view, centre, RUSSIA)) / 3
        pulls.append((marching_distance(board, centre), danger + (5 if not held else -held / 5)))

    def appeal(hex: Hex) -> float:
        need = max(
            (want - 1.2 * distance[hex] + 4 * (not distance[hex]) for distance, want in pulls),
            default=0,
        )
        cover = board.best_defence(hex).shift
        return need + 0.7 * cover + 0.5 * min(len(view.stacks.get(hex, ())) - (hex == here), 1)

    return appeal
