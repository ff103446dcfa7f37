"""The standing orders of Visegrad."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.grid.hexes import Hex
from engine.table.core.commands import Defaults as Defaults
from engine.table.core.commands import StandingOrder, StandingOrders
from engine.titles.visegrad.commands import Aircraft, Count, UnitId

Subject = Literal["cyber", "interdict", "intercept", "support", "bid", "ma", "lose", "retreat"]
#: A unit, a hex, `centres`, `cities` or `all`. The order with the narrowest target applies.
Target = UnitId
Names = Annotated[tuple[UnitId, ...], Meta(max_length=99)]
_Range = Annotated[
    str, Meta(pattern="^[0-9]{1,4}-[0-9]{1,4}$", max_length=9, description="A range like 100-400")
]


class CyberLevel(StandingOrder, frozen=True):
    """Seal this Level, or the nearest possible; fall to `alone` if the enemy shows 0."""

    subject = "cyber"
    level: Count
    alone: Count | None = None


class Interdictions(StandingOrder, frozen=True):
    """For the next phase only: a mission on each hex, or where each unit is, while air lasts."""

    subject = "interdict"
    once = "interdiction"
    targets: Names
    aircraft: Aircraft = "cas"


class Interceptions(StandingOrder, frozen=True):
    """Oppose missions, while more than `keep` aircraft are ready."""

    subject = "intercept"
    target: Target
    answer: Literal["yes", "no"]
    keep: Count = 0
    aircraft: Aircraft = "cas"


class AirSupport(StandingOrder, frozen=True):
    """Defend with air: if `opposed`, only when the attacker flies; with `odds`, only at those."""

    subject = "support"
    target: Target
    when: Literal["always", "never", "opposed"]
    odds: _Range | None = None
    keep: Count = 0
    aircraft: Aircraft = "cas"


class Bids(StandingOrder, frozen=True):
    """Bid while fewer than `max` are bid, the lead is under `lead`, and over `keep` are left."""

    subject = "bid"
    max: Count
    target: Target = "all"
    lead: Count | None = None
    keep: Count = 0


class MobileAssaults(StandingOrder, frozen=True):
    """`safe` holds only if no unit would die of it."""

    subject = "ma"
    target: Target
    answer: Literal["hold", "retreat", "safe"]


class Losses(StandingOrder, frozen=True):
    """Lose these units first, or the weakest or the strongest."""

    subject = "lose"
    units: Names = ()
    first: Literal["weakest", "strongest"] | None = None


class Retreats(StandingOrder, frozen=True):
    """To the first legal hex of a list, or the legal hex nearest a goal."""

    subject = "retreat"
    target: Target
    to: Annotated[tuple[Hex, ...], Meta(max_length=99)] = ()
    toward: Hex | None = None


class Ask(StandingOrder, frozen=True):
    """Stop for this decision, whatever other orders say."""

    decision: Subject


Order = (
    Defaults | CyberLevel | Interdictions | Interceptions | AirSupport | Bids | MobileAssaults
    | Losses | Retreats | Ask
)  # fmt: skip


class Standing(StandingOrders, frozen=True, tag="standing"):
    """Change your standing orders or, with `fresh`, replace them all. They stay secret."""

    orders: tuple[Order, ...] = ()
