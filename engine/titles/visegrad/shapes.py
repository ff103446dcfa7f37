"""What the API gives of a position, a decision and a forecast. Clients rely on these names."""

from msgspec import UNSET, Struct, UnsetType

from engine.grid.hexes import Hex
from engine.table.core.types import Decision, Modifier, Side
from engine.table.title.definition import Shapes
from engine.titles.visegrad.commands import Aircraft
from engine.titles.visegrad.facts import Phase
from engine.titles.visegrad.sheets import CombatTable, Result
from engine.titles.visegrad.state import Air, Mission, UnitStatus


class UnitView(Struct, kw_only=True):
    id: str
    name: str
    side: Side
    nation: str
    type: str
    status: UnitStatus
    #: The turn of its arrival: 0 for the set-up, null until its nation intervenes.
    due: int | None
    hex: Hex | None
    #: What it fights at now.
    factor: int
    movement: int
    reduced: bool
    out_of_supply: bool
    interdicted: bool
    moved: bool
    fought: bool


class SealedLevel(Struct):
    level: int
    alone: int | None


class CyberView(Struct, kw_only=True):
    level: int
    track: int
    spent: int
    #: Null to a reader who may not see it.
    sealed: SealedLevel | None


class ForcesView(Struct, kw_only=True):
    """What a side has off the map."""

    air: dict[Aircraft, Air]
    cyber: CyberView
    #: The replacements that it has yet to spend.
    steps: int
    air_points: int


class BattleView(Struct, kw_only=True):
    hex: Hex
    attackers: list[str]
    defenders: list[str]
    air: dict[Side, Aircraft]
    result: Result | None


class Summary(Struct, kw_only=True):
    """A position of Visegrad."""

    turn: int
    phase: Phase | None
    #: Whose player turn it is.
    side: Side | None
    decisions: tuple[Decision, ...]
    units: list[UnitView]
    forces: dict[Side, ForcesView]
    #: Who holds each city.
    control: dict[Hex, Side]
    centres: list[Hex]
    wrecked: list[Hex]
    violated: list[str]
    intervened: list[str]
    missions: list[Mission]
    battle: BattleView | None


class Context(Struct):
    #: Of the battle or air combat.
    hex: Hex | UnsetType = UNSET
    #: Those that the decision is about.
    units: list[str] | UnsetType = UNSET
    #: How many to choose.
    count: int | UnsetType = UNSET


class AttackForecast(Struct, kw_only=True):
    hex: Hex
    attack: int
    defence: int
    #: The column before the shifts in `modifiers`.
    odds: str
    modifiers: tuple[Modifier, ...]
    column: str
    table: CombatTable
    #: Of each result, from 0 to 1.
    chances: dict[Result, float]
    #: Each result in words.
    names: dict[Result, str]
    #: Until the defender has decided: whether air support could yet change the column.
    defender_may_fly: bool | UnsetType = UNSET


class InterdictionForecast(Struct, kw_only=True):
    #: The least modified roll that succeeds.
    needed: int
    modifiers: tuple[Modifier, ...]
    chances: dict[str, float]


SHAPES = Shapes(summary=Summary, context=Context, forecast=AttackForecast | InterdictionForecast)
