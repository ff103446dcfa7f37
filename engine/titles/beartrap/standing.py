"""The standing orders of Into a Bear Trap."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.grid.hexes import Hex
from engine.table.core.commands import Defaults as Defaults
from engine.table.core.commands import StandingOrder, StandingOrders
from engine.titles.beartrap.commands import Action, End, UnitId, Units
from engine.titles.beartrap.terms import OwnChit, RussianChit, Status

Subject = Literal["first-chit", "artillery", "dudayev", "replacements", "returns", "desperation"]
Event = Literal["loss", "hit", "sighting", "skip"]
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


class ForChit(StandingOrder, frozen=True):
    """Part of the list for one chit in one turn: by default, the next in which it can come."""

    chit: OwnChit
    turn: Annotated[int, Meta(ge=1, le=99)] | None = None

    def replaces(self, older: StandingOrder) -> bool:
        return isinstance(older, ForChit) and (older.chit, older.turn) == (self.chit, self.turn)


class OnChit(ForChit, frozen=True, kw_only=True):
    """The next line of the list. It is played once, or skipped if it is illegal by then."""

    command: Action | End


class PassChit(ForChit, frozen=True):
    """End the chit if no line is left for it."""


class AskChit(ForChit, frozen=True):
    """Stop for the chit if no line is left for it."""


class PassIdle(StandingOrder, frozen=True):
    """End any chit that has no list, if none of its units can attack or is waiting to enter."""


class Known(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a side knew when it last filed orders."""

    lost: tuple[UnitId, ...] = ()
    #: Its units that were not Normal.
    shaken: dict[UnitId, Status] = {}
    #: The enemy pieces that its units saw.
    in_sight: tuple[UnitId, ...] = ()


class StopOn(StandingOrder, frozen=True):
    """What makes the lists for `target`, or for any chit, stop and ask. The umpire sets `known`."""

    unwritten = ("known",)
    events: Annotated[tuple[Event, ...], Meta(max_length=4)]
    target: OwnChit | None = None
    known: Known | None = None


Order = (
    Defaults | FirstChits | Artillery | Dudayev | Replacements | Returns | Desperation | Ask
    | OnChit | PassChit | AskChit | PassIdle | StopOn
)  # fmt: skip


class Standing(StandingOrders, frozen=True, tag="standing"):
    """Change your standing orders or, with `fresh`, replace them all. They stay secret."""

    orders: tuple[Order, ...] = ()
