"""What the API gives of a position, a decision and a forecast. Clients rely on these names."""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from engine.grid.hexes import Hex
from engine.table.core.types import Decision, Modifier, Side
from engine.table.title.definition import Shapes
from engine.titles.beartrap.facts import Stage
from engine.titles.beartrap.state import Place
from engine.titles.beartrap.terms import Battalion, ChitName, Facing, Level, Obstacle, Status


class UnitView(Struct, kw_only=True):
    """What is printed on its counter is null while the reader does not know the piece."""

    id: str
    side: Side
    name: str | None
    type: str | None
    formation: str | None
    cf: int | None
    movement: int | None
    #: Whether both sides know what and where it is.
    shown: bool
    place: Place
    hex: Hex | None
    level: Level
    facing: Facing | None
    status: Status
    activated: bool
    fired_on: bool
    carrier: str | None
    #: Those aboard whom the reader knows of.
    passengers: list[str]
    #: How many are aboard, known or not.
    aboard: int


class ChitView(Struct, kw_only=True):
    """The activation in progress."""

    name: ChitName
    side: Side
    #: How many units may act; null for any number.
    points: int | None
    acted: list[str]


class ScoreLine(Struct, kw_only=True):
    side: Side
    points: float
    reason: str
    rule: str


class VictoryPoints(Struct, kw_only=True):
    lines: list[ScoreLine]
    russia: float
    chechens: float
    #: The Russian's points less the Chechens'.
    lead: float
    lead_needed: int


class Summary(Struct, kw_only=True):
    """A position of Into a Bear Trap."""

    turn: int
    time: str | None
    night: bool
    phase: Stage | None
    decisions: tuple[Decision, ...]
    chit: ChitView | None
    cup: list[ChitName]
    ranking: list[Battalion]
    #: Whether the convoy rules of 10.1.2 bind the Russians.
    convoy: bool
    units: list[UnitView]
    #: How many Chechen counters can yet be drawn.
    pool: int
    blocks_left: int
    obstacles: dict[Hex, Obstacle]
    rubble: list[Hex]
    #: The impact hexes of this turn's interdiction fire.
    interdiction: list[Hex]
    control: dict[Hex, Side]
    victory_points: VictoryPoints


class Context(Struct):
    turn: int | UnsetType = UNSET
    chit: ChitName | UnsetType = UNSET
    #: The chit's place among those drawn in this turn.
    number: int | UnsetType = UNSET
    #: Those that the decision is about.
    units: list[str] | UnsetType = UNSET
    #: How many to choose.
    count: int | UnsetType = UNSET


class TargetForecast(Struct, kw_only=True):
    target: str
    modifiers: Sequence[Modifier]
    chances: dict[str, float]


class RollForecast(Struct, kw_only=True):
    """Of a shot, a bombardment or an assault."""

    range: int | UnsetType = UNSET
    cf: int | UnsetType = UNSET
    modifiers: Sequence[Modifier] | UnsetType = UNSET
    #: Of each result, from 0 to 1.
    chances: dict[str, float]
    #: Of a bombardment that lands on target: each known piece under it.
    targets: list[TargetForecast] | UnsetType = UNSET


SHAPES = Shapes(summary=Summary, context=Context, forecast=RollForecast)
