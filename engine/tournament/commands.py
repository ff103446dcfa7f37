"""What can be asked of a tournament."""

from typing import Annotated

from msgspec import Meta

from engine.table.core.commands import Text, Word
from engine.table.core.types import Tagged
from engine.tournament.events import Ending

MAX_ENTRANTS = 128
MAX_WRITE_UP = 100_000

Rating = Annotated[int, Meta(ge=0, le=9999)]
#: A date, which lasts to its end in UTC, or a time in RFC 3339.
Deadline = Annotated[str, Meta(max_length=40)]
#: A player's number with the AREA ratings.
AreaId = Annotated[str, Meta(pattern=r"^[^\s\x00-\x1f@]+(?!\n)$", min_length=1, max_length=32)]
Reasons = Annotated[str, Meta(max_length=10_000)]


class Enter(Tagged, frozen=True):
    """Enter, or accept an invitation. An invitation's rating goes before your own."""

    rating: Rating | None = None
    prefers: Word | None = None
    invitation: Word | None = None
    area_id: AreaId | None = None


class Prefer(Tagged, frozen=True):
    """Say which side you would rather play; null for neither."""

    side: Word | None = None


class Withdraw(Tagged, frozen=True):
    """Leave or decline; the director can name another player, or cancel an invitation."""

    player: Word | None = None
    reasons: Reasons = ""


class Disqualify(Tagged, frozen=True):
    """Put an entrant out of the event and into last place, even once it is over."""

    player: Word
    reasons: Text


class Reinstate(Tagged, frozen=True):
    """Take back an entrant who withdrew or was disqualified. Games that they lost stay lost."""

    player: Word
    reasons: Reasons = ""


class Skip(Tagged, frozen=True):
    """Sit out a round of a Swiss, by default the next; the staff can name another player."""

    round: Annotated[int, Meta(ge=1, le=MAX_ENTRANTS)] | None = None
    player: Word | None = None
    #: Play that round after all.
    cancel: bool = False


class Invite(Tagged, frozen=True):
    """Invite a registered player: to compete, or as a stand-in opponent."""

    player: Word
    rating: Rating | None = None
    stand_in: bool = False
    area_id: AreaId | None = None


class Rate(Tagged, frozen=True):
    """Set an entrant's rating, before the first round."""

    player: Word
    rating: Rating | None


class Identify(Tagged, frozen=True):
    """Set an entrant's AREA id."""

    player: Word
    area_id: AreaId | None


class Appoint(Tagged, frozen=True):
    """Add an assistant, who judges and can act for the director."""

    player: Word


class Dismiss(Tagged, frozen=True):
    """Remove an assistant."""

    player: Word


class HandOver(Tagged, frozen=True):
    """Make another registered player the director, and leave the staff."""

    player: Word
    reasons: Reasons = ""


class StartRound(Tagged, frozen=True):
    """Pair the next round and create its games. Whoever is not named is paired by the format."""

    deadline: Deadline | None = None
    pairs: Annotated[list[tuple[Word, Word]], Meta(max_length=MAX_ENTRANTS)] = []
    byes: Annotated[list[Word], Meta(max_length=MAX_ENTRANTS)] = []
    #: Each plays someone who would have had a bye, from the lowest seed up.
    stand_ins: Annotated[list[Word], Meta(max_length=MAX_ENTRANTS)] = []
    scenario: Word | None = None


class RePair(StartRound, frozen=True):
    """Pair the last round again, if none of its games has begun."""

    reasons: Reasons = ""


class Extend(Tagged, frozen=True):
    """Move the round's deadline."""

    deadline: Deadline


class Award(Tagged, frozen=True):
    """As its judge, end a game or amend its result. `winner` is a player or a side; null draws."""

    game: Word
    winner: Word | None
    reasons: Text
    #: As in `classify`.
    level: Word | None = None
    ending: Ending | None = None


class Classify(Tagged, frozen=True):
    """Give a game's result its level of victory, or say why it was awarded."""

    game: Word
    level: Word | None = None
    ending: Ending | None = None


class SetWitness(Tagged, frozen=True):
    """Name another witness, or none, for the games of later rounds."""

    witness: Annotated[str, Meta(max_length=200)] | None
    reasons: Text


class TakeResults(Tagged, frozen=True):
    """Note now the results that a worker has yet to carry over."""


class WriteUp(Tagged, frozen=True):
    """Set the director's account of the event, for the book."""

    text: Annotated[str, Meta(max_length=MAX_WRITE_UP)]


class Close(Tagged, frozen=True):
    """End the event with rounds still to play."""

    reasons: Text


TournamentCommand = (
    Enter | Prefer | Withdraw | Invite | Rate | Appoint | StartRound | Extend | Award | WriteUp
    | Close | SetWitness | TakeResults | Disqualify | Reinstate | Skip | Identify | Dismiss
    | HandOver | RePair | Classify
)  # fmt: skip
