"""What can be asked of a tournament."""

from typing import Annotated

from msgspec import Meta

from engine.table.core.commands import Text, Word
from engine.table.core.types import Tagged

MAX_ENTRANTS = 128
MAX_WRITE_UP = 100_000

Rating = Annotated[int, Meta(ge=0, le=9999)]
#: A date, which lasts to its end in UTC, or a time in RFC 3339.
Deadline = Annotated[str, Meta(max_length=40)]


class Enter(Tagged, frozen=True):
    """Enter, or accept an invitation. An invitation's rating goes before your own."""

    rating: Rating | None = None
    prefers: Word | None = None
    invitation: Word | None = None


class Prefer(Tagged, frozen=True):
    """Say which side you would rather play; null for neither."""

    side: Word | None = None


class Withdraw(Tagged, frozen=True):
    """Leave or decline; the director can name another player, or cancel an invitation."""

    player: Word | None = None
    reasons: Annotated[str, Meta(max_length=10_000)] = ""


class Invite(Tagged, frozen=True):
    """Invite a registered player: to compete, or as a stand-in opponent."""

    player: Word
    rating: Rating | None = None
    stand_in: bool = False


class Rate(Tagged, frozen=True):
    """Set an entrant's rating, before the first round."""

    player: Word
    rating: Rating | None


class Appoint(Tagged, frozen=True):
    """Add an assistant judge."""

    player: Word


class StartRound(Tagged, frozen=True):
    """Pair the next round and create its games. Whoever is not named is paired by the format."""

    deadline: Deadline | None = None
    pairs: Annotated[list[tuple[Word, Word]], Meta(max_length=MAX_ENTRANTS)] = []
    byes: Annotated[list[Word], Meta(max_length=MAX_ENTRANTS)] = []
    #: Each plays someone who would have had a bye, from the lowest seed up.
    stand_ins: Annotated[list[Word], Meta(max_length=MAX_ENTRANTS)] = []


class Extend(Tagged, frozen=True):
    """Move the round's deadline."""

    deadline: Deadline


class Award(Tagged, frozen=True):
    """As its judge, end a game or amend its result. `winner` is a player or a side; null draws."""

    game: Word
    winner: Word | None
    reasons: Text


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
    | Close | SetWitness | TakeResults
)  # fmt: skip
