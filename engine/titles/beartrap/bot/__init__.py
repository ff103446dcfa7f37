"""A plain opponent. It sees one side's view, and remembers nothing between decisions."""

from random import Random

from engine.table.core.types import Command, Decision
from engine.titles.beartrap.bot import activating, deploying
from engine.titles.beartrap.commands import Buratinos
from engine.titles.beartrap.state import State


def choose(view: State, decision: Decision, rng: Random) -> Command:
    match decision.kind:
        case "buratinos":
            return Buratinos(take=True)
        case "plan":
            return deploying.plan(view, rng)
        case "initiative":
            return activating.first_chit(view)
        case "arrivals":
            return deploying.arrive(view, rng)
        case "returns":
            return deploying.bring_back(view)
        case "replacements":
            return deploying.replace(view)
    return activating.act(view, rng)
