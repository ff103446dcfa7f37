"""A tournament's log, folded."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, convert

from engine.record.canon import plain
from engine.record.chain import GENESIS, chained
from engine.record.entries import Entry, Witness
from engine.record.receipts import Receipt
from engine.table.core.types import Side
from engine.tournament import events as e
from engine.tournament.events import Event, Fixture, Match, Outcome, read_event

Status = Literal["open", "playing", "ended"]


class Entrant(Struct):
    player: str
    rating: int | None
    prefers: Side | None
    stand_in: bool
    withdrawn: bool = False


class Round(Struct):
    number: int
    started: str
    deadline: str
    matches: list[Match]
    #: The one with which its games are created.
    witness: Witness | None
    #: Whether the log has noted that its deadline passed.
    overdue: bool = False

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for match in self.matches for fixture in match.games]


class Tournament:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.created = created = convert(entries[0].body, e.Created)
        self.id, self.director, self.at = created.tournament, created.director, created.at
        self.entries = [entries[0]]
        self.assistants = list(created.assistants)
        #: Those not yet accepted.
        self.invitations: dict[str, e.Invited] = {}
        #: In the order of their entry.
        self.entrants: dict[str, Entrant] = {}
        #: Since play began, in order.
        self.withdrawals: list[str] = []
        self.rounds: list[Round] = []
        self.games: dict[str, e.GameNoted] = {}
        #: For each game, every one that the log holds.
        self.receipts: dict[str, list[Receipt]] = {}
        #: For the next round.
        self.witness = created.witness
        self.write_up = ""
        self.closed = False
        for entry in entries[1:]:
            self._feed(entry)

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
        """From 1, by rating and then by order of entry. Stand-ins have none."""
        field = [each for each in self.entrants.values() if not each.stand_in]
        field.sort(key=lambda each: (each.rating is None, -(each.rating or 0)))
        return {each.player: n for n, each in enumerate(field, 1)}

    @property
    def active(self) -> list[str]:
        """The seeded players who have not withdrawn, best first."""
        return [player for player in self.seeds if not self.entrants[player].withdrawn]

    @property
    def matches(self) -> Iterator[Match]:
        return (match for round in self.rounds for match in round.matches)

    @property
    def fixtures(self) -> dict[str, Fixture]:
        return {fixture.game: fixture for match in self.matches for fixture in match.games}

    def round_of(self, fixture: Fixture) -> Round:
        return next(round for round in self.rounds if fixture in round.fixtures)

    def outcome(self, fixture: Fixture) -> Outcome | None:
        noted = self.games.get(fixture.game)
        return noted.outcome if noted else None

    @property
    def unfinished(self) -> list[Fixture]:
        return [each for each in self.fixtures.values() if self.outcome(each) is None]

    def _feed(self, entry: Entry) -> None:
        event = read_event(entry)
        self.entries.append(entry)
        self.at = event.at
        match event:
            case e.Invited():
                self.invitations[event.invitation] = event
            case e.Entered(player=player):
                self.entrants[player] = Entrant(player, event.rating, event.prefers, event.stand_in)
                self.invitations.pop(event.invitation or "", None)
            case e.Rated():
                self.entrants[event.player].rating = event.rating
            case e.Preferred():
                self.entrants[event.player].prefers = event.side
            case e.Withdrew():
                self._withdraw(event.player)
            case e.Appointed():
                self.assistants.append(event.player)
            case e.RoundStarted():
                round = Round(event.round, event.at, event.deadline, event.matches, self.witness)
                self.rounds.append(round)
                self.invitations = {id: i for id, i in self.invitations.items() if i.stand_in}
            case e.DeadlineMoved():
                self.rounds[-1].deadline, self.rounds[-1].overdue = event.deadline, False
            case e.DeadlinePassed():
                self.rounds[-1].overdue = True
            case e.GameNoted():
                self.games[event.receipt.game] = event
                self.receipts.setdefault(event.receipt.game, []).append(event.receipt)
            case e.WitnessSet():
                self.witness = event.witness
            case e.WrittenUp():
                self.write_up = event.text
            case e.Closed():
                self.closed = True
            case e.Created():
                raise ValueError("only the first entry creates a tournament")

    def _withdraw(self, player: str) -> None:
        """Before the first round it leaves no trace in the field."""
        if player not in self.entrants:
            kept = self.invitations.items()
            self.invitations = {id: i for id, i in kept if player not in (i.player, i.name)}
        elif self.rounds:
            self.entrants[player].withdrawn = True
            self.withdrawals.append(player)
        else:
            del self.entrants[player]
