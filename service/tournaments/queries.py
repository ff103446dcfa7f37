"""Read tournaments."""

import hmac

from engine.record.file import Record, write_record
from engine.table.game import PUBLIC
from engine.tournament.entering import refusal
from engine.tournament.events import Fixture
from engine.tournament.results import scores
from engine.tournament.state import Tournament
from reports.tournament.tables import TABLES
from service.clock import now
from service.errors import Forbidden, NotFound, Unidentified
from service.games.repository import GameRepository
from service.store import Store
from service.store.folded import folded
from service.tournaments.responses import (
    TournamentInvitation,
    TournamentView,
    Unfinished,
    UnfinishedGame,
)


def load(store: Store, id: str) -> Tournament:
    if tournament := folded(store.tournaments, id):
        return tournament
    raise NotFound("no-such-tournament", "There is no tournament with that id.")


def log_of(store: Store, tournament: Tournament) -> Record:
    return Record(
        store.components.get(tournament.created.components),
        tournament.entries,
        store.tournaments.receipt(tournament.id, len(tournament.entries)),
        format="hexlog-tournament",
    )


def view(store: Store, tournament: Tournament, player: str | None) -> TournamentView:
    codes = store.invitations.of(tournament.id) if player in tournament.staff else {}
    return TournamentView.with_codes(tournament, {id: e.code for id, e in codes.items()})


def invitation_with(store: Store, id: str, code: str | None) -> str | None:
    """The id of the invitation that was given that code."""
    typed, codes = (code or "").strip().lower().encode(), store.invitations.of(id).items()
    return next((key for key, e in codes if hmac.compare_digest(e.code.encode(), typed)), None)


def admit(tournament: Tournament, player: str | None, staff: bool = False) -> Tournament:
    """In a private tournament, what tells of the games themselves is for its `staff`."""
    if tournament.created.public or player in (tournament.staff if staff else tournament.members):
        return tournament
    if player is None:
        raise Unidentified("no-token", "This tournament is private. Sign in to see it.")
    who = "director and assistants" if staff else "players and judges"
    raise Forbidden("private-tournament", f"That is only for this tournament's {who}.")


class TournamentQueries:
    def __init__(self, store: Store, repository: GameRepository) -> None:
        self._store = store
        self._repository = repository

    def show(self, id: str, player: str | None) -> TournamentView:
        return view(self._store, admit(load(self._store, id), player), player)

    def invitation(self, id: str, code: str) -> TournamentInvitation:
        tournament = load(self._store, id)
        invited = tournament.invitations.get(invitation_with(self._store, id, code) or "")
        if invited is None or tournament.closed:
            raise refusal(
                "This invitation has been used or cancelled, or has lapsed.", "not-invited"
            )
        return TournamentInvitation.of(tournament, invited)

    def record(self, id: str, player: str | None) -> bytes:
        return write_record(log_of(self._store, admit(load(self._store, id), player)))

    def table(self, id: str, player: str | None, name: str) -> bytes:
        return TABLES[name](admit(load(self._store, id), player))

    def unfinished(self, id: str, player: str | None) -> Unfinished:
        tournament = admit(load(self._store, id), player, staff=True)
        created = (each for each in tournament.unfinished if each.game in tournament.games)
        return Unfinished(list(filter(None, map(self._unfinished, created))))

    def _unfinished(self, fixture: Fixture) -> UnfinishedGame | None:
        with self._repository.open(fixture.game) as game:
            table, presentation, position = (
                game.table,
                game.title.presentation,
                game.positions[PUBLIC],
            )
            if table.result:
                return None
            metrics = (
                presentation.reporting.metrics(position)
                if presentation.reporting and not game.broken
                else ()
            )
            return UnfinishedGame(
                id=fixture.game,
                seats=table.created.seats | table.players,
                judge=table.judge,
                stage=presentation.stage(position)
                if table.started and not game.broken
                else "Not begun",
                waiting_for=game.waiting_for,
                measure=next((metric.name for metric in metrics), None),
                scores={side: halves / 2 for side, halves in scores(game).items()},
                time_used={side: table.used_by(side, now()) for side in table.sides},
            )
