"""The shapes in which the service answers. The OpenAPI document is made from them."""

from copy import deepcopy
from typing import Any, Literal

from msgspec import Struct, field, json

from engine.record.canon import Json
from engine.record.entries import Bids, Clock, Entry, Witness
from engine.record.receipts import Receipt
from engine.table.core.parts import OpenDispute
from engine.table.core.state import Table
from engine.table.core.time_used import stamp
from engine.table.core.types import Command, Refusal, Side
from engine.table.game import Game
from engine.table.rules.bids import high_bid
from engine.table.rules.standing_orders import Cover
from engine.table.title.controls import OrderField
from engine.table.title.definition import Options, OptionValue, Title
from service.settings import RegistrationMode
from service.store.contacts import Mailing
from service.store.deliveries import Delivery
from service.store.lists import Page


class Registration(Struct, omit_defaults=True):
    name: str
    token: str
    warning: str | None = None


class Admission(Struct):
    registration: RegistrationMode


class CodeMail(Struct):
    """How the mail with the code for `unconfirmed_email` has fared."""

    status: Mailing
    #: The same as a sentence, with the cause of a failure.
    detail: str


class Account(Struct):
    name: str
    email: str | None
    unconfirmed_email: str | None
    webhook: str | None
    #: The public key that you have published.
    key: str | None = None
    confirmation: CodeMail | None = None
    #: Whether the webhook's bodies have the map.
    webhook_map: bool | None = None


class Player(Struct):
    name: str
    key: str | None
    fingerprint: str | None


class Witnesses(Struct):
    witnesses: list[str]


class GivenShare(Struct):
    share: str


class Webhook(Struct):
    url: str
    secret: str
    map: bool


class OptionView(Struct):
    about: str
    values: tuple[OptionValue, ...]
    default: OptionValue


class TitleView(Struct):
    id: str
    name: str
    publisher: str
    rules: int
    sides: tuple[Side, ...]
    #: If a game names its own seats, the least and the most; `sides` is then an example.
    seats: tuple[int, int] | None
    scenarios: dict[str, str]
    options: dict[str, OptionView]
    #: What each side is called in a sentence.
    names: dict[Side, str]
    map: bool

    @classmethod
    def of(cls, title: Title[Any]) -> "TitleView":
        options = {
            name: OptionView(option.about, option.values, option.values[0])
            for name, option in title.options.items()
        }
        seats = (title.seats[0], title.seats[-1]) if title.seats else None
        about = title.id, title.name, title.publisher, title.rules
        names = {side: party.name for side, party in title.presentation.parties.items()}
        drawn = title.presentation.base_map is not None
        return cls(*about, title.sides, seats, dict(title.scenarios), options, names, drawn)


class StoredSet(Struct):
    digest: str
    title: str
    name: str
    stand_ins: list[str]


class Attachment(Struct):
    sha256: str
    size: int


class Published(Struct):
    """The result of a job that makes a file."""

    #: The last entry that the file covers.
    seq: int
    url: str


class Items(Struct):
    items: list[str]


class Titles(Struct):
    titles: list[TitleView]


class Result(Struct):
    winner: Side | None
    reason: str
    rule: str


class TimeView(Struct, kw_only=True):
    """One side's time, in seconds, as it stood at the game's last entry."""

    used: int
    left: int | None
    holiday_left: int
    #: While its clock is running.
    deadline: str | None
    expired: bool

    @classmethod
    def of(cls, table: Table, side: Side) -> "TimeView":
        time, deadline = table.times[side], table.deadlines().get(side)
        return cls(
            used=time.used,
            left=time.left,
            holiday_left=time.holiday_left,
            deadline=None if deadline is None else stamp(deadline),
            expired=time.expired,
        )


class Offer(Struct):
    """A take-back that waits for the other side's answer."""

    side: Side
    seq: int
    waiting_for: list[Side]


class Points(Struct):
    side: Side
    points: float


class BiddingView(Struct, kw_only=True):
    """How the bids for sides stand."""

    #: Until they are, `seats` says only where the players sit.
    settled: bool
    #: The open bid to beat, with the side that it is for.
    high_bid: Points | None
    ties: int
    #: What the side that won the bidding gives the other.
    handicap: Points | None

    @classmethod
    def of(cls, table: Table) -> "BiddingView":
        high, handicap = high_bid(table), table.bidding.handicap
        return cls(
            settled=not table.unsettled,
            high_bid=Points(high.wants, high.halves / 2) if high and high.wants else None,
            ties=table.bidding.ties,
            handicap=Points(handicap.side, handicap.halves / 2) if handicap else None,
        )


class Card(Struct, kw_only=True):
    """What all who may read a game know of it alike."""

    id: str
    title: str
    scenario: str
    options: Options
    components: str
    seats: dict[Side, str | None]
    judge: str | None
    public: bool
    status: Literal["open", "playing", "ended"]
    seq: int
    waiting_for: list[Side]
    result: Result | None
    clock: Clock | None
    time: dict[Side, TimeView]
    take_back: Offer | None
    dispute: OpenDispute | None
    #: In a game with no judge, a ruling that waits for the other players to send it too.
    motion: Json | None
    #: The sides that have sent that ruling, first the one that proposed it.
    backers: list[Side] = []
    tournament: str | None = None
    signed: bool = False
    #: The public key of each player or judge who has one in this game.
    keys: dict[str, str] = {}
    witness: Witness | None = None
    #: Whether a roll waits for the witness.
    pending: bool = False
    #: For each side, the last note or sealed order of another's since it last sent anything.
    unanswered: dict[Side, int] = {}
    bids: Bids | None = None
    bidding: BiddingView | None = None
    #: The sides that resigned or lost on time while the others played on.
    left: list[Side] = []
    created_at: str
    updated_at: str

    @classmethod
    def of(cls, game: Game[Any]) -> "Card":
        table, created, ended = game.table, game.table.created, game.table.result
        return cls(
            id=created.game,
            title=created.title,
            scenario=created.scenario,
            options=created.options,
            components=created.components,
            seats={side: (created.seats | table.players).get(side) for side in table.sides},
            judge=table.judge,
            public=created.public,
            status=table.status,
            seq=table.seq,
            waiting_for=game.waiting_for,
            result=None if ended is None else Result(ended.winner, ended.reason, ended.rule),
            clock=created.clock,
            time={side: TimeView.of(table, side) for side in table.sides},
            take_back=Offer(table.offer.side, table.offer.seq, table.yet_to_accept)
            if table.offer
            else None,
            dispute=deepcopy(table.dispute),
            motion=table.motion,
            backers=list(table.backers) if table.motion else [],
            tournament=created.tournament,
            signed=created.signed,
            keys=dict(table.keys),
            witness=table.witnessing.witness,
            pending=table.pending is not None,
            unanswered=dict(table.unanswered),
            bids=created.bids,
            bidding=BiddingView.of(table) if created.bids else None,
            left=list(table.left),
            created_at=created.at,
            updated_at=table.at,
        )


class GameView(Card, kw_only=True):
    """A game as one caller may see it."""

    state: Json
    #: For the game's creator, the invitation to each free seat.
    invitations: dict[Side, str] = field(default_factory=dict)
    #: What the host can still do in this game.
    trust: list[str] = []


class Seated(GameView, kw_only=True):
    receipt: Receipt


class Invited(Card, kw_only=True):
    """What someone with an invitation may know of a game before joining it."""

    trust: list[str]
    #: Its first entry, with the commitment to the dice, and the receipt for that.
    created: Entry
    receipt: Receipt


class Games(Struct):
    games: list[Card]
    next: str | None

    @classmethod
    def of(cls, page: Page) -> "Games":
        return cls([json.decode(card, type=Card) for card in page.cards], page.next)


class Events(Struct):
    seq: int
    entries: list[Entry]


class Seen(Struct):
    #: The entry after which your news begins.
    seq: int


class Refused(Struct):
    index: int | None
    line: int | None
    code: str
    rule: str
    detail: str

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        return cls(refusal.index, refusal.line, refusal.code, refusal.rule, refusal.message)


class Draft(Struct, omit_defaults=True):
    """An entry of a preview. It is in no chain, so it has no hash and no salt."""

    seq: int
    audience: list[str] | None = None
    body: Json | None = None


class Answer(Struct, kw_only=True):
    accepted: int
    refused: Refused | None
    remaining: list[Command]
    #: As text, every command that was not accepted: those that remain, or were dropped.
    unplayed: str
    warnings: list[str]
    entries: list[Entry]
    receipt: Receipt
    #: Whether the last command's roll, or one that followed from it, waits for the witness.
    pending: bool = False


class ReadOrders(Struct):
    """Ready to sign."""

    commands: list[Command]
    lines: list[int]


class Preview(Struct, kw_only=True):
    accepted: int
    refused: None = None
    remaining: list[Command]
    unplayed: str
    entries: list[Draft]
    receipt: None = None
    forecast: Json | None
    standing: Cover | None
    #: What the commands involve that their text does not show, and what they put at risk.
    notes: list[str]
    warnings: list[str]
    #: If just one command was sent: it in a player's words, and what may be varied in it.
    label: str | None
    fields: list[OrderField]


class Suggestion(Struct):
    seq: int
    command: Command
    order: str


class Deliveries(Struct):
    deliveries: list[Delivery]


class Statement(Struct):
    seq: int
    player: str
    side: Side
    at: str
    text: str


class DisputeFile(Struct):
    dispute: OpenDispute
    statements: list[Statement]
    #: Null until a worker has made it, and for a player while the game runs.
    audit: Json | None
    time: dict[Side, TimeView]
    deliveries: list[Delivery]
    #: Whether the disputed command was signed; and who signed, who witnessed and what the host
    #: could have done, in the whole game.
    authorship: str | None = None
    trust: list[str] = []


class Key(Struct):
    algorithm: Literal["Ed25519"]
    key: str
    fingerprint: str
