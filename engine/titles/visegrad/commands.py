"""What the players of Visegrad may order."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from engine.grid.hexes import Hex
from engine.table.core.types import Command
from engine.titles.visegrad.sheets import CombatTable

UnitId = Annotated[str, Meta(min_length=1, max_length=24)]
Units = Annotated[tuple[UnitId, ...], Meta(max_length=18)]
Count = Annotated[int, Meta(ge=0, le=99)]
Aircraft = Literal["cas", "sac"]
OpenPhase = Literal["replacement", "interdiction", "interception", "movement", "supply", "combat"]


class Deploy(Command, frozen=True):
    """Set a unit up (3.0, 3.4)."""

    unit: UnitId
    hex: Hex


class Cyber(Command, frozen=True):
    """Seal this turn's Cyberwar Level, and with `alone` a lower one for an enemy Level of 0."""

    secret: ClassVar[bool] = True
    level: Count
    alone: Count | None = None


class LowerCyber(Command, frozen=True):
    """Lower the Level, or keep it, on seeing an enemy Level of 0 (5.1 C)."""

    level: Count


class Restore(Command, frozen=True):
    """Bring a reduced unit back to full strength, for one step (10.2)."""

    unit: UnitId


class Rebuild(Command, frozen=True):
    """Bring an eliminated unit back in a capital, for two steps or, reduced, for one (10.2)."""

    unit: UnitId
    hex: Hex
    reduced: bool = False


class Buy(Command, frozen=True):
    """Spend an air point each on aircraft or on spent cyber markers (10.3, 10.4)."""

    item: Literal["cas", "sac", "cyber"]
    count: Annotated[int, Meta(ge=1, le=99)] = 1


class Interdict(Command, frozen=True):
    """Declare a mission against an enemy-held hex (13.7)."""

    hex: Hex
    aircraft: Aircraft = "cas"


class Intercept(Command, frozen=True):
    """Oppose the mission against a hex (13.7)."""

    hex: Hex
    aircraft: Aircraft = "cas"


class Bid(Command, frozen=True):
    """Add one cyber marker to an air combat (13.2)."""


class Pass(Command, frozen=True):
    """Bid no more in this air combat (13.2)."""


class Move(Command, frozen=True):
    """Move a unit along `path`, or by the cheapest safe way `to` a hex (9.0).

    A reinforcement enters by moving: its path starts with the hex where it arrives (10.0).
    """

    unit: UnitId
    to: Hex | None = None
    path: Annotated[tuple[Hex, ...], Meta(max_length=99)] = ()


class Land(Command, frozen=True):
    """Bring marines in on the Polish coast (10.1)."""

    unit: UnitId
    hex: Hex


class AirDrop(Command, frozen=True):
    """Give up a CAS to supply a hex (7.4)."""

    hex: Hex


class Bidding(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Bid while fewer than `max` are bid, the lead is under `lead`, and over `keep` are left."""

    max: Count
    lead: Count | None = None
    keep: Count = 0


class Attack(Command, frozen=True):
    """Attack a hex (11.0). If `bid`, `table` or `advance` is left out and matters, it is asked.

    With any of those three the order is sealed, and the enemy learns each only as it is used.
    """

    hex: Hex
    units: Units
    air: Aircraft | None = None
    bid: Bidding | None = None
    table: CombatTable | None = None
    advance: Units | None = None

    def is_secret(self, rules: int) -> bool:
        return rules > 1 and (self.bid, self.table, self.advance) != (None, None, None)


class Support(Command, frozen=True):
    """Defend with an aircraft or, given none, without (13.0)."""

    aircraft: Aircraft | None = None


class UseTable(Command, frozen=True):
    """Choose the combat table (11.0, step 5)."""

    table: CombatTable


class Hold(Command, frozen=True):
    """Answer a mobile assault by losing a step from each unit (11.0, MA)."""


class GiveWay(Command, frozen=True):
    """Answer a mobile assault by retreating every unit (11.0, MA)."""


class Lose(Command, frozen=True):
    """Name the units that an AT or BB result eliminates: half of them, or more."""

    units: Units


class Retreat(Command, frozen=True):
    """Retreat one unit by one hex (11.1)."""

    unit: UnitId
    hex: Hex


class Advance(Command, frozen=True):
    """Advance these attackers, or none, into the emptied hex (11.3)."""

    units: Units


class End(Command, frozen=True):
    """Finish a phase. It is named so that an order sent late cannot end another."""

    phase: OpenPhase


Commands = (
    Deploy | Cyber | LowerCyber | Restore | Rebuild | Buy | Interdict | Intercept | Bid | Pass
    | Move | Land | AirDrop | Attack | Support | UseTable | Hold | GiveWay | Lose | Retreat
    | Advance | End
)  # fmt: skip
