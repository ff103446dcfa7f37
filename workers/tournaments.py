"""Take in results, watch deadlines, and write to a tournament's people."""

import time

from engine.table.clocks import seconds
from engine.tournament.events import DeadlinePassed
from engine.tournament.state import Tournament
from service.clerk import now
from service.store.contacts import Contact
from service.store.work import Due, Later
from service.tournaments import letters
from service.tournaments.noticeboard import load
from service.wiring import Library
from workers import context
from workers.notify import deliver


def take_results(library: Library, due: Due) -> None:
    context.service().secretary.catch_up(due.game)


def pass_deadline(library: Library, due: Due) -> None:
    if time.time() < due.number:
        raise Later(due.number)
    secretary = context.service().secretary

    def note(tournament: Tournament) -> None:
        secretary.note_games(tournament)
        round, late = tournament.rounds[-1], [each.game for each in tournament.unfinished]
        if late and not round.overdue and seconds(round.deadline) == due.number:
            tournament.append(DeadlinePassed(at=now(), unfinished=late))

    secretary.amend(due.game, note)


def invite(library: Library, due: Due) -> None:
    tournament = load(library.store, due.game)
    if (invited := tournament.invitations.get(due.who)) is None:
        return  # It has been accepted or cancelled.
    envelope = library.store.invitations.of(due.game).get(due.who)
    if envelope and envelope.email and library.settings.smtp:
        contact = Contact(email=envelope.email)
    else:
        contact = library.store.contacts.of(invited.player) if invited.player else Contact()
    letter = letters.invitation(
        library.settings, tournament, invited, envelope.code if envelope else None
    )
    deliver(library, due, invited.name, due.number, lambda: letter, contact)


def announce_round(library: Library, due: Due) -> None:
    tournament = load(library.store, due.game)
    round = tournament.rounds[due.number - 1]
    if any(fixture.game not in tournament.games for fixture in round.fixtures):
        tournament = context.service().secretary.catch_up(due.game)
    letter = letters.pairing(library.settings, tournament, round, due.who)
    deliver(library, due, due.who, len(tournament.entries), lambda: letter)


def brief_director(library: Library, due: Due) -> None:
    tournament = load(library.store, due.game)
    unfinished = library.noticeboard.unfinished(due.game, tournament.director)
    if tournament.rounds[-1].overdue or not tournament.unfinished:  # Else it has moved on.
        letter = letters.briefing(library.settings, tournament, unfinished)
        deliver(library, due, tournament.director, due.number, lambda: letter)
