"""The standing orders of Into a Bear Trap."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.grid.hexes import Hex
from engine.table.core.commands import Defaults as Defaults
from engine.table.core.commands import StandingOrder, StandingOrders
from engine.titles.beartrap.commands import UnitId, Units
from engine.titles.beartrap.terms import RussianChit

Subject = Literal["first-chit", "artillery", "dudayev", "replacements", "returns", "desperation"]
Returnable = Literal["infantry", "rpg", "heavy-weapons", "sniper", "leader", "t-62"]


class FirstChits(StandingOrder, frozen=True):
    """With the initiative, open the turn with the first of these chits that is in play."""

    subject = "first-chit"
    chits: Annotated[tuple[RussianChit, ...], Meta(min_length=1, max_length=7)]


class Artillery(StandingOrder, frozen=True):
    """Each battery fires at the first target that holds Chechens and can be hit; then the chit
    ends. A target is a hex, or `spotted` for the largest stack that a leader sees."""

    subject = "artillery"
    targets: Annotated[tuple[UnitId, ...], Meta(max_length=99)]


class Dudayev(StandingOrder, frozen=True):
    """Whether he is withdrawn when he is drawn (11.2)."""

    subject = "dudayev"
    answer: Literal["stays", "goes"]


class Replacements(StandingOrder, frozen=True):
    """Place them beside the first of these leaders with room; the rest enter from the west."""

    subject = "replacements"
    beside: Units = ()


class Returns(StandingOrder, frozen=True):
    """Bring back eliminated units of these types, in this order, to these or any landmark hexes."""

    subject = "returns"
    types: Annotated[tuple[Returnable, ...], Meta(max_length=6)]
    hexes: Annotated[tuple[Hex, ...], Meta(max_length=99)] = ()
    max: Annotated[int, Meta(ge=0, le=6)] = 6


class Desperation(StandingOrder, frozen=True):
    """Decline the bonus activation, or spend it on the shots that are likeliest to kill."""

    subject = "desperation"
    answer: Literal["decline", "fire"]


class Ask(StandingOrder, frozen=True):
    """Stop for this decision, whatever other orders say."""

    decision: Subject


Order = Defaults | FirstChits | Artillery | Dudayev | Replacements | Returns | Desperation | Ask


class Standing(StandingOrders, frozen=True, tag="standing"):
    """Change your standing orders or, with `fresh`, replace them all. They stay secret."""

    orders: tuple[Order, ...] = ()
