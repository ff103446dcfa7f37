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


class Ended(Fact, frozen=True):
    winner: Side | None
    reason: str
    rule: str


TableFact = (
    Rewound | TakeBackOffered | TakeBackDeclined | HolidayTaken | TimeGiven | TimedOut | Ended
)
TABLE_FACTS = frozenset(map(type_name, get_args(TableFact)))
