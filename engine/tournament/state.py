"""A tournament's log, folded."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Literal

from msgspec import Struct, convert
from msgspec.structs import replace

from engine.record.canon import plain
from engine.record.chain import GENESIS, chained
from engine.record.entries import Bids, Entry, Witness
from engine.record.receipts import Receipt
from engine.table.core.types import Side
from engine.tournament import endings
from engine.tournament import events as e
from engine.tournament.endings import Result
from engine.tournament.events import Event, Fixture, Match, Outcome, read_event
from engine.tournament.terms import KNOCK_OUTS, USUAL_POINTS, USUAL_TIE_BREAKS

Status = Literal["open", "playing", "ended"]


class Entrant(Struct):
    player: str
    rating: int | None
    prefers: Side | None
    stand_in: bool
    area_id: str | None
    #: They entered once play had begun.
    late: bool
    #: In any way: by their own word, `removed` by the staff, or `disqualified` too.
    withdrawn: bool = False
    removed: bool = False
    disqualified: bool = False
    #: The rounds that they have asked to skip.
    skips: list[int] = []


class Round(Struct):
    number: int
    started: str
    deadline: str
    matches: list[Match]
    #: The one with which its games are created.
    witness: Witness | None
    scenario: str
    skipping: list[str]
    qualifiers: list[str]
    #: Whether the log has noted that its deadline passed.
    overdue: bool = False

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for match in self.matches for fixture in match.games]

    @property
    def knock_out(self) -> bool:
        return any(match.bracket for match in self.matches)


class Tournament:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.created = created = convert(entries[0].body, e.Created)
        self.id, self.director, self.at = created.tournament, created.director, created.at
        self.points = created.points or USUAL_POINTS
        self.tie_breaks = USUAL_TIE_BREAKS if created.tie_breaks is None else created.tie_breaks
        self.entries = [entries[0]]
        self.events: list[Event] = [created]
        self.assistants = list(created.assistants)
        #: Everyone who has been of the staff.
        self.ever_staff = set(self.staff)
        #: Those not yet accepted.
        self.invitations: dict[str, e.Invited] = {}
        #: In the order of their entry.
        self.entrants: dict[str, Entrant] = {}
        #: Disqualified before the first round.
        self.barred: set[str] = set()
        #: Since play began, in order.
        self.withdrawals: list[str] = []
        self.begun = False
        self.rounds: list[Round] = []
        self.fixtures: dict[str, Fixture] = {}
        #: The games of a cancelled round that were not paired again.
        self.void: dict[str, Fixture] = {}
        self.games: dict[str, e.GameNoted] = {}
        #: Of the fixtures that have ended.
        self.results: dict[str, Result] = {}
        #: For each game, every one that the log holds.
        self.receipts: dict[str, list[Receipt]] = {}
        #: For the next round.
        self.witness = created.witness
        self.write_up = ""
        self.closed = False
        for entry in entries[1:]:
            self._feed(entry)

    def extended(self, entries: Sequence[Entry] = ()) -> "Tournament":
        """A copy with these further entries, which can change without changing this one."""
        new = copy(self)
        vars(new).update({name: copy(value) for name, value in vars(self).items()})
        new.entrants = {n: copy(each) for n, each in self.entrants.items()}
        new.rounds = list(map(copy, self.rounds))
        for entry in entries:
            new._feed(entry)
        return new

    @classmethod
    def begin(cls, created: e.Created) -> "Tournament":
        return cls([chained(1, GENESIS, plain(created))])

    def append(self, event: Event) -> None:
        last = self.entries[-1]
        self._feed(chained(last.seq + 1, last.hash, plain(event)))

    @property
    def staff(self) -> list[str]:
        return [self.director, *self.assistants]

    @property
    def members(self) -> set[str]:
        invited = (each.player for each in self.invitations.values() if each.player)
        return {*self.staff, *self.entrants, *invited}

    @property
    def seeds(self) -> dict[str, int]:
        """From 1, by rating and then by order of entry. Late entrants come last, in the order of
        their entry, and stand-ins have none."""

        def order(each: Entrant) -> tuple[bool, int]:
            rating = self.created.unrated if each.rating is None else each.rating
            return each.late, 1 if each.late or rating is None else -rating

        field = sorted((each for each in self.entrants.values() if not each.stand_in), key=order)
        return {each.player: n for n, each in enumerate(field, 1)}

    @property
    def active(self) -> list[str]:
        """The seeded players who have not withdrawn, best first."""
        return [player for player in self.seeds if not self.entrants[player].withdrawn]

    @property
    def qualifiers(self) -> list[str]:
        """Once a play-off has begun, its players, best first."""
        return next((round.qualifiers for round in self.rounds if round.qualifiers), [])

    @property
    def matches(self) -> Iterator[Match]:
        return (match for round in self.rounds for match in round.matches)

    def round_of(self, fixture: Fixture) -> Round:
        return next(round for round in self.rounds if fixture in round.fixtures)

    def outcome(self, fixture: Fixture) -> Outcome | None:
        noted = self.games.get(fixture.game)
        return noted.outcome if noted else None

    def seats(self, fixture: Fixture) -> dict[Side, str]:
        return endings.seated(fixture.seats, self.settled(fixture))

    def settled(self, fixture: Fixture) -> e.Settled | None:
        noted = self.games.get(fixture.game)
        return noted.bids if noted else None

    def bids(self, fixture: Fixture) -> Bids | None:
        """The terms of that game's."""
        return self.created.bids and replace(self.created.bids, first=fixture.first)

    def judge(self, fixture: Fixture) -> str:
        noted = self.games.get(fixture.game)
        return (noted and noted.judge) or fixture.judge

    @property
    def unfinished(self) -> list[Fixture]:
        return [each for game, each in self.fixtures.items() if game not in self.results]

    @property
    def to_award(self) -> list[Fixture]:
        """Games that go on although they are void, or a player has left the tournament."""
        gone = set(self.withdrawals)
        left = [each for each in self.unfinished if not gone.isdisjoint(each.seats.values())]
        return left + [f for id, f in self.void.items() if id in self.games and not self.outcome(f)]

    def _feed(self, entry: Entry) -> None:
        event = read_event(entry)
        self.entries.append(entry)
        self.events.append(event)
        self.at = event.at
        match event:
            case e.GameNoted():
                self._note(event)
            case e.Classified(game=game):
                if (outcome := self.games[game].outcome) is None:
                    raise ValueError("only a result can be classified")
                self.results[game] = endings.classified(self.results[game], outcome, event)
            case e.RoundStarted():
                self._start(event)
            case e.RoundCancelled():
                for fixture in self.rounds.pop().fixtures:
                    self.void[fixture.game] = self.fixtures.pop(fixture.game)
                    self.results.pop(fixture.game, None)
            case e.DeadlineMoved():
                self.rounds[-1].deadline, self.rounds[-1].overdue = event.deadline, False
            case e.DeadlinePassed():
                self.rounds[-1].overdue = True
            case e.WitnessSet():
                self.witness = event.witness
            case e.WrittenUp():
                self.write_up = event.text
            case e.Closed():
                self.closed = True
            case e.Created():
                raise ValueError("only the first entry creates a tournament")
            case _:
                self._person(event)

    def _person(self, event: Event) -> None:
        match event:
            case e.Invited():
                self.invitations[event.invitation] = event
            case e.Entered(player=player):
                self.entrants[player] = Entrant(
                    player, event.rating, event.prefers, event.stand_in, event.area_id, self.begun
                )
                self.invitations.pop(event.invitation or "", None)
            case e.Rated():
                self.entrants[event.player].rating = event.rating
            case e.Identified():
                self.entrants[event.player].area_id = event.area_id
            case e.Preferred():
                self.entrants[event.player].prefers = event.side
            case e.Withdrew() | e.Disqualified():
                self._withdraw(event)
            case e.Reinstated(player=player) if player in self.barred:
                self.barred.remove(player)
            case e.Reinstated(player=player):
                entrant = self.entrants[player]
                entrant.withdrawn = entrant.removed = entrant.disqualified = False
                self.withdrawals.remove(player)
            case e.Skipped():
                entrant = self.entrants[event.player]
                others = (each for each in entrant.skips if each != event.round)
                entrant.skips = sorted([*others, *[event.round] * (not event.cancel)])
            case e.Appointed():
                self.assistants.append(event.player)
                self.ever_staff.add(event.player)
            case e.Dismissed():
                self.assistants.remove(event.player)
            case e.HandedOver(player=player):
                self.director = player
                self.assistants = [each for each in self.assistants if each != player]
                self.ever_staff.add(player)

    def _start(self, event: e.RoundStarted) -> None:
        matches, scenario = event.matches, event.scenario or self.created.scenario
        if self.created.format in KNOCK_OUTS:
            matches = [replace(match, bracket=match.bracket or "main") for match in matches]
        round = Round(
            *(event.round, event.at, event.deadline, matches, self.witness, scenario),
            *(event.skipping, event.qualifiers),
        )
        self.rounds.append(round)
        for fixture in round.fixtures:
            self.fixtures[fixture.game] = fixture
            self.void.pop(fixture.game, None)
        if not self.begun or event.qualifiers:
            self.invitations = {id: i for id, i in self.invitations.items() if i.stand_in}
        self.begun = True

    def _note(self, event: e.GameNoted) -> None:
        game, outcome = event.receipt.game, event.outcome
        before = self.games[game].outcome if game in self.games else None
        self.games[game] = event
        self.receipts[game] = [*self.receipts.get(game, ()), event.receipt]
        if outcome is None or game not in self.fixtures:
            self.results.pop(game, None)
        elif not before or (before.winner, before.reason) != (outcome.winner, outcome.reason):
            seats, withdrawn = self.seats(self.fixtures[game]), () if before else self.withdrawals
            self.results[game] = endings.result_of(
                event, outcome, seats, withdrawn, bool(self.created.bids)
            )

    def _withdraw(self, event: e.Withdrew | e.Disqualified) -> None:
        """Before the first round it leaves no trace in the field."""
        player, disqualified = event.player, isinstance(event, e.Disqualified)
        if player not in self.entrants:
            kept = self.invitations.items()
            self.invitations = {id: i for id, i in kept if player not in (i.player, i.name)}
        elif not self.begun:
            del self.entrants[player]
            self.barred |= {player} if disqualified else set()
        else:
            entrant = self.entrants[player]
            self.withdrawals += [player] * (not entrant.withdrawn)
            entrant.withdrawn, entrant.disqualified = True, disqualified
            entrant.removed = disqualified or event.by != player
            for id in (fixture.game for fixture in self.rounds[-1].fixtures):
                if id in self.results and self.games[id].absent is not None:
                    self.results[id] = endings.after_withdrawal(self.results[id], player)
