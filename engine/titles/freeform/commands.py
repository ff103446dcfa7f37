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
_AN_ITEM = "Up to 64 characters, with no comma or double quote among them"

Text = Annotated[str, Meta(min_length=1, max_length=MAX_NOTE)]
Line = Annotated[str, Meta(min_length=1, max_length=200)]
Name = Annotated[str, Meta(pattern=rf"^{NAME}(?!\n)$", description=A_NAME.capitalize())]
#: No commas or quotes, so that a list of them can be written on one line.
Item = Annotated[str, Meta(pattern=r'^(?!\s)[^,"\n]{1,64}(?<!\s)(?!\n)$', description=_AN_ITEM)]
Items = Annotated[tuple[Item, ...], Meta(max_length=1000)]


class Move(Command, frozen=True):
    """Post a move, perhaps with a file that you have uploaded: its SHA-256, and a name for it."""

    text: Text
    attachment: Hash | None = None
    filename: Name | None = None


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
    """Draw at random: for all to see, or with `secretly` into your hand."""

    cup: Name
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    secretly: bool = False


class Show(Command, frozen=True):
    """Play items from your hand, for all to see."""

    cup: Name
    items: Items


class Return(Command, frozen=True):
    """Put items that lie open back into their cup: those named, or all."""

    cup: Name
    items: Items = ()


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


Commands = (
    Move | Pass | Roll | MakeCup | Draw | Show | Return | Seal | Reveal | Propose | Agree | Object
)
