"""Who is in a tournament. Nobody is, without their own word."""

from collections.abc import Iterable

from msgspec.structs import asdict

from engine.table.core.types import Refusal, Side
from engine.table.title.presentation import counted
from engine.tournament import commands as c
from engine.tournament import events as e
from engine.tournament.pairing import plays_for_points, swiss_rounds
from engine.tournament.state import Tournament


def refusal(message: str, code: str = "illegal-command") -> Refusal:
    return Refusal("tournament", message, code)


def among(names: Iterable[str], typed: str, what: str) -> str:
    """A name as it is held, whatever its case."""
    for name in names:
        if name.casefold() == typed.casefold():
            return name
    raise refusal(f"{typed} is not {what}.")


def enter(
    tournament: Tournament, player: str, command: c.Enter, coded: str | None, at: str
) -> e.Entered:
    """`coded` is the invitation whose code the player gave."""
    named = (id for id, each in tournament.invitations.items() if each.player == player)
    id = coded or next(named, None)
    invited = tournament.invitations.get(id or "")
    if player in tournament.entrants:
        raise refusal("You have entered already.", "already-entered")
    if player in tournament.barred:
        raise refusal("You have been disqualified from this tournament.", "entries-closed")
    if tournament.closed or (tournament.begun and not invited):
        late = " The director can still invite you." * _takes_entries(tournament)
        raise refusal(f"Entries closed when the first round began.{late}", "entries-closed")
    if invited and not invited.stand_in and not _takes_entries(tournament):
        raise refusal("No round is left for you to enter.", "entries-closed")
    if not invited and (command.invitation or not tournament.created.open):
        raise refusal("That takes an invitation that is still open, and its code.", "not-invited")
    if not invited:
        check_room(tournament, 1)
    return e.Entered(
        at=at,
        by=player,
        player=player,
        rating=invited.rating if invited and invited.rating is not None else command.rating,
        prefers=side_named(tournament, command.prefers),
        invitation=id,
        stand_in=bool(invited and invited.stand_in),
        area_id=(invited and invited.area_id) or command.area_id,
    )


def _takes_entries(tournament: Tournament) -> bool:
    return not tournament.closed and (not tournament.begun or plays_for_points(tournament))


def invite(tournament: Tournament, sender: str, command: c.Invite, at: str, id: str) -> e.Invited:
    check_invitation(tournament, command.player, command.stand_in)
    check_room(tournament, 1)
    return e.Invited(at=at, by=sender, invitation=id, name=command.player, **asdict(command))


def check_invitation(tournament: Tournament, name: str, stand_in: bool) -> None:
    if tournament.closed or not (stand_in or _takes_entries(tournament)):
        message = "Only a Swiss or a round robin with a round to come takes a late entry."
        raise refusal(f"{message} Stand-ins can still be invited.", "entries-closed")
    known = *tournament.entrants, *(each.name for each in tournament.invitations.values())
    if name.casefold() in map(str.casefold, known):
        raise refusal(f"{name} has entered or been invited already.", "already-entered")


def check_room(tournament: Tournament, more: int) -> None:
    if len(tournament.entrants) + len(tournament.invitations) + more > c.MAX_ENTRANTS:
        raise refusal(f"A tournament has up to {c.MAX_ENTRANTS} entrants and open invitations.")


def withdraw(tournament: Tournament, sender: str, command: c.Withdraw, at: str) -> e.Withdrew:
    present = [name for name, each in tournament.entrants.items() if not each.withdrawn]
    invited = [each.player or each.name for each in tournament.invitations.values()]
    if command.player is None:
        invited = [each.player for each in tournament.invitations.values() if each.player]
    player = among([*present, *invited], command.player or sender, "in this tournament")
    return e.Withdrew(at=at, by=sender, player=player, reasons=command.reasons)


def disqualify(tournament: Tournament, sender: str, command: c.Disqualify, at: str) -> e.Event:
    names = (name for name, each in tournament.entrants.items() if not each.disqualified)
    player = among(names, command.player, "an entrant who can be disqualified")
    return e.Disqualified(at=at, by=sender, player=player, reasons=command.reasons)


def reinstate(tournament: Tournament, sender: str, command: c.Reinstate, at: str) -> e.Event:
    gone = *tournament.withdrawals, *tournament.barred
    player = among(gone, command.player, "an entrant who has withdrawn or been disqualified")
    return e.Reinstated(at=at, by=sender, player=player, reasons=command.reasons)


def skip(tournament: Tournament, sender: str, command: c.Skip, at: str) -> e.Skipped:
    """The staff can excuse another player from more rounds than the terms allow."""
    created, round = tournament.created, command.round or len(tournament.rounds) + 1
    player = among(tournament.active, command.player or sender, "playing in this tournament")
    skips, last = tournament.entrants[player].skips, swiss_rounds(tournament)
    if created.format != "swiss" or tournament.qualifiers:
        raise refusal("Only a round of a Swiss can be skipped.")
    if round <= len(tournament.rounds) or (round > last and (tournament.begun or created.rounds)):
        raise refusal(f"Name a round that has yet to be paired; the Swiss has {last}.")
    if (round in skips) != command.cancel:
        raise refusal(f"{player} {'does not skip' if command.cancel else 'skips'} round {round}.")
    if sender == player and not command.cancel and len(skips) >= created.skips:
        most = counted(created.skips, "round") if created.skips else "no round"
        raise refusal(f"This event lets you skip {most}. The director can excuse you.")
    return e.Skipped(at=at, by=sender, player=player, round=round, cancel=command.cancel)


def side_named(tournament: Tournament, typed: str | None) -> Side | None:
    sides = tournament.created.sides
    return typed and among(sides, typed, f"a side; they are {' and '.join(sides)}")
