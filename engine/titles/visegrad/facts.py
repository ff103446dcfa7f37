"""What can happen in Visegrad. Stored games hold these, so none may change its meaning."""

from typing import Literal

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.types import Fact, Modifier, Side
from engine.titles.visegrad.commands import Aircraft, Bidding, OpenPhase
from engine.titles.visegrad.sheets import CombatTable, Result

Phase = Literal["deployment", "cyber", "cyber-lowering", "end"] | OpenPhase


class TurnBegan(Fact, frozen=True):
    """All surviving aircraft are ready again."""

    turn: int


class PhaseBegan(Fact, frozen=True):
    """`side` is the one whose player turn it is. Unspent replacements lapse."""

    phase: Phase
    side: Side | None = None


class Deployed(Fact, frozen=True):
    unit: str
    hex: Hex


class LoyaltyTested(Fact, frozen=True):
    unit: str
    die: int
    defected: bool


class CyberSealed(Fact, frozen=True):
    side: Side
    level: int
    alone: int | None = None


class CyberShown(Fact, frozen=True):
    levels: dict[Side, int]


class CyberLowered(Fact, frozen=True):
    side: Side
    level: int


class ReplacementsReceived(Fact, frozen=True):
    side: Side
    steps: int
    air_points: int


class Restored(Fact, frozen=True):
    unit: str


class Rebuilt(Fact, frozen=True):
    unit: str
    hex: Hex
    steps: int


class Bought(Fact, frozen=True):
    side: Side
    item: Literal["cas", "sac", "cyber"]
    count: int


class Flew(Fact, frozen=True):
    """A ready aircraft is now used."""

    side: Side
    aircraft: Aircraft
    hex: Hex
    mission: Literal["interdiction", "interception", "support"]


class AirCombatBegan(Fact, frozen=True):
    hex: Hex
    #: Who bids and rolls first.
    first: Side
    aircraft: dict[Side, Aircraft]


class MarkerBid(Fact, frozen=True):
    side: Side


class BidPassed(Fact, frozen=True):
    side: Side


class Sortie(Struct, frozen=True, forbid_unknown_fields=True):
    side: Side
    aircraft: Aircraft
    die: int
    markers: int
    outcome: Literal["won", "aborted", "lost"]


class AirCombatFought(Fact, frozen=True):
    """Only an aircraft that won goes on with its mission."""

    hex: Hex
    sorties: tuple[Sortie, ...]


class InterdictionRolled(Fact, frozen=True):
    side: Side
    hex: Hex
    die: int
    modifiers: tuple[Modifier, ...]
    #: The least modified roll that succeeds.
    needed: int
    #: The units caught; none if it failed.
    units: tuple[str, ...]


class Moved(Fact, frozen=True):
    unit: str
    #: None for a reinforcement, which arrives in the first hex of the path.
    origin: Hex | None
    #: Empty if the E77 sent it back to where it started.
    path: tuple[Hex, ...]
    #: What each hex of the path cost, and the allowance, in half points.
    costs: tuple[int, ...]
    allowance: int
    #: Where a roll of 1 on the E77 ended the move (9.6).
    halted: Hex | None = None


class Landed(Fact, frozen=True):
    unit: str
    hex: Hex


class CityTaken(Fact, frozen=True):
    side: Side
    hex: Hex


class CentreWrecked(Fact, frozen=True):
    hex: Hex
    unit: str


class CountryViolated(Fact, frozen=True):
    """It counts towards U.S. intervention from now on (12.0)."""

    country: str


class ItalyAlarmed(Fact, frozen=True):
    """The Russian side has been in a western capital (12.2)."""

    hex: Hex


class SupplyWidened(Fact, frozen=True):
    """The western cities supply all Allies from now on (7.5)."""


class CutOff(Fact, frozen=True):
    units: tuple[str, ...]


class Resupplied(Fact, frozen=True):
    units: tuple[str, ...]


class AirDropped(Fact, frozen=True):
    """A ready CAS is lost; `permanent` lowers the side's limit too."""

    side: Side
    hex: Hex
    units: tuple[str, ...]
    permanent: bool = False


class Attacked(Fact, frozen=True):
    side: Side
    hex: Hex
    #: Each unit with the factor that it fights at.
    attackers: dict[str, int]
    defenders: dict[str, int]
    #: The choices that came with the order.
    bid: Bidding | None = None
    table: CombatTable | None = None
    advance: tuple[str, ...] | None = None


class MarkerSpent(Fact, frozen=True):
    """The price of the Cyberwar Combat Table."""

    side: Side
    source: Literal["track", "table"]


class CombatRolled(Fact, frozen=True):
    side: Side
    hex: Hex
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    attack: int
    defence: int
    #: The column before the shifts, and after them.
    odds: str
    shifts: tuple[Modifier, ...]
    column: str
    table: CombatTable
    die: int
    result: Result


class LossesOwed(Fact, frozen=True):
    """The side's next `count` eliminations pay this."""

    side: Side
    count: int


class RetreatOwed(Fact, frozen=True):
    units: tuple[str, ...]


class Held(Fact, frozen=True):
    """These units stay where they are, and are about to lose a step for it."""

    units: tuple[str, ...]
    rule: str


class Reduced(Fact, frozen=True):
    unit: str
    hex: Hex
    rule: str


class Eliminated(Fact, frozen=True):
    unit: str
    hex: Hex
    rule: str
    permanent: bool = False


class Retreated(Fact, frozen=True):
    unit: str
    origin: Hex
    hex: Hex


class Advanced(Fact, frozen=True):
    unit: str
    origin: Hex
    hex: Hex


class CombatEnded(Fact, frozen=True):
    pass


class InterventionRolled(Fact, frozen=True):
    die: int
    modifiers: tuple[Modifier, ...]
    #: The modified roll must be below this.
    turn: int
    success: bool


class Intervened(Fact, frozen=True):
    """The units are due on `turn`. The aircraft are ready now, and raise the Allied limits."""

    nation: str
    units: tuple[str, ...]
    turn: int
    cas: int = 0
    sac: int = 0


class VictoryRolled(Fact, frozen=True):
    dice: tuple[int, int]
    wrecked: int


Facts = (
    TurnBegan | PhaseBegan | Deployed | LoyaltyTested | CyberSealed | CyberShown | CyberLowered
    | ReplacementsReceived | Restored | Rebuilt | Bought | Flew | AirCombatBegan | MarkerBid
    | BidPassed | AirCombatFought | InterdictionRolled | Moved | Landed | CityTaken
    | CentreWrecked | CountryViolated | ItalyAlarmed | SupplyWidened | CutOff | Resupplied
    | AirDropped | Attacked | MarkerSpent | CombatRolled | LossesOwed | RetreatOwed | Held
    | Reduced | Eliminated | Retreated | Advanced | CombatEnded | InterventionRolled | Intervened
    | VictoryRolled
)  # fmt: skip
