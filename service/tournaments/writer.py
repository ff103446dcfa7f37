"""Write a tournament's log, and keep it in step with its games."""

import random
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial

import msgspec

from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.core.time_used import seconds
from engine.tournament import events as e
from engine.tournament.pairing import status
from engine.tournament.results import absentees, outcome_of, settled
from engine.tournament.staff import awarder
from engine.tournament.state import Tournament
from service.clock import now
from service.games.repository import GameRepository
from service.games.setup import GameSetup
from service.log_writer import LogWriter, after_append
from service.store import Store
from service.store.lists import Listing
from service.store.logs import HeadMoved
from service.store.work import Due
from service.tournaments.queries import load
from service.tournaments.responses import TournamentCard


class _Ended(msgspec.Struct):
    winner: str | None
    reason: str


class _Bidding(msgspec.Struct):
    settled: bool


class _Card(msgspec.Struct):
    """As much of a game's card as tells whether there is anything to note."""

    judge: str | None
    result: _Ended | None
    bidding: _Bidding | None = None

    def agrees(self, noted: e.GameNoted, fixture: e.Fixture) -> bool:
        if self.bidding and self.bidding.settled != bool(noted.bids):
            return False
        if outcome := noted.outcome:
            return self.result == _Ended(outcome.winner, outcome.reason)
        return self.result is None and self.judge == (noted.judge or fixture.judge)


_read_card = msgspec.json.Decoder(_Card).decode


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

    def catch_up(self, id: str, changed: str | None = None) -> Tournament:
        """Create the games that are called for, and note each result that is new. A process may
        die between a round's start and its games, so this is safe to repeat."""
        while True:
            tournament = self.update(id, partial(self.note_games, changed=changed))
            missing = [f for game, f in tournament.fixtures.items() if game not in tournament.games]
            if not missing:
                return tournament
            # A worker is at it too, and in another order it saves half the time.
            for fixture in random.sample(missing, len(missing)):
                if not self._store.logs.head(fixture.game):
                    self._create(tournament, fixture)

    def note_games(self, tournament: Tournament, changed: str | None = None) -> None:
        """It opens any game whose card differs from the log. Told which game has `changed`, or
        with "" that none is known to have, it opens that too, and leaves out the other games that
        earlier rounds finished: a worker is told if one of those changes."""
        fixtures = tournament.fixtures | tournament.void
        if changed is not None and tournament.rounds:
            recent = {changed, *(fixture.game for fixture in tournament.rounds[-1].fixtures)}
            fixtures = {
                id: f for id, f in fixtures.items() if id in recent or not tournament.outcome(f)
            }
        cards = self._store.lists.cards([*fixtures])
        for (id, fixture), card in zip(fixtures.items(), cards, strict=True):
            noted = tournament.games.get(id)
            if card and noted and id != changed and _read_card(card).agrees(noted, fixture):
                continue
            if card or self._store.logs.head(id):
                self._note(tournament, fixture, noted)

    def _note(self, tournament: Tournament, fixture: e.Fixture, noted: e.GameNoted | None) -> None:
        with self._repository.open(fixture.game) as game:
            outcome, seq, judge = outcome_of(game), game.table.seq, game.table.judge
            bids, same_judge = settled(game.table), judge == tournament.judge(fixture)
            if noted and (noted.outcome, noted.bids) == (outcome, bids) and (outcome or same_judge):
                return
            absent = absentees(game.entries()) if outcome else None
        tournament.append(
            e.GameNoted(
                at=now(),
                receipt=self._store.logs.receipt(fixture.game, seq),
                outcome=outcome,
                absent=absent,
                bids=bids,
                judge=None if judge == fixture.judge else judge,
            )
        )

    def tell_judges(self, tournament: Tournament, known: Collection[str]) -> None:
        """Of the games that are left for them to award, but for those."""
        left = (each for each in tournament.to_award if each.game not in known)
        for judge in {awarder(tournament, each) for each in left}:
            due = Due("director-notice", tournament.id, len(tournament.entries), judge)
            with after_append():
                self._store.work.make_due(due)

    def receipt(self, tournament: Tournament) -> Receipt:
        return self._log.receipt(tournament.id, tournament.entries[-1])

    def append(self, tournament: Tournament, stored: int, key: str | None = None) -> None:
        """Store the entries after the first `stored`."""
        follows = tournament.entries[stored - 1].hash if stored else None
        due = list(made_due(tournament, stored))
        answer = (bytes.fromhex(key)[:16], b"%d" % len(tournament.entries)) if key else None
        self._log.append(follows, tournament.entries[stored:], listing(tournament), due, answer)

    def _create(self, tournament: Tournament, fixture: e.Fixture) -> None:
        terms, round = tournament.created, tournament.round_of(fixture)
        with suppress(HeadMoved):  # Another process has just created it.
            self._setup.create(
                tournament.director,
                title=terms.title,
                seats=fixture.seats,
                scenario=round.scenario,
                options=terms.options,
                judge=fixture.judge,
                public=terms.public,
                clock=terms.clock,
                components=terms.components
                if self._repository.titles[terms.title].component_format
                else None,
                signed=terms.signed,
                witness=round.witness,
                judge_key=fixture.judge_key,
                bids=tournament.bids(fixture),
                id=fixture.game,
                tournament=tournament.id,
                tournament_name=terms.name,
                round=round.number,
            )


def made_due(tournament: Tournament, stored: int) -> Iterator[Due]:
    id, last, ended = tournament.id, len(tournament.entries), status(tournament) == "ended"
    news = False
    for seq, event in enumerate(tournament.events[stored:], stored + 1):
        if isinstance(event, e.Invited):
            yield Due("invitation", id, seq, event.invitation)
        if isinstance(event, e.RoundStarted):
            yield Due("results", id, seq)
            again = isinstance(tournament.events[seq - 2], e.RoundCancelled)
            kind, number = ("re-pair-notice", seq) if again else ("round-notice", event.round)
            yield from (Due(kind, id, number, each) for m in event.matches for each in m.players)
        if isinstance(event, e.RoundStarted | e.DeadlineMoved):
            yield Due("round-deadline", id, seconds(event.deadline), at=seconds(event.deadline))
        news |= isinstance(event, e.DeadlinePassed)
        news |= isinstance(event, e.Withdrew | e.Disqualified) and ended and tournament.begun
        if isinstance(event, e.GameNoted) and event.receipt.game in tournament.fixtures:
            news |= not tournament.unfinished
    if news:
        yield from (Due("director-notice", id, last, each) for each in tournament.staff)
    if ended:
        yield Due("final-archive", id, last)


def listing(tournament: Tournament) -> Listing:
    card, members = TournamentCard.of(tournament), tournament.members
    awaited = {each.player for each in tournament.invitations.values() if each.player}
    if card.status == "playing" and (tournament.rounds[-1].overdue or not tournament.unfinished):
        awaited.update(tournament.staff)
    judges = {awarder(tournament, each) for each in tournament.to_award}
    named = {(entry.body or {}).get("player") for entry in tournament.entries}
    return Listing(
        game=card.id,
        created_at=card.created_at,
        card=msgspec.json.encode(card),
        public=card.public,
        members=members,
        awaited=judges if card.status == "ended" else awaited | judges,
        dropped=[name for name in (named | tournament.ever_staff) - members if name],
    )
