"""Bids for sides: a house rule by which two players settle who plays which, and at what price.

Until it is settled, the side of a command or a fact is only the seat at which its player joined.
"""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.record.entries import Bids
from engine.table.components import points
from engine.table.core import facts as f
from engine.table.core.commands import MAX_BID, BidForSide, PassBid, Start, StartBidding
from engine.table.core.state import Table
from engine.table.core.types import Command, Handicapped, Malformed, Refusal, Side
from engine.table.game import Game
from engine.table.title.definition import Title
from engine.table.title.play import Play
from engine.table.title.presentation import listed

RULE = "bids"
TIES, MOST_TIES = 3, 10
#: The purpose of the die that ends the ties.
TIE_BREAK = "tied bids"

Bid = BidForSide | PassBid


def completed(title: Title[Any], sides: Sequence[Side], terms: Bids) -> Bids:
    """The terms as they are logged. Sealed bids come together, so nobody is `first` in them."""
    least = title.currency.least
    step = least if terms.step_halves is None else terms.step_halves
    if len(sides) != 2:
        raise Malformed("Only a game of two seats can have bids for sides.")
    if step % least or not 0 < step <= MAX_BID:
        raise Malformed(
            f"Bids in {title.name} are in {title.currency.name}, so their step is a multiple of "
            f"{points(least)}, from that up to {MAX_BID // 2:,}."
        )
    if terms.first not in (None, *sides):
        raise Malformed(f"The seat that bids first is {' or '.join(sides)}.")
    if terms.method == "open":
        if terms.ties is not None:
            raise Malformed("Open bids must rise, so they have no ties.")
        return Bids("open", step, first=terms.first or sides[0])
    if not 0 < (ties := TIES if terms.ties is None else terms.ties) <= MOST_TIES:
        raise Malformed(f"A die decides after 1 to {MOST_TIES} ties.")
    return Bids("sealed", step, ties=ties)


def due_start(table: Table) -> Start | StartBidding | None:
    """What the service must log before anyone can go on."""
    if table.unseeded or table.result or table.pending or table.begun:
        return None
    if table.unsettled:
        return None if table.started else StartBidding()
    return Start()


def ask(play: Play[Any], table: Table) -> None:
    """At the start, and when a game is resumed, since its end has opened any sealed bid."""
    first = _terms(table).first
    play.final = True
    play.emit(f.BidsAsked(tuple(table.waiting or [first]) if first else tuple(table.sides)))


def is_secret(table: Table, command: Command) -> bool:
    """Only the first sealed bid of a round: the second opens both."""
    return isinstance(command, Bid) and len(table.waiting) > 1


def high_bid(table: Table) -> f.BidShown | None:
    """The open bid that the next must beat."""
    last = table.bidding.last
    return last if table.unsettled and last and last.wants and _terms(table).first else None


def lowest(table: Table) -> list[BidForSide]:
    """For each side that can be bid for, the least bid."""
    if (high := high_bid(table)) is None:
        return [BidForSide(side, 0) for side in table.sides]
    halves = high.halves + _step(table)
    return [BidForSide(high.wants or "", halves)] if halves <= MAX_BID else []


def prompt(game: Game[Any], seat: Side) -> str:
    table, currency, name = game.table, game.title.currency, game.title.presentation.name
    if seat not in table.waiting:
        return f"Waiting for {listed(table.players[s] for s in table.waiting)} to bid for a side."
    rival, step = table.players[_other(table, seat)], points(_step(table))
    if high := high_bid(table):
        wanted, other = name(high.wants or ""), name(_other(table, high.wants or ""))
        raises = "".join(
            f"To raise it, bid {points(each.halves)} or more. " for each in lowest(table)
        )
        return (
            f"{rival} bids {currency.amount(high.halves)} for {wanted}. {raises}"
            f"If you pass, you play {other} and get that handicap."
        )
    if table.bidding.last and _terms(table).first:
        choices = " or ".join(f"bid 0 for {name(side)}" for side in table.sides)
        return f"{rival} has passed, so the choice of sides is yours: {choices}."
    ties = table.bidding.ties
    tied = f"The bids were tied ({ties} of {_terms(table).ties}, then a die). " if ties else ""
    secret = "" if _terms(table).first else " Neither of you sees a bid until both are in."
    return (
        f"{tied}Bid for a side, or pass. The higher "
        f"bidder gives the other player that many {currency.name}, in steps of {step}.{secret}"
    )


def not_due(game: Game[Any], seat: Side) -> Refusal:
    """For anything that belongs to play."""
    code = "not-due" if seat in game.table.waiting else "not-your-turn"
    return Refusal(RULE, f"That must wait until the sides are settled. {prompt(game, seat)}", code)


def check_not_secret(game: Game[Any], command: Command) -> None:
    """A secret is kept for a side, and the bids open all that came before them."""
    if command.is_secret(game.title.rules):
        message = "Standing orders and secret notes must wait until the sides are settled."
        raise Refusal(RULE, message, "not-due")


def check(game: Game[Any], seat: Side, command: Bid) -> Bid:
    table = game.table
    if not table.unsettled:
        why = "The bidding is over." if table.created.bids else "This game has no bids for sides."
        raise Refusal(RULE, why, "not-due")
    if seat not in table.waiting:
        raise Refusal(RULE, f"It is not your turn. {prompt(game, seat)}", "not-your-turn")
    if isinstance(command, PassBid):
        return command
    side = next((each for each in table.sides if each.casefold() == command.side.casefold()), None)
    if side is None:
        raise Refusal(RULE, f"The sides are {', '.join(table.sides)}.")
    if command.halves % _step(table):
        raise Refusal(RULE, f"Bids go in steps of {game.title.currency.amount(_step(table))}.")
    if (high := high_bid(table)) and (side != high.wants or command.halves <= high.halves):
        raise Refusal(RULE, f"A bid must be higher, and for the same side. {prompt(game, seat)}")
    return replace(command, side=side)


def resolve(play: Play[Any], game: Game[Any], seat: Side, command: Bid) -> None:
    table, other = game.table, _other(game.table, seat)
    play.final = True
    if _terms(table).first:
        play.emit(bid := _shown(seat, command))
        last = table.bidding.last
        if last is None or (last.wants and bid.wants):
            play.emit(f.BidsAsked((other,)))
        else:
            _settle(play, table, last if last.wants else bid, paid=bool(last.wants))
    elif is_secret(table, command):
        play.emit(f.BidSealed(seat))
    else:
        play.consult_hidden()
        held = game.title.read_command(table.bidding.sealed[other])
        bids = {seat: _shown(seat, command), other: _shown(other, held)}
        _open(play, table, *(bids[each] for each in table.sides))


def _open(play: Play[Any], table: Table, first: f.BidShown, second: f.BidShown) -> None:
    """Two sealed bids, in the order of their seats."""
    play.emit(first)
    play.emit(second)
    if not first.wants or first.wants != second.wants:
        _settle(play, table, first if first.wants else second, paid=False)
    elif first.halves != second.halves:
        _settle(play, table, first if first.halves > second.halves else second, paid=True)
    else:
        play.emit(f.BidsTied())
        if table.bidding.ties + 1 == _terms(table).ties:
            _settle(play, table, first if play.d6(TIE_BREAK) <= 3 else second, paid=True)
        else:
            ask(play, table)


def _settle(play: Play[Any], table: Table, winner: f.BidShown, paid: bool) -> None:
    """A bid is not `paid` if the other player is known not to want its side."""
    stay = winner.wants in (None, winner.side)
    seats = {side: side if stay else _other(table, side) for side in table.sides}
    play.emit(f.SidesTaken({side: table.players[seat] for side, seat in seats.items()}))
    if paid and winner.wants and winner.halves:
        play.emit(Handicapped(winner.wants, winner.halves))


def _shown(seat: Side, command: Command) -> f.BidShown:
    if isinstance(command, BidForSide):
        return f.BidShown(seat, command.side, command.halves)
    return f.BidShown(seat)


def _other(table: Table, side: Side) -> Side:
    return table.others(side)[0]


def _terms(table: Table) -> Bids:
    assert table.created.bids is not None
    return table.created.bids


def _step(table: Table) -> int:
    return _terms(table).step_halves or 1
