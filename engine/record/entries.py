"""An entry of the log, and the bodies that it can have."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.record import unions
from engine.record.canon import Json, digest

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Via = Literal["standing-order", "forced", "clock", "start", "operator"]


class Entry(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """The body stays a dict: it is hashed whole, with any fields unknown to this version."""

    seq: int
    audience: list[str] | None = None
    body: Json | None = None
    sealed: str | None = None
    hash: str

    @property
    def kind(self) -> str | None:
        """None for a sealed entry."""
        return None if self.body is None else self.body.get("kind")

    def seen_by(self, side: str | None) -> "Entry":
        """As one side, or with None the public, may read it."""
        if self.audience is None or self.body is None or side in self.audience:
            return self
        sealed = digest(self.body).hex()
        return Entry(seq=self.seq, audience=self.audience, sealed=sealed, hash=self.hash)


def seen_by(entries: Iterable[Entry], side: str | None, opened_at: int = 0) -> list[Entry]:
    """Seal what `side` may not read; up to entry `opened_at` everyone reads everything."""
    return [entry if entry.seq <= opened_at else entry.seen_by(side) for entry in entries]


class Commitment(Struct, frozen=True):
    open: Hash
    sealed: Hash


class Clock(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """In seconds: either `answer`, for each hand-over, or `bank`, for the whole game."""

    answer: int | None = None
    bank: int | None = None
    #: How long before a deadline its player is reminded.
    reminder: int | None = None
    holiday: int = 0
    #: Whether the opponent may then claim the win, or has it at once.
    timeout: Literal["claim", "forfeit"] = "claim"


class _Body(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    pass


class Created(_Body, frozen=True, kw_only=True, tag="created"):
    game: str
    title: str
    scenario: str
    options: dict[str, str | bool | int]
    sides: list[str]
    judge: str | None
    components: Hash
    key: Hash
    dice: Commitment
    at: str
    by: str | None = None
    #: Whom each seat is kept for. A seat that is left out goes to whoever was invited.
    seats: dict[str, str] = {}
    public: bool = False
    clock: Clock | None = None
    tournament: str | None = None


class Joined(_Body, frozen=True, kw_only=True, tag="joined"):
    side: str
    player: str
    seed: str
    at: str


class Commanded(_Body, frozen=True, kw_only=True, tag="command"):
    by: str | None
    side: str | None = None
    command: Json
    rules: int
    at: str
    via: Via | None = None
    final: bool = False
    #: The seconds that its side has kept the game waiting so far.
    used: int = 0


class Roll(_Body, frozen=True, kw_only=True, tag="roll"):
    n: int
    low: int
    high: int
    value: int
    purpose: str
    link: Hash | None = None


class Happened(_Body, frozen=True, kw_only=True, tag="fact"):
    fact: Json


class Opened(_Body, frozen=True, kw_only=True, tag="opened"):
    secrets: list[Hash]


class NewDice(_Body, frozen=True, kw_only=True, tag="dice"):
    dice: Commitment
    reason: str
    at: str


Body = Created | Joined | Commanded | Roll | Happened | Opened | NewDice
_read_body = unions.reader(Body)


def read_body(entry: Entry) -> Body | None:
    """The typed body, or None if it is sealed."""
    body: Body | None = None if entry.body is None else _read_body(entry.body)
    return body
