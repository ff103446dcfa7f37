"""What the API gives of a position and of a decision. Clients rely on these names."""

from msgspec import UNSET, Struct, UnsetType

from engine.table.core.types import Decision, Side
from engine.table.title.definition import Shapes


class CupView(Struct, kw_only=True):
    size: int
    #: The items that have been drawn and lie open.
    open: list[str]
    #: How many each side holds.
    holds: dict[Side, int]
    #: Which, if the reader knows.
    hands: dict[Side, list[str]]
    #: Out of play.
    removed: list[str]
    #: How many on top have been looked at, and those of them that the reader has seen.
    fixed: int
    top: list[str]


class Choice(Struct):
    """One that waits for some of its seats."""

    label: str
    seats: tuple[Side, ...]
    #: The cup from which each must choose an item of their hand; null for any text.
    cup: str | None = None
    #: By the seats that have chosen; null to those who may not read it.
    chosen: dict[Side, str | None] = {}


class Proposal(Struct):
    winner: Side | None = None
    agreed: list[Side] = []


class Summary(Struct, kw_only=True):
    """A position of a freeform game."""

    turn: int
    #: Whose turn it is.
    side: Side | None
    #: Those that are still playing.
    seats: list[Side]
    decisions: tuple[Decision, ...]
    cups: dict[str, CupView]
    #: By side and label; the text is null to those who may not read it.
    sealed: dict[Side, dict[str, str | None]]
    proposal: Proposal | None
    choice: Choice | None
    counters: dict[str, int]


class Context(Struct):
    turn: int | UnsetType = UNSET


SHAPES = Shapes(summary=Summary, context=Context)
