"""Write a tournament's log, and keep it in step with its games."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import msgspec

from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.core.time_used import seconds
from engine.table.rules.signing import must_sign
from engine.tournament import events as e
from engine.tournament.pairing import status
from engine.tournament.results import outcome_of
from engine.tournament.state import Tournament
from service.clock import now
from service.games.repository import GameRepository
from service.games.setup import GameSetup
from service.log_writer import LogWriter
from service.store import Store
from service.store.lists import Listing
from service.store.logs import HeadMoved
from service.store.work import Due
from service.tournaments.queries import load
from service.tournaments.responses import TournamentCard


class TournamentWriter:
    def __init__(
        self, store: Store, repository: GameRepository, setup: GameSetup, signer: Signer
    ) -> None:
        self._store = store
        self._repository = repository
        self._setup = setup
        self._log = LogWriter("tournament", store.tournaments, store.work, signer)
        self.key = signer.key

    def update(
        self, id: str, change: Callable[[Tournament], object], key: str | None = None
    ) -> Tournament:
        """Store what `change` appends, all or nothing, and under one key only once. It runs
        again if it loses a race."""

        def attempt() -> Tournament:
            tournament = load(self._store, id)
            self._log.check_key(tournament.created.key)
            stored = len(tournament.entries)
            if done := self.done(id, key):
                return Tournament(self._store.tournaments.read(id, limit=done))
            change(tournament)
            if len(tournament.entries) > stored:
                self.append(tournament, stored, key)
            return tournament

        return self._log.retry(attempt)

    def done(self, id: str, key: str | None) -> int:
        """The last entry that was stored under that key, or 0."""
        return int((key and self._store.tournaments.answer(id, bytes.fromhex(key)[:16])) or 0)

    def catch_up(self, id: str) -> Tournament:
        """Create the games that are called for, and note each result that is new. A process may
        die between a round's start and its games, so this is safe to repeat."""
        while True:
            tournament = self.update(id, self.note_games)
            missing = [f for game, f in tournament.fixtures.items() if game not in tournament.games]
            if not missing:
                return tournament
            for fixture in missing:
                self._create(tournament, fixture)

    def note_games(self, tournament: Tournament) -> None:
        for id in tournament.fixtures:
            noted, head = tournament.games.get(id), self._store.logs.head(id)
            if not head or (noted and noted.receipt.seq == head):
                continue
            with self._repository.open(id) as game:
                outcome, seq = outcome_of(game), game.table.seq
            if noted is None or noted.outcome != outcome:
                receipt = self._store.logs.receipt(id, seq)
                tournament.append(e.GameNoted(at=now(), receipt=receipt, outcome=outcome))

    def must_sign(self, game: str, player: str, command_type: str) -> bool:
        with self._repository.open(game) as opened:
            return must_sign(opened.table, player, command_type)

    def receipt(self, tournament: Tournament) -> Receipt:
        return self._log.receipt(tournament.id, tournament.entries[-1])

    def append(self, tournament: Tournament, stored: int, key: str | None = None) -> None:
        """Store the entries after the first `stored`."""
        follows = tournament.entries[stored - 1].hash if stored else None
        due = list(made_due(tournament, stored))
        answer = (bytes.fromhex(key)[:16], b"%d" % len(tournament.entries)) if key else None
        self._log.append(follows, tournament.entries[stored:], listing(tournament), due, answer)

    def _create(self, tournament: Tournament, fixture: e.Fixture) -> None:
        terms = tournament.created
        with suppress(HeadMoved):  # Another process has just created it.
            self._setup.create(
                terms.director,
                title=terms.title,
                seats=fixture.seats,
                scenario=terms.scenario,
                options=terms.options,
                judge=fixture.judge,
                public=terms.public,
                clock=terms.clock,
                components=terms.components
                if self._repository.titles[terms.title].component_format
                else None,
                signed=terms.signed,
                witness=tournament.round_of(fixture).witness,
                judge_key=fixture.judge_key,
                id=fixture.game,
                tournament=tournament.id,
                tournament_name=terms.name,
                round=tournament.round_of(fixture).number,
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
