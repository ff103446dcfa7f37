"""Take in results, watch deadlines, and write to a tournament's people."""

import time

from engine.table.core.time_used import seconds
from engine.tournament.events import DeadlinePassed
from engine.tournament.state import Tournament
from service.clock import now
from service.store.contacts import Contact
from service.store.work import Due, Later
from service.tournaments import notices
from service.tournaments.queries import load
from service.wiring import KeylessService
from workers import context
from workers.notify import deliver


def take_results(service: KeylessService, due: Due) -> None:
    context.service().tournament_writer.catch_up(due.game, changed=due.who or None)


def pass_deadline(service: KeylessService, due: Due) -> None:
    if time.time() < due.number:
        raise Later(due.number)
    tournament_writer = context.service().tournament_writer

    def note(tournament: Tournament) -> None:
        tournament_writer.note_games(tournament)
        round, late = tournament.rounds[-1], [each.game for each in tournament.unfinished]
        if late and not round.overdue and seconds(round.deadline) == due.number:
            tournament.append(DeadlinePassed(at=now(), unfinished=late))

    tournament_writer.update(due.game, note)


def invite(service: KeylessService, due: Due) -> None:
    tournament = load(service.store, due.game)
    if (invited := tournament.invitations.get(due.who)) is None:
        return  # It has been accepted or cancelled.
    issued = service.store.invitations.of(due.game).get(due.who)
    if issued and issued.email and service.settings.smtp:
        contact = Contact(email=issued.email)
    else:
        contact = service.store.contacts.of(invited.player) if invited.player else Contact()
    message = notices.invitation(
        service.settings, tournament, invited, issued.code if issued else None
    )
    deliver(service, due, invited.name, due.number, lambda: message, contact)


def announce_round(service: KeylessService, due: Due) -> None:
    tournament = load(service.store, due.game)
    round = tournament.rounds[due.number - 1 if due.kind == "round-notice" else -1]
    if not any(due.who in match.players for match in round.matches):
        return  # It has been paired again without them.
    if any(fixture.game not in tournament.games for fixture in round.fixtures):
        tournament = context.service().tournament_writer.catch_up(due.game)
    message = notices.pairing(service.settings, tournament, round, due.who)
    deliver(service, due, due.who, len(tournament.entries), lambda: message)


def brief_director(service: KeylessService, due: Due) -> None:
    tournament = load(service.store, due.game)
    if (player := due.who or tournament.director) not in tournament.staff:
        return
    unfinished = service.tournament_queries.unfinished(due.game, player)
    if message := notices.briefing(service.settings, tournament, unfinished, player):
        deliver(service, due, player, due.number, lambda: message)
