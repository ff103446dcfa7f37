"""What the players of a freeform game may do."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from engine.record.entries import Hash
from engine.table.core.commands import MAX_NOTE, StandingOrder, StandingOrders
from engine.table.core.commands import Defaults as Defaults
from engine.table.core.types import Command

DICE = r"([0-9]{0,3})d([0-9]{1,4})([+-][0-9]{1,4})?"
NAME = r"[a-z0-9][a-z0-9._-]{0,63}"
SOME_DICE = "dice such as 2d6+1 or d10"
A_NAME = "a name of one word (up to 64 small letters, digits, dots and dashes)"
_AN_ITEM = "One line of up to 120 characters, with no space at either end"
_A_FILE = "A file's name of up to 200 characters, with no slash, # or double quote among them"

Text = Annotated[str, Meta(min_length=1, max_length=MAX_NOTE)]
Line = Annotated[str, Meta(min_length=1, max_length=200)]
Name = Annotated[str, Meta(pattern=rf"^{NAME}(?!\n)$", description=A_NAME.capitalize())]
Item = Annotated[str, Meta(pattern=r"^(?!\s)[^\n]{1,120}(?<!\s)(?!\n)$", description=_AN_ITEM)]
Filename = Annotated[
    str, Meta(pattern=r'^(?![\s.])[^/\\"#\x00-\x1f\x7f]{1,200}(?<!\s)(?!\n)$', description=_A_FILE)
]
Count = Annotated[int, Meta(ge=1, le=100)]
CounterName = Annotated[str, Meta(min_length=1, max_length=32)]
Amount = Annotated[int, Meta(ge=-999_999, le=999_999)]
Items = Annotated[tuple[Item, ...], Meta(max_length=1000)]


class Move(Command, frozen=True):
    """Post a move, perhaps with a file that you have uploaded: its SHA-256, and a name for it.
    With a file, any seat may post at any time."""

    text: Text
    attachment: Hash | None = None
    filename: Filename | None = None


class Pass(Command, frozen=True):
    """Hand the turn to the next seat, or to the one named."""

    to: Line | None = None


class Roll(Command, frozen=True):
    """Roll dice, such as 2d6+1 or d10, whose faces run from 1. The purpose is logged first."""

    dice: Annotated[str, Meta(pattern=rf"^{DICE}(?!\n)$", description=SOME_DICE.capitalize())]
    purpose: Line


class MakeCup(Command, frozen=True):
    """Make a cup or a deck. An item such as "Blank x12" is that many alike."""

    cup: Name
    items: Items


class Draw(Command, frozen=True):
    """Draw at random: for all to see, or with `secretly` into your hand. With `reshuffle`, the
    open pile is shuffled in when the cup runs out."""

    cup: Name
    count: Count = 1
    secretly: bool = False
    reshuffle: bool = False


class Show(Command, frozen=True):
    """Play items from your hand, for all to see."""

    cup: Name
    items: Items


class Return(Command, frozen=True):
    """Put items that lie open back into their cup: those named, or all."""

    cup: Name
    items: Items = ()


class Add(Command, frozen=True):
    """Shuffle new items into a cup, or all that is in the cup `source`."""

    cup: Name
    items: Items = ()
    source: Name | None = None


class Remove(Command, frozen=True):
    """Take items out of play: from the open pile or, if they are not there, from your hand."""

    cup: Name
    items: Items


class Pick(Command, frozen=True):
    """Take items at random from a seat's hand: to the open pile, or `secretly` into your hand."""

    cup: Name
    of: Line
    count: Count = 1
    secretly: bool = False


class Display(Command, frozen=True):
    """Let one seat or all see items of your hand, or with none all of it. You keep them."""

    cup: Name
    items: Items = ()
    to: Line | None = None

    def is_secret(self, rules: int) -> bool:
        return self.to is not None


class Give(Command, frozen=True):
    """Hand items of yours to another seat."""

    cup: Name
    items: Items
    to: Line
    secretly: bool = False

    def is_secret(self, rules: int) -> bool:
        return self.secretly


class PutBack(Command, frozen=True):
    """Shuffle items of your hand into their cup."""

    cup: Name
    items: Items
    secretly: bool = False

    def is_secret(self, rules: int) -> bool:
        return self.secretly


class Look(Command, frozen=True):
    """See the top items of a deck. They stay on top, in that order, until it is shuffled."""

    cup: Name
    count: Count = 1


class Shuffle(Command, frozen=True):
    """Undo the order of whatever has been looked at."""

    cup: Name


class CallChoice(Command, frozen=True):
    """Have these seats, or all, choose at the same time: a text, or an item held from a cup."""

    label: Name
    cup: Name | None = None
    seats: Annotated[tuple[Line, ...], Meta(max_length=8)] = ()


class Choose(Command, frozen=True):
    """Seal your choice. If none was called, this calls it for every seat."""

    secret: ClassVar[bool] = True
    label: Name
    text: Text
    cup: Name | None = None


class CallOff(Command, frozen=True):
    """Decline a choice that waits for you. It ends unopened."""

    label: Name


class SetCounter(Command, frozen=True):
    """Give a named counter a value. A new name makes a new counter."""

    name: CounterName
    value: Amount


class ChangeCounter(Command, frozen=True):
    """Add to a counter, or take from it."""

    name: CounterName
    by: Amount


class Seal(Command, frozen=True):
    """File an order in secret. All see its label, so that it cannot be swapped for another."""

    secret: ClassVar[bool] = True
    label: Name
    text: Text


class Reveal(Command, frozen=True):
    """Open one of your sealed orders."""

    label: Name


class Propose(Command, frozen=True):
    """Propose that a seat has won or, with none, a draw. It stands once all have agreed."""

    winner: Line | None = None


class Agree(Command, frozen=True):
    """Agree to the result that is proposed."""


class Object(Command, frozen=True):
    """Turn the proposed result down, or withdraw it."""


class Results(StandingOrder, frozen=True):
    """Object to any result that is proposed."""

    subject = "results"
    answer: Literal["object"]


class Standing(StandingOrders, frozen=True, tag="standing"):
    """Change your standing orders or, with `fresh`, replace them all. They stay secret."""

    orders: tuple[Defaults | Results, ...] = ()


DeckCommand = MakeCup | Draw | Return | Add | Look | Shuffle
HandCommand = Show | Remove | Pick | Display | Give | PutBack
ChoiceCommand = CallChoice | Choose | CallOff
CounterCommand = SetCounter | ChangeCounter
Commands = (
    Move | Pass | Roll | DeckCommand | HandCommand | ChoiceCommand | CounterCommand | Seal | Reveal
    | Propose | Agree | Object
)  # fmt: skip
