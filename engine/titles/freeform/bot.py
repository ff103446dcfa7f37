"""There are no rules to win by, so the bot plays a small skirmish, to show what can be done."""

from random import Random

from engine.table.core.types import Command, Decision
from engine.titles.freeform import commands as c
from engine.titles.freeform.state import State

_TURNS = 8
_PLACES = ("the bridge", "the mill", "Hill 204", "the crossroads")
_DECK = ("Artillery x3", "Fog x2", "Rally x3", "Quiet x4")


def choose(view: State, decision: Decision, rng: Random) -> Command:
    side, cup = decision.side, view.cups.get("events")
    if view.proposal and not (view.choice and side in view.proposal.agreed):
        return c.Pass() if side in view.proposal.agreed else c.Agree()
    if choice := view.choice:
        own = view.cups[choice.cup].hands.get(side, []) if choice.cup else _PLACES
        return c.Choose(choice.label, rng.choice(own)) if own else c.CallOff(choice.label)
    if view.turn > _TURNS:
        return c.Propose() if not view.rolls and view.side == side else c.Pass()
    if cup is None:
        return c.MakeCup("events", _DECK)
    if view.moves < view.turn:
        if sealed := view.sealed.get(side):
            return c.Reveal(next(iter(sealed)))
        if hand := cup.hands.get(side):
            return c.Show("events", tuple(hand))
        return c.Move(f"Two battalions advance on {rng.choice(_PLACES)} and attack at 2 to 1.")
    if view.rolls < 2:
        return c.Roll(*(("d10", "morale") if view.rolls else ("2d6+1", "the attack")))
    if not view.sealed.get(side):
        return c.Seal(f"turn-{view.turn}", f"The reserve goes to {rng.choice(_PLACES)}.")
    return c.Draw("events", secretly=True) if cup.size and not cup.holds.get(side) else c.Pass()
