"""Log what a command asks for, or refuse it."""

from collections.abc import Callable
from typing import NamedTuple, assert_never

from engine.record.entries import Witness
from engine.tournament import awards, entering, rounds, staff
from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.entering import among, refusal
from engine.tournament.pairing import status
from engine.tournament.state import Tournament

_OneEvent = (
    c.Prefer | c.Withdraw | c.Disqualify | c.Reinstate | c.Skip | c.Invite | c.Rate | c.Identify
    | staff.Change | c.Extend | c.Classify | c.WriteUp | c.Close | c.SetWitness
)  # fmt: skip
Logged = _OneEvent | c.StartRound
#: These have their own rules of who may send them.
_NotOnlyTheStaffs = c.Prefer | c.Classify
_AfterTheEnd = c.WriteUp | c.Classify | c.Disqualify | c.Reinstate | c.Identify | staff.Change


class Outside(NamedTuple):
    """What a command needs that no log holds."""

    new_id: Callable[[], str]
    key_of: staff.KeyOf
    witness_at: Callable[[str], Witness]
    #: Whether both players have joined that game.
    has_begun: Callable[[str], bool]


def carry_out(
    tournament: Tournament, sender: str, command: Logged, at: str, outside: Outside
) -> None:
    """A player whom it invites or appoints is named as registered. After a refusal, throw the
    tournament away."""
    named = command.player if isinstance(command, c.Withdraw | c.Skip) else ""
    own = named is None or named.casefold() == sender.casefold()
    if not own and not isinstance(command, _NotOnlyTheStaffs):
        staff.check_staff(tournament, sender)
    if status(tournament) == "ended" and not isinstance(command, _AfterTheEnd):
        raise refusal("The tournament is over.", "tournament-over")
    if isinstance(command, c.StartRound):
        _start(tournament, sender, command, at, outside)
    elif own and isinstance(command, c.Withdraw):
        tournament.append(
            entering.withdraw(tournament, sender, c.Withdraw(None, command.reasons), at)
        )
    else:
        tournament.append(_event_for(tournament, sender, command, at, outside))


def _start(
    tournament: Tournament, sender: str, command: c.StartRound, at: str, outside: Outside
) -> None:
    before = None
    if isinstance(command, c.RePair):
        before = rounds.to_cancel(tournament, outside.has_begun)
        tournament.append(e.RoundCancelled(at=at, by=sender, reasons=command.reasons))
    started = rounds.start_round(
        tournament, sender, command, at, outside.new_id, outside.key_of, before
    )
    # Else every game of the round would wait at its first roll.
    if (witness := tournament.witness) and outside.witness_at(witness.url) != witness:
        message = f"{witness.url} has another key than this tournament's witness had."
        raise refusal(f"{message} Set the witness again, or another.", "bad-witness")
    tournament.append(started)


def _event_for(
    tournament: Tournament, sender: str, command: _OneEvent, at: str, outside: Outside
) -> e.Event:
    match command:
        case c.Prefer():
            player = among(tournament.entrants, sender, "an entrant")
            side = entering.side_named(tournament, command.side)
            return e.Preferred(at=at, by=sender, player=player, side=side)
        case c.Withdraw():
            return entering.withdraw(tournament, sender, command, at)
        case c.Disqualify():
            return entering.disqualify(tournament, sender, command, at)
        case c.Reinstate():
            return entering.reinstate(tournament, sender, command, at)
        case c.Skip():
            return entering.skip(tournament, sender, command, at)
        case c.Invite():
            return entering.invite(tournament, sender, command, at, outside.new_id())
        case c.Rate():
            if tournament.begun:
                raise refusal("The seeding was fixed when the first round began.")
            player = among(tournament.entrants, command.player, "an entrant")
            return e.Rated(at=at, by=sender, player=player, rating=command.rating)
        case c.Identify():
            player = among(tournament.entrants, command.player, "an entrant")
            return e.Identified(at=at, by=sender, player=player, area_id=command.area_id)
        case c.Appoint() | c.Dismiss() | c.HandOver():
            return staff.change(tournament, sender, command, at, outside.key_of)
        case c.Classify():
            return awards.classify(tournament, sender, command, at)
        case c.SetWitness(url, reasons):
            if (witness := None if url is None else outside.witness_at(url)) == tournament.witness:
                raise refusal("That would change nothing.")
            return e.WitnessSet(at=at, by=sender, witness=witness, reasons=reasons)
        case c.Extend():
            if not tournament.rounds:
                raise refusal("No round has begun.")
            return e.DeadlineMoved(at=at, by=sender, deadline=rounds.deadline(command.deadline, at))
        case c.WriteUp(text):
            return e.WrittenUp(at=at, by=sender, text=text)
        case c.Close(reasons):
            if tournament.unfinished:
                raise refusal("Award the unfinished games first.", "round-unfinished")
            return e.Closed(at=at, by=sender, reasons=reasons)
        case _:
            assert_never(command)
