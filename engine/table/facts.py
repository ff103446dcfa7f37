"""The table's own facts. No title may use their names, and none of them is ever rewound."""

from typing import get_args

from engine.table.terms import Fact, Side, type_name


class Rewound(Fact, frozen=True):
    """The position is again what it was after entry `to`."""

    to: int


class Ended(Fact, frozen=True):
    winner: Side | None
    reason: str
    rule: str


TableFact = Rewound | Ended
TABLE_FACTS = frozenset(map(type_name, get_args(TableFact)))
