"""The columns of the component files."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from engine.grid.hexes import Hex
from engine.table.components import ComponentSet, Halves, Keyword, RoadEnd, Row, UnitCode
from engine.table.core.types import Side
from engine.titles.visegrad.nations import ALLIES, RUSSIA, RUSSIAN_NATIONS

Small = Annotated[int, Meta(ge=0, le=99)]
Result = Literal["AE", "AT", "AD", "AP", "AW", "BB", "DW", "MA", "DP", "DD", "DE", "OR"]
CombatTable = Literal["assault", "cyber"]
Edge = Literal["east-russia", "east-ukraine", "polish-north", "hungarian-south", "austrian-west"]
Nation = Literal[
    "Russia",
    "Belarus",
    "Ukraine",
    "Poland",
    "Czech Republic",
    "Slovakia",
    "Hungary",
    "Lithuania",
    "United States",
    "Romania",
    "Italy",
]
UnitType = Literal[
    "armor", "mech", "motorized", "infantry", "artillery", "marine", "airborne", "airmobile"
]


class HexRow(Row, frozen=True, kw_only=True):
    key = ("hex",)
    many = "range"

    hex: Hex
    country: str = ""
    #: Rows of the terrain key, or `sea`.
    terrain: tuple[str, ...]
    city: str = ""
    capital: bool = False
    centre: bool = False
    edge: Edge | None = None
    label: str = ""


class Road(Row, frozen=True):
    key = ("kind", "from", "to")
    many = "path"

    kind: Literal["highway", "major-highway", "e77"]
    start: Hex = field(name="from")
    end: RoadEnd = field(name="to")


class River(Row, frozen=True):
    key = ("from", "to")
    many = "path"
    reserved = (("river", "sea"),)

    #: The name `sea` closes the hexside altogether.
    river: str
    start: Hex = field(name="from")
    end: Hex = field(name="to")


class Terrain(Row, frozen=True, kw_only=True):
    key = ("terrain",)

    terrain: Keyword
    #: None of its own for a city, capital or centre; for a river, the extra cost.
    cost: Halves = 0
    shift: Small = 0
    blocks_supply: bool = False


class Counter(Row, frozen=True, kw_only=True, dict=True):
    key = ("unit",)

    unit: UnitCode
    name: str
    nation: Nation
    type: UnitType
    full: Small
    reduced: Small
    movement: Small
    #: Of arrival; 0 for the set-up and for an intervention.
    turn: Small = 0
    entry: Literal["hex", "home", "east", "city", "intervention"]
    hex: Hex | None = None
    starts_reduced: bool = False

    @cached_property
    def side(self) -> Side:
        return RUSSIA if self.nation in RUSSIAN_NATIONS else ALLIES

    @cached_property
    def flying(self) -> bool:
        return self.type in ("airborne", "airmobile")


class CombatColumn(Row, frozen=True):
    key = ("table", "odds")

    table: CombatTable
    #: The lowest percentage in the column.
    odds: Annotated[int, Meta(ge=0, le=9999)]
    die_1: Result
    die_2: Result
    die_3: Result
    die_4: Result
    die_5: Result
    die_6: Result

    @property
    def results(self) -> tuple[Result, ...]:
        return self.die_1, self.die_2, self.die_3, self.die_4, self.die_5, self.die_6


class Replacements(Row, frozen=True):
    key = ("turn",)

    turn: Small
    russia_steps: Small
    russia_air: Small
    allies_steps: Small
    allies_air: Small


class Components(ComponentSet, frozen=True, kw_only=True):
    hexes: list[HexRow]
    roads: list[Road]
    rivers: list[River]
    terrain: list[Terrain]
    units: list[Counter]
    combat: list[CombatColumn]
    replacements: list[Replacements]
