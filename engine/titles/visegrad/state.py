"""A position of Visegrad."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.types import Position, Side
from engine.table.title.definition import Options
from engine.titles.visegrad.board import Board
from engine.titles.visegrad.commands import Aircraft
from engine.titles.visegrad.facts import Attacked, AttackPlanned, CyberSealed, Phase
from engine.titles.visegrad.nations import ALLIES, RUSSIA, RUSSIAN_SPHERE
from engine.titles.visegrad.sheets import Result

CYBER_MARKERS = 7  # 3.2
CAS_LIMITS = {RUSSIA: 10, ALLIES: 6}  # 3.1

UnitStatus = Literal["waiting", "on-map", "eliminated", "gone"]


class Unit(Struct):
    #: `gone` can never be rebuilt.
    status: UnitStatus = "waiting"
    hex: Hex | None = None
    reduced: bool = False
    out_of_supply: bool = False
    #: The turn of its arrival: 0 for the set-up, None until its nation intervenes.
    due: int | None = None
    defected: bool = False


class Air(Struct):
    limit: int = 0
    ready: int = 0
    used: int = 0


class Forces(Struct):
    """What a side has off the map."""

    air: dict[Aircraft, Air]
    level: int = 0
    track: int = CYBER_MARKERS
    sealed: CyberSealed | None = None
    steps: int = 0
    air_points: int = 0

    @property
    def spent(self) -> int:
        return CYBER_MARKERS - self.level - self.track

    @property
    def ready(self) -> list[Aircraft]:
        return [aircraft for aircraft, air in self.air.items() if air.ready]


class Mission(Struct):
    hex: Hex
    side: Side
    aircraft: Aircraft
    interceptor: Aircraft | None = None


class AirCombat(Struct):
    hex: Hex
    first: Side
    aircraft: dict[Side, Aircraft]
    bids: dict[Side, int]
    passed: list[Side] = []
    last_bidder: Side | None = None


class Battle(Struct):
    order: Attacked
    air: dict[Side, Aircraft] = {}
    result: Result | None = None
    losses: dict[Side, int] = {}
    retreating: list[str] = []
    held: bool = False
    plan: AttackPlanned | None = None

    def plan_of(self, side: Side) -> AttackPlanned:
        return self.plan if self.plan and self.plan.side == side else AttackPlanned(side)


class State(Position, kw_only=True):
    board: Board
    scenario: str
    options: Options
    turn: int = 0
    phase: Phase | None = None
    #: Whose player turn it is.
    side: Side | None = None
    #: Whether anything has been ordered in this phase.
    acted: bool = False
    units: dict[str, Unit]
    stacks: dict[Hex, list[str]] = {}
    forces: dict[Side, Forces]
    control: dict[Hex, Side]
    wrecked: list[Hex] = []
    violated: list[str] = []
    italy_alarmed: bool = False
    wider_supply: bool = False
    intervened: list[str] = []
    missions: list[Mission] = []
    air_combat: AirCombat | None = None
    battle: Battle | None = None
    # The units that something has happened to in this player turn.
    interdicted: list[str] = []
    moved: list[str] = []
    arrived: list[str] = []
    fought: list[str] = []

    def on_map(self, side: Side) -> Iterator[tuple[str, Hex]]:
        sides = self.board.sides
        return ((id, unit.hex) for id, unit in self.units.items() if unit.hex and sides[id] == side)

    def waiting(self, side: Side) -> list[str]:
        """The units that are due and not yet on the map."""
        return [
            id
            for id, unit in self.units.items()
            if unit.status == "waiting" and unit.due is not None and unit.due <= self.turn
            if self.board.sides[id] == side
        ]

    def holder(self, hex: Hex) -> Side | None:
        stack = self.stacks.get(hex)
        return self.board.sides[stack[0]] if stack else None

    def hex_of(self, unit: str) -> Hex:
        hex = self.units[unit].hex
        assert hex is not None
        return hex

    def factor(self, unit: str) -> int:
        """2.5, 2.7, 7.3."""
        counter, now = self.board.counters[unit], self.units[unit]
        printed = counter.reduced if now.reduced else counter.full
        return printed // 2 if now.out_of_supply else printed

    @property
    def the_battle(self) -> Battle:
        assert self.battle is not None
        return self.battle

    @property
    def the_air_combat(self) -> AirCombat:
        assert self.air_combat is not None
        return self.air_combat


def opening(board: Board, scenario: str, options: Options) -> State:
    return State(
        board=board,
        scenario=scenario,
        options=options,
        units={
            id: Unit(
                reduced=counter.starts_reduced,
                due=None if counter.entry == "intervention" else counter.turn,
            )
            for id, counter in board.counters.items()
        },
        forces={
            side: Forces({"cas": Air(limit), "sac": Air()}) for side, limit in CAS_LIMITS.items()
        },
        control={
            hex: RUSSIA if city.country in RUSSIAN_SPHERE else ALLIES
            for hex, city in board.cities.items()
        },
    )


def tidy(state: State) -> None:
    state.stacks = {}
    for id, unit in state.units.items():
        if unit.hex is None:
            unit.out_of_supply = False
        else:
            unit.status = "on-map"
            state.stacks.setdefault(state.board.land[unit.hex].hex, []).append(id)
