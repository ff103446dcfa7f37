"""The commands that every title has. No title may use their names for others."""

from typing import Annotated, Any, ClassVar, get_args

from msgspec import Meta

from engine.record.entries import Hash, Witness
from engine.table.core.types import Command, Side, Tagged, type_name

MAX_NOTE = 10_000
MAX_STANDING_ORDERS = 200
#: In half points.
MAX_BID = 2_000

Seq = Annotated[int, Meta(ge=1, lt=2**53)]


class TableCommand(Command, frozen=True):
    """No move of the game: it needs no turn, and no take-back undoes it."""


class Note(TableCommand, frozen=True):
    """Say something for the record. A report prints it at the turn or entry that it is about."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_NOTE)]
    #: The turn that it is about; 0 is the set-up.
    turn: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    #: The entry that it is about.
    seq: Seq | None = None
    #: Until the game ends, only its writer and the judge read it.
    secret: bool = False  # type: ignore[misc]  # In other commands it is fixed for the class.


class Resign(TableCommand, frozen=True):
    """Give up the game."""


class Cancel(TableCommand, frozen=True):
    """Call off a game, or decline a seat in it, before play has begun. Nobody wins."""


class TakeBack(TableCommand, frozen=True):
    """Undo your last commands, if none was final and no other side has played since."""

    count: Annotated[int, Meta(ge=1, le=10_000)] = 1


class OfferTakeBack(TableCommand, frozen=True):
    """Ask to undo the command at entry `seq`, by default your last, and all play since."""

    seq: Seq | None = None


class AcceptTakeBack(TableCommand, frozen=True):
    """Agree to the take-back on offer, which `seq` names so that it cannot be another."""

    seq: Seq


class DeclineTakeBack(TableCommand, frozen=True):
    """Turn down the take-back on offer, or withdraw your own."""


class Holiday(TableCommand, frozen=True):
    """Stop your own clock, out of the game's holiday allowance."""

    days: Annotated[int, Meta(ge=1, le=3650)]


class GiveTime(TableCommand, frozen=True):
    """Add to every opponent's clock."""

    hours: Annotated[int, Meta(ge=1, le=87_600)]


class Claim(TableCommand, frozen=True):
    """Take the win from an opponent whose time has run out."""


Text = Annotated[str, Meta(min_length=1, max_length=MAX_NOTE)]
Word = Annotated[str, Meta(min_length=1, max_length=64)]


class BidForSide(TableCommand, frozen=True):
    """Offer a handicap of so many half points to play a side, in a game with bids."""

    side: Word
    halves: Annotated[int, Meta(ge=0, le=MAX_BID)]


class PassBid(TableCommand, frozen=True):
    """Make no bid for a side, or no higher one."""


class Dispute(TableCommand, frozen=True):
    """Object to an entry, with a statement. The clocks stop for a time."""

    seq: Seq
    text: Text


class AnswerDispute(TableCommand, frozen=True):
    """Add a statement to the open dispute."""

    text: Text


class WithdrawDispute(TableCommand, frozen=True):
    """Drop the dispute that you raised."""


class DeclineRuling(TableCommand, frozen=True):
    """Turn down the ruling that a player has proposed, or withdraw your own."""


class NewKey(TableCommand, frozen=True):
    """Sign with another key from now on. If you have one, it must sign this."""

    key: Hash


class Ruling(TableCommand, frozen=True):
    """The judge's or, in a game without one, sent alike by every player."""

    reasons: Text


class Dismiss(Ruling, frozen=True):
    """Close the dispute and change nothing."""


class Rewind(Ruling, frozen=True):
    """Undo the move at entry `seq`, and all play since."""

    seq: Seq


class Correct(Ruling, frozen=True):
    """Set one thing about a unit, a side or a hex."""

    subject: Word
    setting: Word
    value: Word


class ReplacePlayer(Ruling, frozen=True):
    """Give a seat to another registered player."""

    side: Word
    player: Word
    key: Hash | None = None


class AppointJudge(Ruling, frozen=True):
    """Name a judge, or hand the game on to another."""

    player: Word
    key: Hash | None = None


class ReplaceKey(Ruling, frozen=True):
    """Replace a key that was lost: by default, with the one that its owner has published."""

    player: Word
    key: Hash | None = None


class SetWitness(Ruling, frozen=True):
    """Name another witness, by its URL alone or with its key, or null for none."""

    witness: Witness | Annotated[str, Meta(min_length=1, max_length=200)] | None = None


class Award(Ruling, frozen=True):
    """End the game, or amend its result. With no winner it is drawn."""

    winner: Word | None = None


class Resume(Ruling, frozen=True):
    """Go on with a game that has ended, from before the move at `seq` if given, on new dice."""

    seq: Seq | None = None


class StandingOrder(Tagged, frozen=True):
    """One of a side's standing orders. Each title has its own kinds."""

    #: The word for what it decides, as `ask` takes it.
    subject: ClassVar[str] = ""
    #: If it serves only once: the kind of decision whose end uses it up.
    once: ClassVar[str | None] = None

    def replaces(self, older: "StandingOrder") -> bool:
        """An order replaces one on the same subject and target, and any `ask` on that subject."""
        same_target = getattr(older, "target", None) == getattr(self, "target", None)
        asked = getattr(older, "decision", None)
        return asked == self.subject or (
            type(older) is type(self) and same_target and asked == getattr(self, "decision", None)
        )


class Defaults(StandingOrder, frozen=True):
    """Take the title's usual answer wherever no other order gives one."""


class StandingOrders(TableCommand, frozen=True, tag="standing"):
    """Each title has a subclass, with the same tag and its own type of order."""

    secret: ClassVar[bool] = True
    gathers: ClassVar[str | None] = "orders"
    orders: tuple[Any, ...] = ()
    #: Whether these are the whole set, as they always are in a log, or changes to it.
    fresh: bool = False


class Start(Command, frozen=True):
    """Logged when the last seat is taken or, in a game with bids, when the sides are."""


class StartBidding(TableCommand, frozen=True):
    """Logged when the last seat of a game with bids is taken."""


class TimeOut(TableCommand, frozen=True):
    """Logged when these sides' time has run out."""

    sides: tuple[Side, ...]


class Outage(TableCommand, frozen=True):
    """Logged afterwards, with the time at which the service went down."""

    seconds: Annotated[int, Meta(ge=1)]


class TokenReissued(TableCommand, frozen=True):
    """Logged when the operator has given a player a new token."""

    player: str


class JudgeAssigned(TableCommand, frozen=True):
    """Logged when the game's tournament gives it to another of its staff."""

    player: str


#: What a player or a judge can send in any title, beside its standing orders.
PlayerCommands = (
    Note | Resign | TakeBack | OfferTakeBack | AcceptTakeBack | DeclineTakeBack | Holiday
    | GiveTime | Claim | Dispute | AnswerDispute | WithdrawDispute | Dismiss | Rewind | Correct
    | ReplacePlayer | AppointJudge | Award | Resume | NewKey | ReplaceKey | SetWitness | Cancel
    | BidForSide | PassBid | DeclineRuling
)  # fmt: skip
#: What only the service logs.
ServiceCommands = Start | StartBidding | TimeOut | Outage | TokenReissued | JudgeAssigned
#: All that a game takes while a roll waits for its share.
WhilePending = Note | TokenReissued | NewKey | ReplaceKey | SetWitness
TABLE_COMMANDS = frozenset(
    map(type_name, (*get_args(PlayerCommands), StandingOrders, *get_args(ServiceCommands)))
) - {type_name(Start)}
