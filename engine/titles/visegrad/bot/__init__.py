"""A player that tries to win: Russia goes for the centres, and the Allies cover them."""

from random import Random

from engine.table.core.types import Command, Decision
from engine.titles.visegrad.bot import fighting, marching, upkeep
from engine.titles.visegrad.state import State

_ANSWERS = {
    "deployment": marching.deploy,
    "cyber": upkeep.cyber,
    "cyber-lowering": upkeep.lower_cyber,
    "replacement": upkeep.replace,
    "interdiction": upkeep.interdict,
    "interception": upkeep.intercept,
    "bid": upkeep.bid,
    "movement": marching.move,
    "supply": upkeep.drop_supplies,
    "combat": fighting.attack,
    "support": fighting.support,
    "table": fighting.table,
    "mobile-assault": fighting.mobile_assault,
    "losses": fighting.lose,
    "retreat": fighting.retreat,
    "advance": fighting.advance,
}


def choose(view: State, decision: Decision, rng: Random) -> Command:
    return _ANSWERS[decision.kind](view, decision, rng)
