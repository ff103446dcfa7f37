"""13.1 to 13.3 and 13.5: air combat and its bidding."""

from collections.abc import Iterable
from typing import Literal

from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.visegrad.commands import Aircraft, Bid, Bidding, Pass
from engine.titles.visegrad.facts import AirCombatFought, BidPassed, MarkerBid, Sortie
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.state import State

NO_SAC = "Only the Allies have SAC, and only once the U.S. has intervened."


def check_ready(state: State, side: Side, aircraft: Aircraft) -> None:
    forces, name = state.forces[side], aircraft.upper()
    if forces.air[aircraft].ready:
        return
    if forces.air[aircraft].used:
        rule, why = "13.6", f"Each {name} flies once in a game turn, and yours have flown."
    elif aircraft == "sac" and not forces.air[aircraft].limit:
        rule, why = "13.5", NO_SAC
    else:
        rule, why = "3.1", f"You have no {name}; aircraft are bought in your Replacement Phase."
    instead = f"Use a {forces.ready[0].upper()}, or go" if forces.ready else "Go"
    raise Refusal(rule, f"{why} {instead} on without air.")


def wants_to_bid(state: State, side: Side, policy: Bidding) -> bool:
    bids = state.the_air_combat.bids
    leads = policy.lead is not None and bids[side] - bids[enemy(side)] >= policy.lead
    return bids[side] < policy.max and not leads and state.forces[side].track > policy.keep


def proceed(play: Play[State]) -> None:
    """One more bid, or the dice."""
    state = play.state
    side = _next_bidder(state)
    order = state.battle.order if state.battle else None
    if side is None:
        _fight(play)
    elif order and order.side == side and order.bid:
        play.emit(MarkerBid(side) if wants_to_bid(state, side, order.bid) else BidPassed(side))
    else:
        play.ask(side, BiddingRound.kind, hex=state.the_air_combat.hex)


def _next_bidder(state: State) -> Side | None:
    fight = state.the_air_combat
    due = enemy(fight.last_bidder) if fight.last_bidder else fight.first
    for side in due, enemy(due):
        silenced = fight.aircraft[enemy(side)] == "sac"  # 13.5
        if side not in fight.passed and state.forces[side].track and not silenced:
            return side
    return None


def _fight(play: Play[State]) -> None:
    fight = play.state.the_air_combat
    sides = fight.first, enemy(fight.first)
    dice = {side: play.d6(f"air combat over {fight.hex}, {side}") for side in sides}
    totals = {side: dice[side] + fight.bids[side] for side in sides}

    def outcome(side: Side) -> Literal["won", "aborted", "lost"]:
        if dice[side] == 1:  # 13.3
            return "aborted"
        return "won" if dice[enemy(side)] == 1 or totals[side] > totals[enemy(side)] else "lost"

    sorties = (Sortie(s, fight.aircraft[s], dice[s], fight.bids[s], outcome(s)) for s in sides)
    play.emit(AirCombatFought(fight.hex, tuple(sorties)))


class BiddingRound(Question[State, Bid | Pass]):
    kind = "bid"
    rule = "13.2"
    commands = (Bid, Pass)

    def prompt(self, view: State, decision: Decision) -> str:
        fight, side = view.the_air_combat, decision.side
        return (
            f"Air combat over {fight.hex}: you have bid {fight.bids[side]} and the enemy "
            f"{fight.bids[enemy(side)]}. Bid one of your {view.forces[side].track} cyber markers "
            "for +1, or pass."
        )

    def candidates(self, view: State, decision: Decision) -> Iterable[Bid | Pass]:
        return Bid(), Pass()

    def prepared(self, view: State, decision: Decision) -> Bid | Pass | None:
        if not view.battle or not (policy := view.battle.plan_of(decision.side).bid):
            return None
        return Bid() if wants_to_bid(view, decision.side, policy) else Pass()

    def check(self, view: State, decision: Decision, command: Bid | Pass) -> Bid | Pass:
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Bid | Pass) -> None:
        side = decision.side
        play.emit(MarkerBid(side) if isinstance(command, Bid) else BidPassed(side))
        play.close(side)
