"""The bids for sides, in words."""

from dataclasses import replace
from typing import Any, assert_never

from engine.record.entries import Bids
from engine.table.core import facts as f
from engine.table.core.types import Handicapped
from engine.table.game import Game
from engine.table.title.presentation import Party, Presentation, Told, capital, counted, listed


def by_player(game: Game[Any]) -> Presentation[Any]:
    """The title's own, but that it names the players for as long as they have no sides."""
    table, presentation = game.table, game.title.presentation
    if not table.unsettled:
        return presentation
    players = table.created.seats | table.players
    names = {side: Party(players.get(side, "an invited player"), "") for side in table.sides}
    return replace(presentation, parties=names)


def handicap(game: Game[Any], fact: Handicapped) -> str:
    return f"By a house rule, the winning bid is a handicap: {_given(game, fact)}."


def _given(game: Game[Any], fact: Handicapped) -> str:
    name, [other] = game.title.presentation.name, game.table.others(fact.side)
    return f"{name(fact.side)} gave {name(other)} {game.title.currency.amount(fact.halves)}"


def standing(game: Game[Any]) -> list[str]:
    """The handicap, if the game has one."""
    return [handicap(game, given)] if (given := game.table.bidding.handicap) else []


def house_rule(game: Game[Any], bids: Bids) -> str:
    """The terms, and what came of them."""
    table, title = game.table, game.title
    step = title.currency.amount(bids.step_halves or 0)
    ties = f", with a die after {counted(bids.ties, 'tie')}" if bids.ties else ""
    came = "The sides were not settled." if table.unsettled else "There was no handicap."
    if given := table.bidding.handicap:
        came = f"{capital(_given(game, given))}."
    return f"A house rule: {bids.method} bids for sides, in steps of {step}{ties}. {came}"


def fact(game: Game[Any], fact: f.BidFact) -> Told | None:
    title, table = game.title, game.table
    name = title.presentation.name
    match fact:
        case f.BidsAsked():
            return None
        case f.BidSealed():
            return Told(f"{table.players[fact.side]} put in a sealed bid.", "event")
        case f.BidShown(wants=str(wants)):
            bid = f"bid {title.currency.amount(fact.halves)} for {name(wants)}"
            return Told(f"{table.players[fact.side]} {bid}.", "event")
        case f.BidShown():
            return Told(f"{table.players[fact.side]} passed.", "event")
        case f.BidsTied():
            if table.created.bids and table.bidding.ties + 1 != table.created.bids.ties:
                return Told("The bids were tied, so both were to bid again.", "event")
            first, second = (table.players[side] for side in table.sides)
            die = f"1 to 3 for {first}, 4 to 6 for {second}"
            return Told(f"The bids were tied, so a die decided: {die}.", "event")
        case f.SidesTaken():
            taken = (f"{fact.players[side]} took {name(side)}" for side in table.sides)
            return Told(f"The sides were settled: {listed(taken)}.", "event")
        case _:
            assert_never(fact)
