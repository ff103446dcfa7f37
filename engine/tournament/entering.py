"""Who is in a tournament. Nobody is, without their own word."""

from collections.abc import Iterable

from engine.table.core.types import Refusal, Side
from engine.tournament import commands as c
from engine.tournament import events as e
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
    if tournament.closed or (tournament.rounds and not invited):
        raise refusal("Entries closed when the first round began.", "entries-closed")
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
    )


def check_invitation(tournament: Tournament, name: str, stand_in: bool) -> None:
    if tournament.closed or (tournament.rounds and not stand_in):
        raise refusal("Once play has begun, only stand-ins can be invited.", "entries-closed")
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


def side_named(tournament: Tournament, typed: str | None) -> Side | None:
    sides = tournament.created.sides
    return typed and among(sides, typed, f"a side; they are {' and '.join(sides)}")
