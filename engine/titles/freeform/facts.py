"""What can happen in a freeform game. Stored games hold these, so none may change its meaning."""

from engine.table.core.types import Fact, Side


class TurnBegan(Fact, frozen=True):
    """Any result that was proposed lapses."""

    turn: int
    side: Side


class Posted(Fact, frozen=True):
    side: Side
    text: str
    attachment: str | None = None
    filename: str | None = None


class Rolled(Fact, frozen=True):
    side: Side
    dice: str
    purpose: str
    values: tuple[int, ...]
    total: int


class CupMade(Fact, frozen=True):
    side: Side
    cup: str
    items: tuple[str, ...]


class Drew(Fact, frozen=True):
    """They lie open."""

    side: Side
    cup: str
    items: tuple[str, ...]


class DrewSecretly(Fact, frozen=True):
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
    side: Side
    cup: str
    items: tuple[str, ...]


class Sealed(Fact, frozen=True):
    """Public without its text, and then secret with it."""

    side: Side
    label: str
    text: str | None = None


class Revealed(Fact, frozen=True):
    side: Side
    label: str
    text: str


class Proposed(Fact, frozen=True):
    side: Side
    winner: Side | None


class Agreed(Fact, frozen=True):
    side: Side


class Objected(Fact, frozen=True):
    side: Side


class Vacated(Fact, frozen=True):
    """The seat takes no more turns, and any result that was proposed lapses."""

    side: Side


Facts = (
    TurnBegan | Posted | Rolled | CupMade | Drew | DrewSecretly | Held | Shown | Returned | Sealed
    | Revealed | Proposed | Agreed | Objected | Vacated
)  # fmt: skip
