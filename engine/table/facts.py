"""The table's own facts. No title may use their names, and none of them is ever rewound."""

from typing import get_args

from engine.table.terms import Fact, Side, type_name


class Rewound(Fact, frozen=True):
    """The position is again what it was after entry `to`."""

    to: int
    #: The kind of decision that each side had then.
    waiting: dict[Side, str] = {}


class TakeBackOffered(Fact, frozen=True):
    """It lapses as soon as the position changes."""

    side: Side
    seq: int


class TakeBackAccepted(Fact, frozen=True):
    """By one of several sides, before all have."""

    side: Side


class TakeBackDeclined(Fact, frozen=True):
    side: Side


class HolidayTaken(Fact, frozen=True):
    side: Side
    seconds: int


class TimeGiven(Fact, frozen=True):
    """To `side`."""

    side: Side
    seconds: int


class TimedOut(Fact, frozen=True):
    side: Side


class Left(Fact, frozen=True):
    """The game goes on without this side, and nothing before this can be taken back."""

    side: Side
    reason: str


class Ended(Fact, frozen=True):
    winner: Side | None
    reason: str
    rule: str


Incident = (
    Rewound | TakeBackOffered | TakeBackAccepted | TakeBackDeclined | HolidayTaken | TimeGiven
    | TimedOut | Left
)  # fmt: skip
TableFact = Incident | Ended
TABLE_FACTS = frozenset(map(type_name, get_args(TableFact)))
