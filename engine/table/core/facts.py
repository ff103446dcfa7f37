"""The table's own facts. No title may use their names, and none of them is ever rewound."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec import Struct

from engine.record import unions
from engine.record.entries import Hash, Witness
from engine.table.core.types import Fact, Side, type_name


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
    """This side refuses the open offer."""

    side: Side


class HolidayTaken(Fact, frozen=True):
    """The side spends so much of its holiday."""

    side: Side
    seconds: int


class TimeGiven(Fact, frozen=True):
    """To `side`."""

    side: Side
    seconds: int


class TimedOut(Fact, frozen=True):
    """The side's clock has run out."""

    side: Side


class Left(Fact, frozen=True):
    """The game goes on without this side, and nothing before this can be taken back."""

    side: Side
    reason: str


class DisputeRaised(Fact, frozen=True):
    """Every clock stops for `pause` seconds, or until the dispute is closed."""

    side: Side
    against: int
    pause: int


class DisputeAnswered(Fact, frozen=True):
    """This side has given its statement."""

    side: Side


class DisputeClosed(Fact, frozen=True):
    """No dispute is open."""


class MotionMade(Fact, frozen=True):
    """A player asks for a ruling that the others have yet to send. It lapses if play goes on."""

    side: Side
    motion: dict[str, Any]


class MotionDeclined(Fact, frozen=True):
    """This side turns down the proposed ruling, or withdraws its own consent to it."""

    side: Side


class Ruled(Fact, frozen=True):
    """Its command takes effect: by the judge's word, or as all the players `agreed`."""

    agreed: bool


class PlayerReplaced(Fact, frozen=True):
    """This player has the side's seat from here on."""

    side: Side
    player: str


class JudgeAppointed(Fact, frozen=True):
    """This player is the judge from here on."""

    player: str


class KeySet(Fact, frozen=True):
    """The public key that signs this player's commands from here on."""

    player: str
    key: Hash


class WitnessSet(Fact, frozen=True):
    """The witness to later rolls, if they are to have one."""

    witness: Witness | None


class ClocksStopped(Fact, frozen=True):
    """For that long from its command's time, the service took no orders."""

    seconds: int


class Resumed(Fact, frozen=True):
    """The result is set aside, and every clock that had run out starts afresh."""


class BidsAsked(Fact, frozen=True):
    """These seats are to bid for a side."""

    sides: tuple[Side, ...]


class BidSealed(Fact, frozen=True):
    """This seat's bid is in, and stays secret until the other's is."""

    side: Side


class BidShown(Fact, frozen=True):
    """This seat's bid or, if it `wants` no side, its pass. No entry before this is secret."""

    side: Side
    wants: Side | None = None
    halves: int = 0


class BidsTied(Fact, frozen=True):
    """Both sealed bids were for the same side, and equal."""


class SidesTaken(Fact, frozen=True):
    """The bidding is over. Each player has this side from here on, and keeps their own clock."""

    players: dict[Side, str]


class Skipped(Struct, frozen=True, forbid_unknown_fields=True):
    """A line of a list that was illegal when its turn came. An audit compares only `rule`, since
    the wording of the rest may change."""

    #: As text.
    order: str
    rule: str
    reason: str

    def __str__(self) -> str:
        return f'The line "{self.order}" was skipped, under rule {self.rule}: {self.reason}'


class LinesUsed(Fact, frozen=True):
    """Secret. It follows every command that a list plays, so that its presence tells nothing."""

    side: Side
    #: Counted from 0 in the side's standing orders as last filed: those played, and those skipped.
    lines: tuple[int, ...] = ()
    skipped: tuple[Skipped, ...] = ()


class Ended(Fact, frozen=True):
    """The result. With no winner, it is a draw."""

    winner: Side | None
    reason: str
    rule: str


Incident = (
    Rewound | TakeBackOffered | TakeBackAccepted | TakeBackDeclined | HolidayTaken | TimeGiven
    | TimedOut | Left
)  # fmt: skip
Proceeding = (
    DisputeRaised | DisputeAnswered | DisputeClosed | MotionMade | MotionDeclined | Ruled
    | PlayerReplaced | JudgeAppointed | KeySet | WitnessSet | Resumed | ClocksStopped
)  # fmt: skip
BidFact = BidsAsked | BidSealed | BidShown | BidsTied | SidesTaken
TableFact = Incident | Proceeding | BidFact | LinesUsed | Ended
TABLE_FACTS = frozenset(map(type_name, get_args(TableFact)))
read_table_fact: Callable[[object], TableFact] = unions.reader(TableFact)
