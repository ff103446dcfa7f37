"""A record, walked entry by entry and put into words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec import convert

from engine.record.entries import (
    Body,
    Commanded,
    Created,
    Entry,
    Happened,
    Joined,
    NewDice,
    Opened,
    Roll,
    Share,
    Unwitnessed,
    read_body,
)
from engine.record.file import Record, Unreadable
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.facts import TABLE_FACTS, BidFact, Ended, LinesUsed, Proceeding, TableFact
from engine.table.core.types import Answered, Asked, Corrected, Fact, Handicapped
from engine.table.game import EVERYTHING, Game
from engine.table.narration import bidding, wording
from engine.table.narration.numbering import move_numbers
from engine.table.narration.undone import undone
from engine.table.title.definition import Title
from engine.table.title.presentation import Presentation, Told, capital, listed, when

_DICE = {(1, 6): "Die", (0, 9): "Ten-sided die"}


class Moment(NamedTuple):
    entry: Entry
    #: None if the entry is sealed.
    body: Body | None
    #: None for a title's commands, whose facts tell of them, and for mere bookkeeping.
    told: Told | None
    #: A take-back or a ruling has undone it.
    cancelled: bool = False
    #: A player's own words, which `told` introduces.
    note: str | None = None
    #: If it is one of the title's.
    fact: Fact | None = None
    #: Of the move that it belongs to.
    number: int = 0


class Narrator:
    """Walk it once. `game` stands just before the moment in hand, and at last after them all."""

    def __init__(
        self,
        titles: Mapping[str, Title[Any]],
        record: Record,
        until: int | None = None,
        after: int = 0,
    ) -> None:
        """It passes quickly over the first `after` entries, and tells nothing of them."""
        self.entries = record.entries[: None if until is None else max(until, 1)]
        with _replaying(1):
            self.title = title = title_of(titles, record)
            self.presentation = title.presentation
            self._after = after
            known = self.entries[: max(after, 1)]
            self.game = Game.replay(title, title.board(record.components), known, ())
            self._undone = undone(self.entries)
            self._numbers = move_numbers(title, self.entries)

    def __iter__(self) -> Iterator[Moment]:
        for n, entry in enumerate(self.entries[self._after :], self._after):
            with _replaying(entry.seq):
                moment = self._moment(entry)
            yield moment._replace(cancelled=entry.seq in self._undone, number=self._numbers[n])
            if n:
                with _replaying(entry.seq):
                    self.game.extend([entry])

    def outcome(self) -> str:
        return outcome(self.game, self.game.state)

    def _moment(self, entry: Entry) -> Moment:
        match body := read_body(entry):
            case None:
                sides = entry.audience or ()
                name = bidding.by_player(self.game).name
                readers = listed("the judge" if s == EVERYTHING else name(s) for s in sides)
                return Moment(entry, body, Told(f"A sealed entry, for {readers} alone."))
            case Happened(fact=value) if value["type"] not in TABLE_FACTS:
                fact = self.title.read_fact(value)
                if isinstance(fact, Handicapped):
                    return Moment(entry, body, Told(bidding.handicap(self.game, fact), "event"))
                silent = isinstance(fact, Asked | Answered | Corrected)
                told = None if silent else self.presentation.tell(self.game.state, fact)
                return Moment(entry, body, told, note=told.quote if told else None, fact=fact)
            case Happened(fact=value):
                return Moment(entry, body, self._table_fact(convert(value, TableFact)))
            case Roll(low=low, high=high):
                die = _DICE.get((low, high), f"Draw from {low} to {high}")
                purpose = self.presentation.purpose(body.purpose)
                return Moment(entry, body, Told(f"{die} for {purpose}: {body.value}."))
            case Commanded(command=value) if value["type"] in TABLE_COMMANDS:
                note = value.get("text") or value.get("reasons")
                return Moment(entry, body, wording.command(self.game, body), note=note)
            case Commanded():
                return Moment(entry, body, Told("Play began.") if body.via == "start" else None)
            case Share() | Unwitnessed():
                return Moment(entry, body, None)
            case _:
                return Moment(entry, body, self._formality(body))

    def _formality(self, body: Created | Joined | NewDice | Opened) -> Told:
        match body:
            case Created():
                judge = f", with {body.judge} as judge" if body.judge else ""
                return Told(
                    f"Game {body.game} of {self.title.name} was created on {when(body.at)}, "
                    f"for the {body.scenario} scenario{judge}."
                )
            case Joined() if self.game.table.unsettled:
                return Told(f"{body.player} sat down in the seat {body.side}, to bid for a side.")
            case Joined():
                return Told(f"{body.player} sat down to play {self.presentation.name(body.side)}.")
            case NewDice():
                return Told(f"The service committed to new dice: {body.reason}", "event")
            case Opened():
                return Told("The secrets were opened: anyone can now check every entry and roll.")

    def _table_fact(self, fact: TableFact) -> Told | None:
        if isinstance(fact, BidFact):
            return bidding.fact(self.game, fact)
        presentation = bidding.by_player(self.game)
        if isinstance(fact, Ended):
            return Told(_ending(presentation, self.game.state, fact), "event")
        if isinstance(fact, LinesUsed):
            return Told(" ".join(map(str, fact.skipped))) if fact.skipped else None
        if isinstance(fact, Proceeding):
            return wording.proceeding(fact)
        return wording.fact(presentation, fact)


def title_of(titles: Mapping[str, Title[Any]], record: Record) -> Title[Any]:
    with _replaying(1):
        name = record.created.title
    if name not in titles:
        raise Unreadable(f"This hexlog does not have the title {name!r}.")
    return titles[name]


def outcome(game: Game[Any], position: Any) -> str:
    """The result or, failing that, what the game is waiting for."""
    table, presentation = game.table, bidding.by_player(game)
    if table.result:
        return _ending(presentation, position, table.result)
    waiting = listed(map(presentation.name, game.waiting_for))
    if not table.started:
        return f"The game has not begun: it waits for {waiting} to join."
    if table.pending:
        return "The game goes on: a roll waits for the witness."
    if table.unsettled:
        return f"The players are bidding for sides: the game waits for {waiting}."
    goes_on = f"The game goes on: it waits for {waiting}."
    return goes_on if game.waiting_for else "The game goes on."


def _ending(presentation: Presentation[Any], position: Any, result: Ended) -> str:
    if result.reason == "resignation" and result.winner:
        return f"{capital(presentation.name(result.winner))} won by resignation."
    if result.reason == "awarded":
        winner = result.winner and presentation.name(result.winner)
        return f"The game was awarded to {winner}." if winner else "The game was ruled a draw."
    if result.reason == "cancelled":
        return "The game was called off before play began."
    if result.reason == "no-show":
        winner = result.winner and capital(presentation.name(result.winner))
        outcome = f"{winner} won" if winner else "The game lapsed, with no winner"
        return f"{outcome}: a seat was not taken in time."
    if result.reason == "timeout":
        winner = result.winner and capital(presentation.name(result.winner))
        return f"{winner} won on time." if winner else "Both sides ran out of time at once."
    return presentation.ending(position, result)


@contextmanager
def _replaying(seq: int) -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # A forged fact can break a title's code in any way at all.
        raise Unreadable(
            f"The game cannot be replayed from entry {seq} ({type(error).__name__}: {error}). "
            "`hexlog verify` says whether the record is sound."
        ) from error
