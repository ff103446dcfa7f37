"""What a report needs to sum a game up: who did what, at what cost, and how things stood."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.play import S


class Deed(NamedTuple):
    """A thing that a side did. A turn's deeds of one kind are told in one clause."""

    side: Side
    #: A clause in the past tense, with `{things}`, `{count}` or `{places}` (as in "north of
    #: Lodz"), and `{s}` for a plural's ending.
    clause: str
    #: Each counts once, however often it is named. A deed with none counts as one.
    things: tuple[str, ...] = ()
    #: Whether the things are what the game is fought for.
    objective: bool = False
    #: The ground that it gained or marked.
    hex: Hex | None = None


class March(NamedTuple):
    """Where a side chose to put a unit."""

    side: Side
    unit: str
    hex: Hex


class Attack(NamedTuple):
    """A combat that could cost units or ground."""

    side: Side
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    #: Where the attackers stood, if on the map.
    origins: tuple[Hex, ...]
    #: As in "A and B attacked C at 12 to 4". What came of it can follow, after "and".
    words: str
    #: What its chance is a chance to do.
    aim: str = "win"


class Chance(NamedTuple):
    """One way in which an attack could have gone."""

    rolls: str
    share: float
    meaning: str
    happened: bool


class Odds(NamedTuple):
    """An attack at length."""

    #: Sentences on who fought, with what in their favour, and how the dice fell.
    account: str
    chances: Sequence[Chance]
    #: What the chances' meanings leave out.
    caveat: str = ""


class Casualty(NamedTuple):
    side: Side
    unit: str
    place: str
    #: In the title's measure of losses.
    cost: int
    eliminated: bool
    hex: Hex


class Metric(NamedTuple):
    """A figure for a chart."""

    name: str
    values: Mapping[Side, float]


class Fate(NamedTuple):
    side: Side
    unit: str
    name: str
    #: As in "at Lodz (2219), reduced".
    condition: str


@dataclass(frozen=True, kw_only=True)
class Reporting(Generic[S]):
    #: Each is given a fact, and the state just before it.
    deed: Callable[[S, Any], Deed | None]
    casualty: Callable[[S, Any], Casualty | None]
    march: Callable[[S, Any], March | None]
    attack: Callable[[S, Any], Attack | None]
    #: Only for a fact that is an attack; None if no table of chances can be given.
    odds: Callable[[S, Any], Odds | None]
    #: The hexes that have a name, as it stands inside a sentence.
    places: Callable[[S], Mapping[Hex, str]]
    #: What losses are counted in.
    measure: str
    #: The first is the one that wins the game.
    metrics: Callable[[S], Iterable[Metric]]
    fates: Callable[[S], Iterable[Fate]]


def faces(rolls: Sequence[int]) -> str:
    """As in "3", "3 or 4", "3 to 6" and "2, 4 or 6"."""
    *others, last = rolls
    if len(others) > 1 and last - others[0] == len(others):
        return f"{others[0]} to {last}"
    return f"{', '.join(map(str, others))} or {last}" if others else str(last)
