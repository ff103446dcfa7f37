"""The columns of the component files."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from engine.grid.hexes import Hex
from engine.table.components import ComponentSet, RoadEnd, Row, UnitCode
from engine.table.core.types import Side
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Battalion

Small = Annotated[int, Meta(ge=0, le=99)]
Terrain = Literal["clear", "woods", "built-up", "landmark"]
UnitType = Literal[
    "infantry", "heavy-weapons", "rpg", "schmel", "sniper", "leader", "named-leader", "president",
    "t-80", "t-62", "btr", "bmp", "artillery", "buratino",
]  # fmt: skip


class HexRow(Row, frozen=True):
    key = ("hex",)
    many = "range"

    hex: Hex
    terrain: Terrain
    #: The building that a landmark hex belongs to.
    landmark: str = ""
    hotel: bool = False
    label: str = ""


class Road(Row, frozen=True):
    key = ("from", "to")
    many = "path"

    name: str
    start: Hex = field(name="from")
    end: RoadEnd = field(name="to")


class River(Row, frozen=True):
    key = ("from", "to")
    many = "path"

    river: str
    start: Hex = field(name="from")
    end: Hex = field(name="to")


class Counter(Row, frozen=True, dict=True):
    key = ("unit",)

    unit: UnitCode
    name: str
    type: UnitType
    #: Whose chit activates it: a battalion's, any of a regiment's, or any Russian one (4.3.1).
    formation: Literal[Battalion, "81", "131", "any", "artillery", "chechen"]
    #: The regiment that it enters the map with.
    regiment: Literal["81", "131", ""] = ""
    cf: Small = 0
    movement: Small = 0
    #: When a Russian unit may first enter.
    turn: Small = 0

    @cached_property
    def side(self) -> Side:
        return CHECHENS if self.formation == "chechen" else RUSSIA

    @cached_property
    def off_map(self) -> bool:
        return self.type in ("artillery", "buratino")

    @cached_property
    def tank(self) -> bool:
        return self.type in ("t-80", "t-62")

    @cached_property
    def vehicle(self) -> bool:
        return self.type in ("t-80", "t-62", "btr", "bmp")

    @cached_property
    def leader(self) -> bool:
        return self.type in ("leader", "named-leader", "president")

    @cached_property
    def sniper(self) -> bool:
        return self.type == "sniper"

    @cached_property
    def troops(self) -> bool:
        """Foot other than leaders and snipers."""
        return self.type in ("infantry", "heavy-weapons", "rpg", "schmel")

    @cached_property
    def heavy(self) -> bool:
        """2.2.2."""
        return self.vehicle or self.off_map or self.type in ("heavy-weapons", "rpg", "schmel")

    @cached_property
    def combat(self) -> bool:
        """2.2.3: Chechen leaders are combat units, and Russian ones are not."""
        return not self.off_map and not (self.leader and self.formation != "chechen")


class Turn(Row, frozen=True):
    key = ("turn",)

    turn: Small
    time: str
    night: bool = False


class Components(ComponentSet, frozen=True, kw_only=True):
    hexes: list[HexRow]
    roads: list[Road]
    rivers: list[River]
    units: list[Counter]
    turns: list[Turn]
