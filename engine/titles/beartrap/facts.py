"""What can happen in Into a Bear Trap. Stored games hold these, so none may change its meaning.

A Russian piece goes by its counter's id. A Chechen one is C-1, C-2 and so on in order of arrival,
and other facts say which counter it is. Movement points and victory points are counted in halves.
"""

from typing import Literal

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.types import Fact, Modifier, Side
from engine.titles.beartrap.terms import Battalion, ChitName, Facing, Level, Obstacle, Status

#: What the sequence of play has just begun.
Stage = Literal["set-up", "plan", "replacements", "event", "initiative", "activations"]
Event = Literal["chechen-desperation", "russian-desperation", "snafu", "returns", "none"]


class StageBegan(Fact, frozen=True):
    """The sequence of play goes on to this stage."""

    stage: Stage


class TurnBegan(Fact, frozen=True):
    """A new turn, by day or by night."""

    turn: int
    night: bool = False


class BuratinosChosen(Fact, frozen=True):
    """The off-map units that are in the game."""

    taken: bool
    batteries: tuple[str, ...]


class Planned(Fact, frozen=True):
    """Secret. The chits in their order, and by carrier who is aboard."""

    chits: tuple[Battalion, ...]
    loads: dict[str, tuple[str, ...]]


class EventRolled(Fact, frozen=True):
    """The turn's random event."""

    dice: tuple[int, int]
    event: Event
    #: Why it comes to nothing, if it does.
    void: Literal["ahead", "repeated", "nobody", "no-landmark"] | None = None


class DesperationGranted(Fact, frozen=True):
    """The random event allows this side desperate actions."""

    side: Side


class ChitLost(Fact, frozen=True):
    """A snafu: the chit stays out of this turn's cup, and the side is spared from now on."""

    side: Side
    chit: ChitName


class ReturnsOffered(Fact, frozen=True):
    """So many eliminated Chechen pieces may come back."""

    count: int


class InitiativeWon(Fact, frozen=True):
    """The side that chooses the turn's first chit."""

    side: Side
    #: The deciding pair, the Russian's first.
    dice: tuple[int, int]


class CupFilled(Fact, frozen=True):
    """This is now all that is in the cup."""

    chits: tuple[ChitName, ...]


class ChitDrawn(Fact, frozen=True):
    """`taken` is what leaves the cup for it, if anything does."""

    side: Side
    chit: ChitName
    taken: ChitName | None = None
    chosen: bool = False


class ActivationsRolled(Fact, frozen=True):
    """How many units may act on this chit."""

    count: int


class Rallied(Fact, frozen=True):
    """Secret. The units that may take a desperate action."""

    units: tuple[str, ...]


class ChitEnded(Fact, frozen=True):
    """The chit's activation is over."""


class ArrivalsRolled(Fact, frozen=True):
    """These new pieces are drawn, and `swaps` of them may become road blocks."""

    dice: tuple[int, ...]
    units: tuple[str, ...]
    swaps: int


class Drawn(Fact, frozen=True):
    """Secret. Which counter a new piece is."""

    unit: str
    counter: str


class Faced(Fact, frozen=True):
    """The facing of a piece that is placed or goes in to assault; secret while the piece is."""

    unit: str
    facing: Facing | None
    #: For a vehicle, the hexside behind it.
    rear: Facing | None = None


class Placed(Fact, frozen=True):
    """The piece is put in this hex, or aboard a carrier there."""

    unit: str
    hex: Hex
    level: Level = "ground"
    aboard: str | None = None


class BlockBuilt(Fact, frozen=True):
    """The drawn piece goes back to the pool."""

    unit: str
    hex: Hex


class SentBack(Fact, frozen=True):
    """Drawn pieces with nowhere to go return to the pool."""

    units: tuple[str, ...]


class Withdrew(Fact, frozen=True):
    """The piece is withdrawn from the map."""

    unit: str


class Returned(Fact, frozen=True):
    """An eliminated piece is about to be placed again, by the random event."""

    unit: str


class Replaced(Fact, frozen=True):
    """Russians wait to be placed or to enter; Chechens rejoin the pool, and blocks the reserve."""

    side: Side
    die: int
    buildings: int
    units: tuple[str, ...]
    blocks: int = 0


class Shown(Fact, frozen=True):
    """A Chechen piece is known to both sides from now on."""

    unit: str
    counter: str
    facing: Facing | None = None
    rear: Facing | None = None


class Laden(Fact, frozen=True):
    """A carrier comes on with so many aboard."""

    carrier: str
    count: int


class PassengersShown(Fact, frozen=True):
    """Both sides know that these units are aboard."""

    carrier: str
    units: tuple[str, ...]


class Activated(Fact, frozen=True):
    """The units use their action. If it is `open`, the one unit may go on to do more with it."""

    units: tuple[str, ...]
    open: bool = False


class Moved(Fact, frozen=True):
    """A unit moves, changes level, or enters the map."""

    unit: str
    #: None for a unit that enters the map.
    origin: Hex | None
    path: tuple[Hex, ...]
    #: What each hex cost; `spent` adds any change of level.
    costs: tuple[int, ...]
    spent: int
    level: Level = "ground"
    facing: Facing | None = None
    rear: Facing | None = None
    #: Whether it took the unit's whole action.
    whole: bool = False
    reversed: bool = False
    halted: Literal["sniper", "interdiction"] | None = None


class WayBarred(Fact, frozen=True):
    """A moving unit finds that more than snipers hold this hex, and stops short of them."""

    unit: str
    hex: Hex


class Turned(Fact, frozen=True):
    """The unit faces another way."""

    unit: str
    facing: Facing


class Loaded(Fact, frozen=True):
    """The units go aboard the carrier."""

    carrier: str
    units: tuple[str, ...]
    #: What it cost the carrier.
    spent: int


class Unloaded(Fact, frozen=True):
    """The units stand in `hex`, and their turn is over."""

    carrier: str
    units: tuple[str, ...]
    hex: Hex
    facing: Facing
    spent: int


class Exited(Fact, frozen=True):
    """The units leave the map from this hex."""

    units: tuple[str, ...]
    hex: Hex


class Fired(Fact, frozen=True):
    """One d10 against one piece: direct fire, or a share of a bombardment."""

    unit: str
    target: str
    #: The firer's hex, if it is on the map, and the target's.
    origin: Hex | None
    hex: Hex
    range: int | None
    cf: int
    modifiers: tuple[Modifier, ...]
    die: int
    hit: bool
    #: The d6 after a hit, with its own modifiers, and the target's fate or new status.
    effect_die: int | None = None
    effect_modifiers: tuple[Modifier, ...] = ()
    result: Status | Literal["eliminated"] | None = None
    indirect: bool = False
    #: Whether a move may follow.
    moving: bool = False


class StatusChanged(Fact, frozen=True):
    """The unit's new status, and the rule that gives it."""

    unit: str
    status: Status
    rule: str


class Eliminated(Fact, frozen=True):
    """The piece is lost in this hex."""

    unit: str
    hex: Hex
    rule: str


class SniperSupported(Fact, frozen=True):
    """The sniper spends its action on support."""

    unit: str


class Spotted(Fact, frozen=True):
    """The leader is flipped, if he was not."""

    unit: str
    hex: Hex


class Bombarded(Fact, frozen=True):
    """Indirect fire at a hex, with the die for scatter if it could stray."""

    unit: str
    hex: Hex
    spotter: str | None = None
    scatter_die: int | None = None
    scattered: bool = False


class BuratinoRolled(Fact, frozen=True):
    """For the impact hex, or for one beside it."""

    unit: str
    hex: Hex
    impact: bool
    cf: int
    modifiers: tuple[Modifier, ...]
    die: int
    hit: bool


class InterdictionLaid(Fact, frozen=True):
    """A battery's try to put a hex under interdiction fire."""

    unit: str
    hex: Hex
    modifiers: tuple[Modifier, ...]
    die: int
    #: `exhausted` bars all further missions.
    result: Literal["laid", "failed", "exhausted"]


class ShellingRolled(Fact, frozen=True):
    """A unit enters a hex under interdiction fire."""

    unit: str
    hex: Hex
    die: int
    hit: bool


class ClearingRolled(Fact, frozen=True):
    """A shot at a road block or a wreck."""

    unit: str
    hex: Hex
    die: int
    hit: bool


class Assaulted(Fact, frozen=True):
    """The attackers are in the location. With no strength to oppose them there is no die."""

    side: Side
    hex: Hex
    level: Level
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    cf: int
    modifiers: tuple[Modifier, ...]
    die: int | None
    won: bool


class ObstacleRemoved(Fact, frozen=True):
    """The road block or wreck is gone."""

    hex: Hex
    obstacle: Obstacle


class WreckLeft(Fact, frozen=True):
    """A destroyed vehicle leaves a wreck here."""

    hex: Hex


class Rubbled(Fact, frozen=True):
    """Anyone upstairs is now on the ground."""

    hex: Hex
    side: Side


class PressRolled(Fact, frozen=True):
    """The die for whether the press reports rubble near a hotel."""

    hex: Hex
    distance: int
    modifiers: tuple[Modifier, ...]
    die: int
    reported: bool


class RussiansFreed(Fact, frozen=True):
    """The first turn's restrictions are over."""


class ControlChanged(Fact, frozen=True):
    """The side controls this landmark hex."""

    hex: Hex
    side: Side


class PalaceEntered(Fact, frozen=True):
    """Whether the latest Russian force in the Palace has a unit of the 81st."""

    by_81st: bool


class Award(Struct, frozen=True, forbid_unknown_fields=True):
    side: Side
    halves: int
    reason: str
    rule: str


class Banked(Fact, frozen=True):
    """Victory points that nothing can take away."""

    award: Award


class Scored(Fact, frozen=True):
    """The whole score as it stands, line by line."""

    awards: tuple[Award, ...]
    final: bool = False


class TurnEnded(Fact, frozen=True):
    """These units recover to that status. Every unit is fresh, and no shelling goes on."""

    recovered: dict[str, Status]


Facts = (
    StageBegan | TurnBegan | BuratinosChosen | Planned | EventRolled | DesperationGranted
    | ChitLost | ReturnsOffered | InitiativeWon | CupFilled | ChitDrawn | ActivationsRolled
    | Rallied | ChitEnded | ArrivalsRolled | Drawn | Faced | Placed | BlockBuilt | SentBack
    | Withdrew | Returned | Replaced | Shown | Laden | PassengersShown | Activated | Moved | Turned
    | Loaded | Unloaded | Exited | Fired | StatusChanged | Eliminated | SniperSupported | Spotted
    | Bombarded | BuratinoRolled | InterdictionLaid | ShellingRolled | ClearingRolled | Assaulted
    | ObstacleRemoved | WreckLeft | Rubbled | PressRolled | RussiansFreed | ControlChanged
    | PalaceEntered | Banked | Scored | TurnEnded | WayBarred
)  # fmt: skip
