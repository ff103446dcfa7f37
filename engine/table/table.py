"""The part of a game that never rewinds, and that replays without a title's code."""

from typing import Literal

from msgspec import Struct, convert

from engine.record.canon import Json
from engine.record.entries import (
    Commanded,
    Created,
    Entry,
    Joined,
    NewDice,
    Opened,
    Roll,
    read_body,
)
from engine.table.commands import TABLE_COMMANDS
from engine.table.facts import TABLE_FACTS, Ended, Rewound, TableFact
from engine.table.terms import Side


class Dice(Struct):
    """How far the present commitment has been used."""

    seeds: dict[Side, str] = {}
    rolls: int = 0
    secret_rolls: int = 0
    #: Counts the game's commitments from 0.
    number: int = 0


class Table(Struct, kw_only=True):
    created: Created
    seq: int
    hash: str
    #: The time of the last entry that has one.
    at: str
    players: dict[Side, str] = {}
    dice: Dice
    started: bool = False
    rules: int = 0
    result: Ended | None = None
    #: Up to this entry nothing is secret any more.
    opened_at: int = 0
    #: For each side, the last entry that changed its view of the position.
    changed_at: dict[Side, int] = {}
    #: The commands that `last_mover` may still take back freely.
    revocable: list[int] = []
    last_mover: Side | None = None

    @classmethod
    def of(cls, first: Entry) -> "Table":
        created = convert(first.body, Created)
        return cls(created=created, seq=1, hash=first.hash, at=created.at, dice=Dice())

    @property
    def sides(self) -> list[Side]:
        return self.created.sides

    @property
    def status(self) -> Literal["open", "playing", "ended"]:
        return "ended" if self.result else "playing" if self.started else "open"

    @property
    def unseeded(self) -> list[Side]:
        """The sides that must join before a die can be rolled."""
        return [side for side in self.sides if side not in self.dice.seeds]

    def side_of(self, player: str | None) -> Side | None:
        """The seat that a player has taken, or that is kept for them."""
        seats = self.created.seats | self.players
        return next((side for side, name in seats.items() if name == player), None)

    def feed(self, entry: Entry) -> None:
        self.seq, self.hash = entry.seq, entry.hash
        if entry.audience is not None and self.last_mover not in entry.audience:
            self.revocable = []  # The mover cannot tell it from another side's move.
        if entry.body is not None and entry.body["kind"] == "fact":
            self._fact(entry, entry.body["fact"])
            return
        match read_body(entry):
            case Commanded() as body:
                self._command(entry.seq, body)
            case Roll() if entry.audience is None:
                self.dice.rolls += 1
            case Roll():
                self.dice.secret_rolls += 1
            case Joined() as body:
                self.at = body.at
                self.players[body.side] = body.player
                self.dice.seeds.setdefault(body.side, body.seed)
            case NewDice() as body:
                self.at = body.at
                self.dice = Dice(number=self.dice.number + 1)
            case Opened():
                self.opened_at = entry.seq

    def _command(self, seq: int, body: Commanded) -> None:
        self.at, self.rules = body.at, body.rules
        self.started |= body.via == "start"
        if body.final:
            self.revocable = []
        elif body.command.get("type") not in TABLE_COMMANDS:
            if body.side != self.last_mover:
                self.last_mover, self.revocable = body.side, []
            if body.via is None:
                self.revocable.append(seq)

    def _fact(self, entry: Entry, fact: Json) -> None:
        affected = entry.audience or self.sides
        if fact["type"] == "answered":
            affected = [fact["side"]]
        elif fact["type"] in TABLE_FACTS:
            match convert(fact, TableFact):
                case Rewound(to=to):
                    self.revocable = [seq for seq in self.revocable if seq <= to]
                case Ended() as result:
                    self.result = result
        for side in affected:
            self.changed_at[side] = entry.seq
