"""Write a tournament's log, and keep it in step with its games."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec
from redis import RedisError

from engine.record.receipts import Receipt, Signer
from engine.table.clocks import seconds
from engine.tournament import events as e
from engine.tournament.pairing import status
from engine.tournament.results import outcome_of
from engine.tournament.state import Tournament
from service.clerk import now
from service.errors import Unavailable
from service.lobby import Lobby
from service.shelf import Shelf
from service.store import Store
from service.store.lists import Listing
from service.store.logs import Append, HeadMoved
from service.store.work import Due
from service.tournaments.noticeboard import load
from service.tournaments.views import TournamentCard

_TRIES = 50


class Secretary:
    def __init__(self, store: Store, shelf: Shelf, lobby: Lobby, signer: Signer) -> None:
        self._store = store
        self._shelf = shelf
        self._lobby = lobby
        self._signer = signer
        self.key = signer.key

    def amend(self, id: str, change: Callable[[Tournament], object]) -> Tournament:
        """Store what `change` appends, all or nothing. It runs again if it loses a race."""
        for _ in range(_TRIES):
            tournament = load(self._store, id)
            if tournament.created.key != self.key:
                message = "This server lacks the key that signs this tournament."
                raise Unavailable("wrong-key", message)
            stored = len(tournament.entries)
            change(tournament)
            with suppress(HeadMoved):
                if len(tournament.entries) > stored:
                    self.file(tournament, stored)
                return tournament
        raise Unavailable("busy", "Too many requests are writing to this tournament. Send again.")

    def catch_up(self, id: str) -> Tournament:
        """Create the games that are called for, and note each result that is new. A process may
        die between a round's start and its games, so this is safe to repeat."""
        return self.amend(id, self.note_games)

    def note_games(self, tournament: Tournament) -> None:
        for id, fixture in tournament.fixtures.items():
            noted, head = tournament.games.get(id), self._store.logs.head(id)
            if noted and noted.receipt.seq == head:
                continue
            if not head:
                self._create(tournament, fixture)
            with self._shelf.borrow(id) as game:
                outcome, seq = outcome_of(game), game.table.seq
            if noted is None or noted.outcome != outcome:
                receipt = self._store.logs.receipt(id, seq)
                tournament.append(e.GameNoted(at=now(), receipt=receipt, outcome=outcome))

    def receipt(self, tournament: Tournament) -> Receipt:
        last = tournament.entries[-1]
        return self._signer.receipt(tournament.id, last.seq, last.hash)

    def file(self, tournament: Tournament, stored: int) -> None:
        """Store the entries after the first `stored`."""
        due = list(made_due(tournament, stored))
        self._store.tournaments.append(
            Append(
                follows=tournament.entries[stored - 1].hash if stored else None,
                entries=tournament.entries[stored:],
                receipt=self.receipt(tournament),
                listing=listing(tournament),
                due=due,
            )
        )
        try:
            self._store.work.hand_out(due)
        except RedisError as error:
            logging.getLogger(__name__).warning("Work is left to the sweeper: %r", type(error))

    def _create(self, tournament: Tournament, fixture: e.Fixture) -> None:
        terms = tournament.created
        with suppress(HeadMoved):  # Another process has just created it.
            self._lobby.create(
                terms.director,
                title=terms.title,
                seats=fixture.seats,
                scenario=terms.scenario,
                options=terms.options,
                judge=fixture.judge,
                public=terms.public,
                clock=terms.clock,
                components=terms.components if self._shelf.titles[terms.title].kit else None,
                id=fixture.game,
                tournament=tournament.id,
            )


def made_due(tournament: Tournament, stored: int) -> Iterator[Due]:
    id, last, finished = tournament.id, len(tournament.entries), False
    for entry in tournament.entries[stored:]:
        event = e.read_event(entry)
        if isinstance(event, e.Invited):
            yield Due("invitation", id, entry.seq, event.invitation)
        if isinstance(event, e.RoundStarted):
            yield Due("results", id, entry.seq)
            players = (player for match in event.matches for player in match.players)
            yield from (Due("round-notice", id, event.round, player) for player in players)
        if isinstance(event, e.RoundStarted | e.DeadlineMoved):
            yield Due("round-deadline", id, seconds(event.deadline), at=seconds(event.deadline))
        if isinstance(event, e.DeadlinePassed):
            yield Due("director-notice", id, entry.seq)
        finished |= isinstance(event, e.GameNoted) and not tournament.unfinished
    if finished:
        yield Due("director-notice", id, last)
    if status(tournament) == "ended":
        yield Due("final-archive", id, last)


def listing(tournament: Tournament) -> Listing:
    card, members = TournamentCard.of(tournament), tournament.members
    awaited = {each.player for each in tournament.invitations.values() if each.player}
    if card.status == "playing" and (tournament.rounds[-1].overdue or not tournament.unfinished):
        awaited.add(tournament.director)
    named = {(entry.body or {}).get("player") for entry in tournament.entries}
    return Listing(
        game=card.id,
        created_at=card.created_at,
        card=msgspec.json.encode(card),
        public=card.public,
        members=members,
        awaited=() if card.status == "ended" else awaited,
        dropped=[name for name in named - members if name],
    )
