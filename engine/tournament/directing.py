"""Turn a command into the event that it logs, or refuse it."""

from collections.abc import Callable, Mapping
from typing import assert_never

from engine.record.entries import Witness
from engine.table.core.commands import Award, Resign
from engine.table.core.types import Side
from engine.tournament import commands as c
from engine.tournament import entering, rounds
from engine.tournament import events as e
from engine.tournament.entering import among, refusal
from engine.tournament.pairing import status
from engine.tournament.state import Tournament

MAX_ASSISTANTS = 20

Logged = (
    c.Prefer | c.Withdraw | c.Invite | c.Rate | c.Appoint | c.StartRound | c.Extend | c.WriteUp
    | c.Close | c.SetWitness
)  # fmt: skip


def check_director(tournament: Tournament, sender: str) -> None:
    if sender != tournament.director:
        raise refusal(f"Only the director, {tournament.director}, does that.", "not-the-director")


def event_for(
    tournament: Tournament,
    sender: str,
    command: Logged,
    at: str,
    new_id: Callable[[], str],
    key_of: rounds.KeyOf,
    witness_at: Callable[[str], Witness],
) -> e.Event:
    """A player whom it invites or appoints is named as registered."""
    if isinstance(command, c.Withdraw) and (command.player or "").casefold() == sender.casefold():
        command = c.Withdraw(None, command.reasons)
    own = isinstance(command, c.Withdraw) and command.player is None
    if not own and not isinstance(command, c.Prefer):
        check_director(tournament, sender)
    if status(tournament) == "ended" and not isinstance(command, c.WriteUp):
        raise refusal("The tournament is over.", "tournament-over")
    match command:
        case c.Prefer():
            player = among(tournament.entrants, sender, "an entrant")
            side = entering.side_named(tournament, command.side)
            return e.Preferred(at=at, by=sender, player=player, side=side)
        case c.Withdraw():
            return entering.withdraw(tournament, sender, command, at)
        case c.Invite(player, rating, stand_in):
            entering.check_invitation(tournament, player, stand_in)
            entering.check_room(tournament, 1)
            return e.Invited(
                at=at,
                by=sender,
                invitation=new_id(),
                name=player,
                player=player,
                rating=rating,
                stand_in=stand_in,
            )
        case c.Rate():
            if tournament.rounds:
                raise refusal("The seeding was fixed when the first round began.")
            player = among(tournament.entrants, command.player, "an entrant")
            return e.Rated(at=at, by=sender, player=player, rating=command.rating)
        case c.Appoint(player):
            if player in tournament.staff or len(tournament.assistants) >= MAX_ASSISTANTS:
                raise refusal(f"Name someone new, and no more than {MAX_ASSISTANTS} in all.")
            rounds.judge_key(tournament, player, key_of)
            return e.Appointed(at=at, by=sender, player=player)
        case c.StartRound():
            started = rounds.start_round(tournament, command, at, new_id, key_of)
            _check_witness(tournament.witness, witness_at)
            return started
        case c.SetWitness(url, reasons):
            if (witness := None if url is None else witness_at(url)) == tournament.witness:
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


def _check_witness(witness: Witness | None, witness_at: Callable[[str], Witness]) -> None:
    """Else every game of the round would wait at its first roll."""
    if witness and witness_at(witness.url) != witness:
        message = f"{witness.url} has another key than this tournament's witness had."
        raise refusal(f"{message} Name it again, or another, with set-witness.", "bad-witness")


def award_of(tournament: Tournament, command: c.Award) -> tuple[str, Side | None]:
    """The game, by the start of its id, and the side that wins it."""
    found = [f for id, f in tournament.fixtures.items() if id.startswith(command.game.lower())]
    if len(found) != 1:
        raise refusal(f"{command.game} is not the id of one game of this tournament.")
    return found[0].game, side_meant(found[0].seats, command.winner)


def side_meant(seats: Mapping[Side, str], typed: str | None) -> Side | None:
    """A player may be called as a side is, and then the player is meant."""
    sides = {player: side for side, player in seats.items()}
    sides |= {side: side for side in seats if side not in sides}
    return None if typed is None else sides[among(sides, typed, f"one of {', '.join(sides)}")]


def forfeit(seats: Mapping[Side, str], sender: str, gone: str) -> Resign | Award:
    """What ends the game of a player who is withdrawn, in the name of whoever withdrew them."""
    gone = among(seats.values(), gone, "a player of that game")
    if sender == gone:
        return Resign()
    winner = next(side for side, player in seats.items() if player != gone)
    return Award(reasons=f"{gone} was withdrawn from the tournament.", winner=winner)
