"""An entry of the log, and the bodies that it can have."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from engine.record import unions
from engine.record.canon import Json, digest

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64, description="64 hex digits")]
Signature = Annotated[
    str, Meta(pattern="^[0-9a-f]{128}$", max_length=128, description="128 hex digits")
]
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


class Bids(Struct, frozen=True, omit_defaults=True):
    """The two players bid for sides before play. A log has each term that its method uses."""

    method: Literal["open", "sealed"]
    #: Every bid is a multiple of so many half points.
    step_halves: int | None = None
    #: Of open bids: the seat that bids first.
    first: str | None = None
    #: Of sealed bids: after so many ties, a die decides.
    ties: int | None = None


class Witness(Struct, frozen=True, forbid_unknown_fields=True):
    """Another service, which gives a share of every roll."""

    url: Annotated[str, Meta(min_length=1, max_length=200)]
    key: Hash


class Signed(Struct, frozen=True, omit_defaults=True):
    after: Annotated[int, Meta(ge=1)]
    batch: Annotated[
        str, Meta(pattern="^[0-9a-f]{32}$", max_length=32, description="32 hex digits")
    ]
    index: Annotated[int, Meta(ge=0)]
    signature: Signature
    #: What the player signed, if the rules' check made another command of it.
    sent: Json | None = None


class _Body(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag_field="kind"):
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
    tournament_name: str | None = None
    round: int | None = None
    #: Whether every command that a player or the judge sends must be signed.
    signed: bool = False
    judge_key: Hash | None = None
    witness: Witness | None = None
    #: From 2, a kept seat has a time to join, and an accepted take-back gives time back.
    clock_rules: int = 1
    #: With bids, `seats` says only where the players sit until they have bid.
    bids: Bids | None = None


class Joined(_Body, frozen=True, kw_only=True, tag="joined"):
    side: str
    player: str
    seed: str
    at: str
    key: Hash | None = None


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
    signed: Signed | None = None
    #: Its outcome does not follow it, but follows its share.
    rolls: bool = False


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
    #: Whether the seats that are still playing, and no others, must join again on their own time.
    clocked: bool = False


class Share(_Body, frozen=True, kw_only=True, tag="share"):
    n: int
    share: Signature
    #: The entry whose hash it covers.
    covers: int = field(name="for")
    at: str
    rules: int


class Unwitnessed(_Body, frozen=True, kw_only=True, tag="unwitnessed"):
    """In place of a share, if a ruling has left the game with no witness while a roll waited."""

    covers: int = field(name="for")
    at: str
    rules: int


LaterBody = Joined | Commanded | Roll | Happened | Opened | NewDice | Share | Unwitnessed
Body = Created | LaterBody
_read_body = unions.reader(Body)


def read_body(entry: Entry) -> Body | None:
    """The typed body, or None if it is sealed."""
    body: Body | None = None if entry.body is None else _read_body(entry.body)
    return body
