"""The small parts of the table's state."""

from typing import Literal

from msgspec import Struct

from engine.record.canon import Json
from engine.table.core.facts import BidShown
from engine.table.core.types import Handicapped, Side


class Dice(Struct):
    """How far the present commitment has been used."""

    seeds: dict[Side, str] = {}
    rolls: int = 0
    secret_rolls: int = 0
    #: Counts the game's commitments from 0.
    number: int = 0
    #: The entry that made it, unless it is the first.
    since: int = 0
    clocked: bool = False


class OpenDispute(Struct):
    #: The entry that raised it, and the one that it is against.
    seq: int
    against: int
    side: Side
    #: The sides that have yet to answer.
    waiting_for: list[Side]


Outcome = Literal["accepted", "declined", "lapsed"]


class Answer(Struct):
    """What came of a player's request."""

    to: Literal["take-back", "ruling"]
    outcome: Outcome
    by: str | None


class Bidding(Struct):
    """How far the bidding for sides has come. Until it is settled, a side is only a seat."""

    #: Secret: the command of the first sealed bid of a round, by its seat.
    sealed: dict[Side, Json] = {}
    last: BidShown | None = None
    ties: int = 0
    #: The entry by which the players took their sides.
    settled_at: int = 0
    #: Whether each then took the other's seat.
    swapped: bool = False
    handicap: Handicapped | None = None


def waiting_after(waiting: dict[Side, str], fact: Json) -> dict[Side, str]:
    """The kind of decision that each side has."""
    if fact["type"] == "asked":
        return {decision["side"]: decision["kind"] for decision in fact["decisions"]}
    if fact["type"] == "answered":
        return {side: kind for side, kind in waiting.items() if side != fact["side"]}
    return waiting
