"""How the bot spends its replacements, aircraft and cyber markers."""

from random import Random

from engine.table.core.types import Command, Decision
from engine.titles.visegrad.air_combat import wants_to_bid
from engine.titles.visegrad.bot.aims import intact_centres, marching_distance, strength
from engine.titles.visegrad.commands import (
    Bid,
    Bidding,
    Buy,
    Cyber,
    End,
    Intercept,
    Interdict,
    LowerCyber,
    Pass,
    Rebuild,
    Restore,
)
from engine.titles.visegrad.cyberwar import possible_levels
from engine.titles.visegrad.interdiction import open_targets, roll_needed, unopposed
from engine.titles.visegrad.nations import RUSSIA, enemy
from engine.titles.visegrad.occupation import hexes_that_hasten
from engine.titles.visegrad.replacements import Replacement, room_for
from engine.titles.visegrad.state import State
from engine.titles.visegrad.supply import AirSupply

#: Aircraft held back from interdiction and interception, for the land battles.
_RESERVE = 3


def cyber(view: State, decision: Decision, rng: Random) -> Command:
    levels = possible_levels(view, decision.side)
    level = max(levels[0], levels[-1] - rng.choice((1, 1, 2, 2, 3)))
    if decision.side != RUSSIA:  # The defender gains most by shutting Russia off the cyber table.
        level = levels[-1]
    return Cyber(level, alone=min(level, 1))


def lower_cyber(view: State, decision: Decision, rng: Random) -> Command:
    return LowerCyber(1)


def replace(view: State, decision: Decision, rng: Random) -> Command:
    question, side = Replacement(), decision.side
    forces = view.forces[side]
    if forces.air_points:
        few_markers = forces.spent > 2 and forces.air["cas"].ready + forces.air["cas"].used > 2
        for item in ("cyber", "sac", "cas") if few_markers else ("sac", "cas", "cyber"):
            if room_for(view, side, item):
                return Buy(
                    item,
                    1 if item == "cyber" else min(forces.air_points, room_for(view, side, item)),
                )
    goals = [marching_distance(view.board, centre) for centre in intact_centres(view)]

    def worth(order: Command) -> float:
        if isinstance(order, Restore):
            return 100 + view.board.counters[order.unit].full
        assert isinstance(order, Rebuild)
        far = min((distance[order.hex] for distance in goals), default=0)
        besiegers = sum(view.holder(h) == enemy(side) for h in view.board.grid.within(order.hex, 2))
        return view.board.counters[order.unit].full - far - order.reduced - 3 * besiegers

    units = question.units(view, decision)
    orders = [each for unit in units for each in question.unit_candidates(view, decision, unit)]
    return max(orders, key=worth) if orders else End("replacement")


def interdict(view: State, decision: Decision, rng: Random) -> Command:
    """Hold up the strongest stacks that are still on their way to the centres."""
    side, forces = decision.side, view.forces[decision.side]
    goals = [marching_distance(view.board, centre) for centre in intact_centres(view)]
    handicap = max(view.forces[enemy(side)].level - forces.level, 0)
    avoided = hexes_that_hasten(view, side)
    targets = [
        hex
        for hex in open_targets(view, side)
        if roll_needed(view, hex) + handicap <= 3 and hex not in avoided
        if 2 < min((distance[hex] for distance in goals), default=0) <= 9
        if any(view.board.counters[unit].movement for unit in view.stacks[hex])
    ]
    # Russia interdicts after its own attacks, so it has less to save its aircraft for.
    # The Allies gain most by delay while the main body is still on the road.
    reserve = 1 if view.turn <= 3 else _RESERVE
    spare = sum(air.ready for air in forces.air.values()) - (1 if side == RUSSIA else reserve)
    if spare <= 0 or not targets:
        return End("interdiction")
    return Interdict(
        max(targets, key=lambda hex: strength(view, hex, enemy(side))), forces.ready[0]
    )


def intercept(view: State, decision: Decision, rng: Random) -> Command:
    forces, hexes = view.forces[decision.side], unopposed(view)
    if not hexes or sum(air.ready for air in forces.air.values()) <= _RESERVE:
        return End("interception")
    return Intercept(
        max(hexes, key=lambda hex: strength(view, hex, decision.side)), forces.ready[0]
    )


def bid(view: State, decision: Decision, rng: Random) -> Command:
    return Bid() if wants_to_bid(view, decision.side, Bidding(2, lead=1, keep=1)) else Pass()


def drop_supplies(view: State, decision: Decision, rng: Random) -> Command:
    drops = AirSupply().orders(view, decision.side)
    worthwhile = (drop for drop in drops if len(view.stacks[drop.hex]) > 1)
    return next(worthwhile, End("supply"))
