"""What a report needs to sum a game up: who did what, at what cost, and how things stood."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from engine.table.core.types import Side
from engine.table.title.play import S


class Deed(NamedTuple):
    """A thing that a side did. A turn's deeds of one kind are told in one clause."""

    side: Side
    #: A clause in the past tense, with `{things}` or `{count}`, and `{s}` for a plural's ending.
    clause: str
    #: Each counts once, however often it is named. A deed with none counts as one.
    things: tuple[str, ...] = ()
    #: Whether the things are what the game is fought for.
    objective: bool = False


class Casualty(NamedTuple):
    side: Side
    unit: str
    place: str
    #: In the title's measure of losses.
    cost: int
    eliminated: bool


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
    #: What losses are counted in.
    measure: str
    #: The first is the one that wins the game.
    metrics: Callable[[S], Iterable[Metric]]
    fates: Callable[[S], Iterable[Fate]]
