"""What can happen in a freeform game. Stored games hold these, so none may change its meaning."""

from engine.table.core.types import Fact, Side
from engine.table.core.types import Sealed as Sealed


class TurnBegan(Fact, frozen=True):
    """Any result that was proposed lapses."""

    turn: int
    side: Side


class Posted(Fact, frozen=True):
    """A move in the player's own words, with the hash of any file."""

    side: Side
    text: str
    attachment: str | None = None
    filename: str | None = None


class Rolled(Fact, frozen=True):
    """Each die's value, and the total with any modifier."""

    side: Side
    dice: str
    purpose: str
    values: tuple[int, ...]
    total: int


class CupMade(Fact, frozen=True):
    """A cup or deck, with all that is in it."""

    side: Side
    cup: str
    items: tuple[str, ...]


class Drew(Fact, frozen=True):
    """They lie open."""

    side: Side
    cup: str
    items: tuple[str, ...]


class DrewSecretly(Fact, frozen=True):
    """So many items go from the cup to the side's hand."""

    side: Side
    cup: str
    count: int


class Held(Fact, frozen=True):
    """Secret. These come into the side's hand."""

    side: Side
    cup: str
    items: tuple[str, ...]


class Shown(Fact, frozen=True):
    """They leave a hand, and lie open."""

    side: Side
    cup: str
    items: tuple[str, ...]


class Returned(Fact, frozen=True):
    """Items that lay open go back into the cup."""

    side: Side
    cup: str
    items: tuple[str, ...]


class Added(Fact, frozen=True):
    """They are shuffled in: new, out of play until now, or from the cup `source`."""

    side: Side
    cup: str
    items: tuple[str, ...]
    source: str | None = None


class Removed(Fact, frozen=True):
    """They go out of play, from the open pile and from the side's hand."""

    side: Side
    cup: str
    open: tuple[str, ...] = ()
    held: tuple[str, ...] = ()


class Picked(Fact, frozen=True):
    """So many items leave the hand `of` a seat at random: these `items` to lie open, or else
    unseen into the side's hand."""

    side: Side
    cup: str
    of: Side
    count: int
    items: tuple[str, ...] = ()


class Displayed(Fact, frozen=True):
    """Items that the side keeps. For one seat it is public without them, then secret with them."""

    side: Side
    cup: str
    count: int
    to: Side | None = None
    items: tuple[str, ...] = ()


class Gave(Fact, frozen=True):
    """So many items pass from hand to hand. They are named if it was done openly."""

    side: Side
    cup: str
    to: Side
    count: int
    items: tuple[str, ...] = ()


class WentBack(Fact, frozen=True):
    """So many items of the side's hand are shuffled in. They are named if it was done openly."""

    side: Side
    cup: str
    count: int
    items: tuple[str, ...] = ()


class Parted(Fact, frozen=True):
    """Secret. These leave the side's hand."""

    side: Side
    cup: str
    items: tuple[str, ...]


class HandReturned(Fact, frozen=True):
    """All that a seat held as it left is shuffled in, unseen."""

    side: Side
    cup: str


class Looked(Fact, frozen=True):
    """The order of so many top items is fixed: public without them, then secret with them."""

    side: Side
    cup: str
    count: int
    items: tuple[str, ...] = ()


class Shuffled(Fact, frozen=True):
    """No item's place in the cup is fixed any more."""

    side: Side
    cup: str


class ChoiceCalled(Fact, frozen=True):
    """These seats are each to seal a text or, with a cup, an item of it that they hold."""

    side: Side
    label: str
    seats: tuple[Side, ...]
    cup: str | None = None


class Chose(Fact, frozen=True):
    """A choice is sealed: public without its text, then secret with it."""

    side: Side
    label: str
    text: str | None = None


class ChoicesOpened(Fact, frozen=True):
    """What each seat chose, in the order that they were named. Items then lie open."""

    side: Side
    label: str
    texts: tuple[str, ...]


class ChoiceCalledOff(Fact, frozen=True):
    """It ends unopened."""

    side: Side
    label: str


class CounterSet(Fact, frozen=True):
    """A named counter has this value."""

    side: Side
    name: str
    value: int


class Revealed(Fact, frozen=True):
    """A sealed text is open to all."""

    side: Side
    label: str
    text: str


class Proposed(Fact, frozen=True):
    """A result for the others to agree to. With no winner, it is a draw."""

    side: Side
    winner: Side | None


class Agreed(Fact, frozen=True):
    """The side accepts the proposed result."""

    side: Side


class Objected(Fact, frozen=True):
    """The proposed result lapses."""

    side: Side


class Vacated(Fact, frozen=True):
    """The seat takes no more turns, and any result that was proposed lapses."""

    side: Side


Facts = (
    TurnBegan | Posted | Rolled | CupMade | Drew | DrewSecretly | Held | Shown | Returned | Sealed
    | Revealed | Proposed | Agreed | Objected | Vacated | Added | Removed | Picked | Displayed
    | Gave | WentBack | Parted | HandReturned | Looked | Shuffled | ChoiceCalled | Chose
    | ChoicesOpened | ChoiceCalledOff | CounterSet
)  # fmt: skip
