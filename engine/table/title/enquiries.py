"""What a player may ask of a title without playing, and the shapes of the answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.record.canon import Json
from engine.table.core.types import Refusal, Side
from engine.table.orders.forms import Form
from engine.table.title.play import S
from engine.table.title.presentation import Working


class Odds(Struct, kw_only=True):
    """Of one attack or shot."""

    #: Who attacks whom, and at what strength.
    about: str
    #: As a preview of that order would give it.
    forecast: Json


class Sight(Struct, kw_only=True):
    origin: Hex
    target: Hex
    range: int
    sees: bool
    #: The hexes between the two that are in the way.
    blocked_by: list[Hex]
    reason: str
    rule: str


class PathStep(Struct, kw_only=True):
    hex: Hex
    #: In movement points.
    cost: float
    reason: str
    rule: str

    @classmethod
    def of(cls, hex: Hex, halves: int, working: Working) -> "PathStep":
        return cls(hex=hex, cost=halves / 2, reason=working.reason, rule=working.rule)


class PathCost(Struct, kw_only=True):
    unit: str
    steps: list[PathStep]
    #: In movement points: what the steps add up to, and what the unit has to spend.
    cost: float
    allowance: float
    legal: bool


class Objection(Struct):
    """Why the rules would refuse the order."""

    rule: str
    detail: str

    @classmethod
    def of(cls, refusal: Refusal) -> "Objection":
        return cls(refusal.rule, refusal.message)


class Reply(Struct, kw_only=True):
    """The answer to a question: its odds, sight or path, and all of it in words."""

    #: The last entry of the log that it rests on.
    seq: int = 0
    odds: list[Odds] = []
    sight: Sight | None = None
    path: PathCost | None = None
    objection: Objection | None = None
    #: What was supposed, and what else to know.
    notes: list[str] = []
    text: list[str] = []


class Overlay(Struct, kw_only=True):
    """Hexes to shade on the map, such as those that a side sees."""

    side: Side
    #: The one that was asked about, if it is this side's and on the map. Otherwise it is of all.
    unit: str | None
    about: str
    rule: str
    hexes: list[Hex]
    #: Where it comes from: the units that see, or the sources of supply.
    sources: list[Hex]
    #: What can be asked about that unit and a hex, which goes in place of `{hex}`.
    questions: list[str]


@dataclass(frozen=True, kw_only=True)
class Enquiries(Generic[S]):
    forms: Sequence[Form]
    #: To what a form has made, or else a Refusal. It is given a copy of the asker's view and
    #: nothing else, so it may move the pieces about, and has no secret to give away.
    answer: Callable[[S, Any], Reply]
    #: By id. Each is given the asker's view, which it must not change, and perhaps a unit.
    overlays: Mapping[str, Callable[[S, str | None], Overlay]]
