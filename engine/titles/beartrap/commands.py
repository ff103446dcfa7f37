"""What the players of Into a Bear Trap may order."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Tagged
from engine.titles.beartrap.terms import Battalion, Facing, Level, RussianChit

UnitId = Annotated[str, Meta(min_length=1, max_length=24)]
Units = Annotated[tuple[UnitId, ...], Meta(max_length=24)]


class Stow(Tagged, frozen=True):
    """Who is aboard a carrier when it enters the map."""

    carrier: UnitId
    passengers: Units


class Plan(Command, frozen=True):
    """The order of the first turn's chits, and any loads that are not to be dealt at random.

    Chits left out follow in their usual order (10.1.2).
    """

    secret: ClassVar[bool] = True
    gathers: ClassVar[str | None] = "loads"
    chits: Annotated[tuple[Battalion, ...], Meta(max_length=6)] = ()
    loads: Annotated[tuple[Stow, ...], Meta(max_length=99)] = ()


class Buratinos(Command, frozen=True):
    """Take both Buratinos in place of three batteries, or neither (8.3)."""

    take: bool


class FirstChit(Command, frozen=True):
    """With the initiative, choose the chit that opens the turn (4.2)."""

    chit: RussianChit


class Place(Command, frozen=True):
    """Put an arriving or returning piece in a hex, or `aboard` a tank that has just arrived."""

    secret: ClassVar[bool] = True
    unit: UnitId
    hex: Hex | None = None
    level: Level = "ground"
    face: Facing | None = None
    aboard: UnitId | None = None


class Block(Command, frozen=True):
    """Send a drawn piece back to the pool, and build a road block instead (8.4)."""

    unit: UnitId
    hex: Hex


class Withdraw(Command, frozen=True):
    """Take Dudayev out of the game as he is drawn (11.2)."""

    unit: UnitId


class Move(Command, frozen=True):
    """Move along `path`, or by the cheapest way `to` a hex, and end on `level` (5.1).

    With only a level it goes up or down. A unit enters by moving: its path starts at the edge.
    """

    unit: UnitId
    to: Hex | None = None
    path: Annotated[tuple[Hex, ...], Meta(max_length=99)] = ()
    level: Level | None = None
    face: Facing | None = None


class Convoy(Command, frozen=True):
    """Bring on all of this chit's waiting units, each as far towards `to` as it can go."""

    to: Hex | None = None
    entry: Hex | None = None


class Reverse(Command, frozen=True):
    """Back a vehicle up by one hex, as its whole action (3.4.2)."""

    unit: UnitId


class Face(Command, frozen=True):
    """Turn on the spot (3.4)."""

    unit: UnitId
    face: Facing


class Load(Command, frozen=True):
    """Take foot aboard from the carrier's own hex (8.2, 8.10)."""

    carrier: UnitId
    units: Units


class Unload(Command, frozen=True):
    """Set passengers down: all, unless `units` names some; here, unless `hex` is next door."""

    carrier: UnitId
    units: Units = ()
    hex: Hex | None = None
    face: Facing | None = None


class Exit(Command, frozen=True):
    """Leave by the east edge, in the variant scenario (11.2)."""

    unit: UnitId


class Fire(Command, frozen=True):
    """Direct fire (6.4). With `moving`, a move at half allowance may follow."""

    unit: UnitId
    target: UnitId
    moving: bool = False
    face: Facing | None = None


class Clear(Command, frozen=True):
    """Fire at a road block or wreck (8.4.1)."""

    unit: UnitId
    hex: Hex


class Support(Command, frozen=True):
    """A sniper helps other units' fire for the rest of this chit (8.8)."""

    unit: UnitId


class Bombard(Command, frozen=True):
    """Indirect fire (6.5). The best leader spots, unless one is named or it is `unspotted`."""

    unit: UnitId
    hex: Hex
    spotter: UnitId | None = None
    unspotted: bool = False


class Interdict(Command, frozen=True):
    """A battery lays interdiction fire (6.5.3). It is spotted as a bombardment is."""

    unit: UnitId
    hex: Hex
    spotter: UnitId | None = None
    unspotted: bool = False


class Assault(Command, frozen=True):
    """Close assault (7.0). Passengers who are named get down to join it."""

    hex: Hex
    units: Units
    level: Level = "ground"


class End(Command, frozen=True):
    """Finish a chit, or placing pieces. It is named so that a late order cannot end another."""

    phase: Literal["activation", "arrivals", "returns", "replacements"]


Action = (
    Move | Convoy | Reverse | Face | Load | Unload | Exit | Fire | Clear | Support | Bombard
    | Interdict | Assault
)  # fmt: skip
Commands = Plan | Buratinos | FirstChit | Place | Block | Withdraw | Action | End
