"""A position of Into a Bear Trap, as one reader knows it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.types import Position, Side
from engine.table.title.definition import Options
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.facts import Award, Stage
from engine.titles.beartrap.sheets import Counter
from engine.titles.beartrap.terms import (
    CHECHENS,
    RUSSIA,
    Battalion,
    ChitName,
    Facing,
    Level,
    Obstacle,
    Status,
)

Place = Literal[
    "waiting", "arriving", "on-map", "aboard", "battery", "eliminated", "exited", "withdrawn"
]


class Piece(Struct):
    side: Side = CHECHENS
    #: None while the reader does not know what it is.
    counter: str | None = None
    #: Whether both sides know what and where it is.
    shown: bool = True
    #: A hidden Russian passenger is `waiting` to all but its owner.
    place: Place = "waiting"
    hex: Hex | None = None
    level: Level = "ground"
    facing: Facing | None = None
    #: The hexside that a vehicle came in by, or would back out by.
    rear: Facing | None = None
    status: Status = "normal"
    carrier: str | None = None
    #: Those aboard whom the reader knows of, and how many of all aboard the enemy cannot name.
    passengers: list[str] = []
    unseen: int = 0
    #: The turn from which a Russian may enter, and whether as a replacement, from the west.
    due: int = 0
    replacement: bool = False
    activated: bool = False
    #: Whether it has moved, fired or assaulted this turn.
    exerted: bool = False
    travelled: bool = False
    fired: bool = False
    fired_on: bool = False

    @property
    def able(self) -> bool:
        return self.status not in ("disrupted", "inactive")


class Action(Struct):
    """A unit's action that may yet go on."""

    unit: str
    spent: int = 0
    #: Whether its last step was a move.
    just_moved: bool = False
    #: Whether a sniper has stopped it, so that it moves no further.
    halted: bool = False
    fired_at: Hex | None = None


class Chit(Struct):
    """The activation in progress."""

    name: ChitName
    side: Side
    #: How many units may act; None for any number.
    points: int | None = None
    #: Whether its arrivals have been rolled.
    reinforced: bool = False
    acted: list[str] = []
    snipers: list[str] = []
    rallied: list[str] = []
    #: How many units have come on at each hex.
    entered: dict[Hex, int] = {}
    #: The convoy's earlier vehicles, which may yet drive on to make room.
    column: list[Action] = []


class State(Position, kw_only=True):
    board: Board
    scenario: str
    options: Options
    turn: int = 0
    night: bool = False
    stage: Stage | None = None
    pieces: dict[str, Piece]
    #: The pieces on both levels of a hex, less passengers, in the order they came.
    stacks: dict[Hex, list[str]] = {}
    obstacles: dict[Hex, Obstacle] = {}
    rubble: list[Hex] = []
    #: The impact hexes of this turn's interdiction fire.
    shelled: list[Hex] = []
    interdiction_barred: bool = False

    cup: list[ChitName] = []
    drawn: list[ChitName] = []
    chit: Chit | None = None
    action: Action | None = None
    ranking: list[Battalion] = []
    #: Whether the convoy rules of 10.1.2 bind the Russians.
    convoy: bool = False

    #: How many Chechen pieces have been numbered.
    numbered: int = 0
    #: The pieces placed since the last roll for arrivals, and the swaps that it has left.
    arrived: list[str] = []
    swaps: int = 0
    blocks_left: int = 0
    blocks_lost: int = 0
    #: Chechen counters that the night has put back into the pool.
    replacements: list[str] = []

    desperate: Side | None = None
    lost_chit: ChitName | None = None
    snafus: list[Side] = []
    returns_left: int = 0
    returns_spent: bool = False

    control: dict[Hex, Side]
    #: Whether the Russian has ever held a landmark hex.
    foothold: bool = False
    palace_by_81st: bool = False
    banked: list[Award] = []
    #: The score at the last End Phase.
    score: list[Award] = []

    @property
    def historical(self) -> bool:
        return self.scenario == "historical"

    @property
    def the_chit(self) -> Chit:
        assert self.chit is not None
        return self.chit

    @property
    def open_actions(self) -> list[Action]:
        """Oldest first."""
        column = self.chit.column if self.chit else []
        return [*column, self.action] if self.action else column

    def counter(self, unit: str) -> Counter:
        """Only for a piece that the reader knows."""
        return self.board.counters[self.pieces[unit].counter or ""]

    def where(self, unit: str) -> Hex | None:
        """A passenger is where its carrier is."""
        piece = self.pieces[unit]
        return self.pieces[piece.carrier].hex if piece.carrier else piece.hex

    def hex_of(self, unit: str) -> Hex:
        hex = self.where(unit)
        assert hex is not None
        return hex

    def at(self, hex: Hex, level: Level | None = None, side: Side | None = None) -> list[str]:
        found = []
        for unit in self.stacks.get(hex, ()):
            piece = self.pieces[unit]
            if (level is None or level == piece.level) and (side is None or side == piece.side):
                found.append(unit)
        return found

    def with_passengers(self, units: list[str]) -> list[str]:
        found = []
        for unit in units:
            found += [unit, *self.pieces[unit].passengers]
        return found

    def on_map(self, side: Side) -> Iterator[tuple[str, Hex]]:
        """Passengers are not among them."""
        return ((id, p.hex) for id, p in self.pieces.items() if p.hex and p.side == side)

    def in_play(self, side: Side) -> Iterator[tuple[str, Hex]]:
        """Those on the map, and those aboard them."""
        for unit, hex in self.on_map(side):
            yield unit, hex
            for passenger in self.pieces[unit].passengers:
                yield passenger, hex

    def those(self, place: str, side: Side) -> list[str]:
        return [id for id, p in self.pieces.items() if p.place == place and p.side == side]

    def has_upper_level(self, hex: Hex) -> bool:
        return hex in self.board.city and hex not in self.rubble


def opening(board: Board, scenario: str, options: Options) -> State:
    historical = scenario == "historical"
    return State(
        board=board,
        scenario=scenario,
        options=options,
        pieces={
            id: Piece(RUSSIA, id, place="withdrawn" if each.off_map else "waiting", due=each.turn)
            for id, each in board.counters.items()
            if each.side == RUSSIA
        },
        convoy=historical,
        blocks_left=4 if historical else 5,  # 8.4
        control=dict.fromkeys(board.landmarks, CHECHENS),  # 11.2
    )
