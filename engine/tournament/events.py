"""The bodies of a tournament's log. Stored logs hold these names, so none may change meaning."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.record import unions
from engine.record.entries import Bids, Clock, Entry, Hash, Witness
from engine.record.receipts import Receipt
from engine.table.core.types import Side
from engine.tournament.terms import Format, Points, TieBreak, Unplayed

Bracket = Literal["main", "losers", "grand-final", "third-place"]
Ending = Literal[
    "played", "conceded", "timed-out", "no-show", "withdrawn", "adjudicated", "double-forfeit"
]
#: It names files in an archive, so it can hold no path.
Id = Annotated[
    str,
    Meta(
        pattern="^[0-9a-z-]{1,64}$", max_length=64, description="An id of small letters and digits"
    ),
]


class _Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    at: str
    #: None for what the service noted by itself.
    by: str | None = None


class Created(_Event, frozen=True, kw_only=True, tag="created"):
    tournament: Id
    name: str
    director: str
    assistants: list[str]
    title: str
    scenario: str
    options: dict[str, str | bool | int]
    sides: tuple[Side, Side]
    components: Hash
    clock: Clock | None
    format: Format
    mirror: bool
    #: For a Swiss event; without it, as many as a knock-out would take.
    rounds: int | None
    round_days: int
    #: Whether anyone may enter, or only those invited.
    open: bool
    public: bool
    #: The director's own rules of the event.
    about: str
    key: Hash
    signed: bool = False
    witness: Witness | None = None
    #: The version of the rules of placing.
    rules: int = 1
    #: Without these two, the usual ones.
    points: Points | None = None
    tie_breaks: list[TieBreak] | None = None
    unplayed: Unplayed = "nothing"
    #: A side or a seed. Without it a draw stands, and in a knock-out goes to the higher seed.
    draws_to: str | None = None
    #: How many go on from a Swiss or a round robin to a knock-out.
    playoff: int | None = None
    third_place: bool = False
    #: Of the first rounds, in order. Any later round has `scenario`.
    scenarios: list[str] = []
    #: How many rounds each player may skip by their own word.
    skips: int = 0
    #: The rating at which a player with none is seeded.
    unrated: int | None = None
    #: Who plays whoever would have a bye, outside a play-off.
    stand_in: str | None = None
    #: For every game. Its `first` is a seed, and not a seat.
    bids: Bids | None = None


class Invited(_Event, frozen=True, kw_only=True, tag="invited"):
    #: Not the code that accepts it, which is in no log.
    invitation: str
    name: str
    #: Who can accept without the code.
    player: str | None = None
    rating: int | None = None
    stand_in: bool = False
    area_id: str | None = None


class Entered(_Event, frozen=True, kw_only=True, tag="entered"):
    player: str
    rating: int | None = None
    prefers: Side | None = None
    invitation: str | None = None
    stand_in: bool = False
    area_id: str | None = None


class Rated(_Event, frozen=True, kw_only=True, tag="rated"):
    player: str
    rating: int | None


class Identified(_Event, frozen=True, kw_only=True, tag="identified"):
    player: str
    area_id: str | None


class Preferred(_Event, frozen=True, kw_only=True, tag="preferred"):
    player: str
    side: Side | None


class Withdrew(_Event, frozen=True, kw_only=True, tag="withdrew"):
    player: str
    reasons: str = ""


class Disqualified(_Event, frozen=True, kw_only=True, tag="disqualified"):
    player: str
    reasons: str


class Reinstated(_Event, frozen=True, kw_only=True, tag="reinstated"):
    player: str
    reasons: str = ""


class Skipped(_Event, frozen=True, kw_only=True, tag="skipped"):
    player: str
    round: int
    #: They will play that round after all.
    cancel: bool = False


class Appointed(_Event, frozen=True, kw_only=True, tag="appointed"):
    player: str


class Dismissed(_Event, frozen=True, kw_only=True, tag="dismissed"):
    player: str


class HandedOver(_Event, frozen=True, kw_only=True, tag="handed-over"):
    """To a new director. The old one is of the staff no more."""

    player: str
    reasons: str = ""


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A game that a round calls for."""

    game: Id
    #: With bids, only where the players sit until they have bid.
    seats: dict[Side, str]
    judge: str
    #: In a signed tournament, the one that the judge had published when the round began.
    judge_key: Hash | None = None
    #: The seat that opens the bidding.
    first: Side | None = None


class Match(Struct, frozen=True, omit_defaults=True):
    """One player has a bye. In a bracket, a match with none is a place that nobody reached."""

    #: The higher seed is first, and a stand-in last.
    players: list[str]
    games: list[Fixture] = []
    #: The one of the two who can gain nothing by it.
    stand_in: str | None = None
    by_hand: bool = False
    #: None outside a knock-out.
    bracket: Bracket | None = None

    @property
    def contenders(self) -> list[str]:
        return [player for player in self.players if player != self.stand_in]


class RoundStarted(_Event, frozen=True, kw_only=True, tag="round-started"):
    round: int
    deadline: str
    matches: list[Match]
    #: If it is not the event's.
    scenario: str | None = None
    skipping: list[str] = []
    #: In the first round of a play-off: its players, best first.
    qualifiers: list[str] = []


class RoundCancelled(_Event, frozen=True, kw_only=True, tag="round-cancelled"):
    """The last one, before it had begun. It is started again at once, and any of its games that
    is not paired again is void."""

    reasons: str = ""


class DeadlineMoved(_Event, frozen=True, kw_only=True, tag="deadline-moved"):
    deadline: str


class DeadlinePassed(_Event, frozen=True, kw_only=True, tag="deadline-passed"):
    unfinished: list[Id]


class Outcome(Struct, frozen=True, omit_defaults=True):
    winner: Side | None
    reason: str
    #: Each side's score by its title's measure, in halves.
    scores: dict[Side, int]
    #: Who finished in a seat that the judge gave to another. The match is still the entrant's.
    substitutes: dict[Side, str] = {}


class Settled(Struct, frozen=True, omit_defaults=True):
    """What a game's bids came to."""

    #: Whether each player took the other's seat.
    swapped: bool = False
    #: The side that gives a handicap, and how much.
    side: Side | None = None
    halves: int = 0


class GameNoted(_Event, frozen=True, kw_only=True, tag="game"):
    """A game was created, or its sides, its judge or its result changed."""

    #: The game's record must hold this entry, and have this outcome there.
    receipt: Receipt
    outcome: Outcome | None
    #: With an outcome: who had not joined when it ended. None if the log does not tell.
    absent: list[str] | None = None
    #: If it is not the one that the round named.
    judge: str | None = None
    bids: Settled | None = None


class Classified(_Event, frozen=True, kw_only=True, tag="classified"):
    """What a game's record cannot tell. It holds until the game has another result."""

    game: Id
    ending: Ending
    level: str | None = None


class WitnessSet(_Event, frozen=True, kw_only=True, tag="witness-set"):
    """For the games of later rounds."""

    witness: Witness | None
    reasons: str


class WrittenUp(_Event, frozen=True, kw_only=True, tag="written-up"):
    text: str


class Closed(_Event, frozen=True, kw_only=True, tag="closed"):
    """The director ended the event with rounds still to play."""

    reasons: str


Event = (
    Created | Invited | Entered | Rated | Preferred | Withdrew | Appointed | RoundStarted
    | DeadlineMoved | DeadlinePassed | GameNoted | WitnessSet | WrittenUp | Closed | Identified
    | Disqualified | Reinstated | Skipped | Dismissed | HandedOver | RoundCancelled | Classified
)  # fmt: skip
_read = unions.reader(Event)


def read_event(entry: Entry) -> Event:
    event: Event = _read(entry.body)
    return event
