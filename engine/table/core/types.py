"""The few words that every title and the table have in common."""

import re
from typing import Any, ClassVar

from msgspec import Struct

Side = str


def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Tagged(
    Struct,
    frozen=True,
    tag_field="type",
    tag=_kebab,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
):
    """Its `type` is the class name in kebab case. Logs hold that name and leave defaults out, so
    neither may ever change."""

    #: Fields that the umpire always fills in, and that orders as text leave out.
    unwritten: ClassVar[tuple[str, ...]] = ()


class Command(Tagged, frozen=True):
    """What a player may ask for."""

    #: Whether only its sender reads it until the game is opened.
    secret: ClassVar[bool] = False
    #: A field whose items are each a line of their own in orders as text.
    gathers: ClassVar[str | None] = None

    def is_secret(self, rules: int) -> bool:
        """Under that version of its title's rules. One with any secret part is secret whole."""
        return self.secret


class Fact(Tagged, frozen=True):
    """One change to the game."""


def type_name(kind: type[Tagged]) -> str:
    return str(kind.__struct_config__.tag)


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    """A shift or a die modifier, with its cause."""

    value: int
    reason: str
    rule: str


class Decision(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that the game is waiting for. A side has at most one at a time."""

    side: Side
    kind: str
    context: dict[str, Any] = {}


class Gap(Struct, frozen=True):
    """A kind of decision that no standing order covers, and an order that would."""

    kind: str
    about: str
    example: str


class Asked(Fact, frozen=True):
    """These are now the open decisions."""

    decisions: tuple[Decision, ...]


class Answered(Fact, frozen=True):
    """One side has answered, and the other open decisions stand."""

    side: Side


class Sealed(Fact, frozen=True):
    """An order that the others may have to answer: public without its text, then secret with it."""

    side: Side
    label: str
    text: str | None = None


class Corrected(Fact, frozen=True):
    """A ruling sets one thing in the position. Each title has its own settings."""

    subject: str
    setting: str
    value: str


class Handicapped(Fact, frozen=True):
    """This side won the bidding, and gives the other so many half points of the title's own."""

    side: Side
    halves: int


#: The facts of a position that every title has.
CommonFact = Asked | Answered | Corrected | Handicapped
#: What a handicap cites in place of a rule's number.
HOUSE_RULE = "house rule"


class Position(Struct, kw_only=True):
    """The part of a title's state that the table reads."""

    sides: tuple[Side, ...] = ()
    decisions: tuple[Decision, ...] = ()
    handicap: Handicapped | None = None

    def decision_for(self, side: Side | None) -> Decision | None:
        for each in self.decisions:
            if each.side == side:
                return each
        return None


class Refusal(Exception):
    """A well-formed request that the rules do not allow. The message says what they would."""

    def __init__(self, rule: str, message: str, code: str = "illegal-command") -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.code = code
        #: Which command of a submission it was, and on which line if it came as text.
        self.index: int | None = None
        self.line: int | None = None


class Malformed(Exception):
    """Input that is not a command, or not a way to set up a game."""

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.index = index
