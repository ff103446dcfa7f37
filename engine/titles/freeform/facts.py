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
    """Secret. What a secret draw gave."""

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
    | Revealed | Proposed | Agreed | Objected | Vacated
)  # fmt: skip
