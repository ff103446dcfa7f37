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
    """The unit is set up in this hex."""

    unit: str
    hex: Hex


class LoyaltyTested(Fact, frozen=True):
    """The die that says whether a unit defects."""

    unit: str
    die: int
    defected: bool


class CyberSealed(Fact, frozen=True):
    """Secret. The Cyberwar Level that a side has chosen."""

    side: Side
    level: int
    alone: int | None = None


class CyberShown(Fact, frozen=True):
    """Both sides' Cyberwar Levels are open."""

    levels: dict[Side, int]


class CyberLowered(Fact, frozen=True):
    """The side's Cyberwar Level falls to this."""

    side: Side
    level: int


class ReplacementsReceived(Fact, frozen=True):
    """What the side has to spend in this phase."""

    side: Side
    steps: int
    air_points: int


class Restored(Fact, frozen=True):
    """A reduced unit is at full strength again."""

    unit: str


class Rebuilt(Fact, frozen=True):
    """An eliminated unit comes back in this hex, with so many steps."""

    unit: str
    hex: Hex
    steps: int


class Bought(Fact, frozen=True):
    """Aircraft or cyberwar markers, bought as replacements."""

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
    """Each side has an aircraft over the hex, and may bid markers."""

    hex: Hex
    #: Who bids and rolls first.
    first: Side
    aircraft: dict[Side, Aircraft]


class MarkerBid(Fact, frozen=True):
    """The side adds a cyberwar marker to the air combat."""

    side: Side


class BidPassed(Fact, frozen=True):
    """The side adds no marker."""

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
    """The die of a mission that got through."""

    side: Side
    hex: Hex
    die: int
    modifiers: tuple[Modifier, ...]
    #: The least modified roll that succeeds.
    needed: int
    #: The units caught; none if it failed.
    units: tuple[str, ...]


class Moved(Fact, frozen=True):
    """A unit moves, or a reinforcement enters."""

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
    """The unit comes down from the air in this hex."""

    unit: str
    hex: Hex


class CityTaken(Fact, frozen=True):
    """The side controls this city."""

    side: Side
    hex: Hex


class CentreWrecked(Fact, frozen=True):
    """The unit wrecks the centre in this hex."""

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
    """These units are out of supply."""

    units: tuple[str, ...]


class Resupplied(Fact, frozen=True):
    """These units are back in supply."""

    units: tuple[str, ...]


class AirDropped(Fact, frozen=True):
    """A ready CAS is lost; `permanent` lowers the side's limit too."""

    side: Side
    hex: Hex
    units: tuple[str, ...]
    permanent: bool = False


class Attacked(Fact, frozen=True):
    """An attack is declared. Its die comes with `combat-rolled`."""

    side: Side
    hex: Hex
    #: Each unit with the factor that it fights at.
    attackers: dict[str, int]
    defenders: dict[str, int]
    #: The choices that came with the order, under version 1 of the rules. See `AttackPlanned`.
    bid: Bidding | None = None
    table: CombatTable | None = None
    advance: tuple[str, ...] | None = None


class AttackPlanned(Fact, frozen=True):
    """The choices that came with the order, for the attacker's eyes alone."""

    side: Side
    bid: Bidding | None = None
    table: CombatTable | None = None
    advance: tuple[str, ...] | None = None


class MarkerSpent(Fact, frozen=True):
    """The price of the Cyberwar Combat Table."""

    side: Side
    source: Literal["track", "table"]


class CombatRolled(Fact, frozen=True):
    """An attack's odds, die and result."""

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
    """The side's next `count` eliminations pay this. It may lose more."""

    side: Side
    count: int


class RetreatOwed(Fact, frozen=True):
    """These units have yet to retreat."""

    units: tuple[str, ...]


class Held(Fact, frozen=True):
    """These units stay where they are, and are about to lose a step for it."""

    units: tuple[str, ...]
    rule: str


class Reduced(Fact, frozen=True):
    """The unit loses a step."""

    unit: str
    hex: Hex
    rule: str


class Eliminated(Fact, frozen=True):
    """The unit leaves the map; if `permanent`, it cannot be rebuilt."""

    unit: str
    hex: Hex
    rule: str
    permanent: bool = False


class Retreated(Fact, frozen=True):
    """The unit falls back from `origin` to `hex`."""

    unit: str
    origin: Hex
    hex: Hex


class Advanced(Fact, frozen=True):
    """After a combat, the unit goes from `origin` to `hex`."""

    unit: str
    origin: Hex
    hex: Hex


class CombatEnded(Fact, frozen=True):
    """The attack is over, with its losses, retreats and advances."""


class InterventionRolled(Fact, frozen=True):
    """The die for U.S. intervention."""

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
    """The dice for victory, and how many centres are wrecked."""

    dice: tuple[int, int]
    wrecked: int
    #: To the total of the dice.
    modifiers: tuple[Modifier, ...] = ()


Facts = (
    TurnBegan | PhaseBegan | Deployed | LoyaltyTested | CyberSealed | CyberShown | CyberLowered
    | ReplacementsReceived | Restored | Rebuilt | Bought | Flew | AirCombatBegan | MarkerBid
    | BidPassed | AirCombatFought | InterdictionRolled | Moved | Landed | CityTaken
    | CentreWrecked | CountryViolated | ItalyAlarmed | SupplyWidened | CutOff | Resupplied
    | AirDropped | Attacked | MarkerSpent | CombatRolled | LossesOwed | RetreatOwed | Held
    | Reduced | Eliminated | Retreated | Advanced | CombatEnded | InterventionRolled | Intervened
    | VictoryRolled | AttackPlanned
)  # fmt: skip
