"""9.0 Movement: which paths are open to one unit, and what they cost."""

from collections.abc import Sequence
from functools import lru_cache

from engine.grid.hexes import Hex
from engine.grid.paths import explore
from engine.table.components import points
from engine.table.core.types import Refusal
from engine.titles.visegrad.board import Board
from engine.titles.visegrad.occupation import hexes_that_hasten
from engine.titles.visegrad.phases import check_land
from engine.titles.visegrad.reinforcements import arrival
from engine.titles.visegrad.stacking import check_room, no_room
from engine.titles.visegrad.state import State
from engine.titles.visegrad.zones import enemy_hexes, zones_for_moving

Path = tuple[Hex, ...]


class Mover:
    """A unit about to move. A path leaves out its own hex, but has a reinforcement's first."""

    def __init__(self, state: State, unit: str) -> None:
        self.state, self.unit = state, unit
        self.counter = state.board.counters[unit]
        self.origin = state.units[unit].hex
        self.arrival = None if self.origin else arrival(state, unit)
        self.enemies = enemy_hexes(state, unit)
        self.zones = zones_for_moving(state, unit, self.enemies)
        halved = state.units[unit].out_of_supply  # 7.3
        #: In half points, as all costs are.
        self.allowance = 2 * (self.counter.movement // 2 if halved else self.counter.movement)
        self.interdicted = unit in state.interdicted

    def step_cost(self, start: Hex, end: Hex) -> int:
        return 2 if self.counter.flying else self.state.board.steps[start][end]

    def rolls_on_e77(self, start: Hex | None, end: Hex) -> bool:
        """9.6."""
        e77 = self.state.board.e77
        return start in e77 and end in e77 and not self.counter.flying

    def e77_rolls(self, path: Path) -> list[Hex]:
        """Where it may be held up. The last hex needs no roll."""
        pairs = zip((self.origin, *path), path[:-1], strict=False)
        return [hex for start, hex in pairs if self.rolls_on_e77(start, hex)]

    def costs(self, path: Sequence[Hex]) -> list[int]:
        """What each hex costs, if the whole path is legal."""
        board, unit = self.state.board, self.unit
        costs, here, steps = [], self.origin, 0
        for hex in path:
            check_land(self.state, hex, "9.2")
            if here is None:
                costs.append(self._arrive(path))
                steps += not (self.arrival and self.arrival.placed)
            else:
                if steps and here in self.zones:
                    raise Refusal("8.1", f"{unit} must stop in {here}, an enemy zone of control.")
                if hex not in board.steps[here]:
                    around = ", ".join(board.steps[here])
                    raise Refusal("9.2", f"From {here} a unit can go to {around}, not to {hex}.")
                if hex in self.enemies:
                    raise Refusal("9.2", f"The enemy holds {hex}: go round it, or attack it.")
                costs.append(self.step_cost(here, hex))
                steps += 1
            here = hex
        if steps > 1 and self.interdicted:
            raise Refusal("13.7", f"{unit} is interdicted and can move only one hex.")
        if steps > 1 and sum(costs) > self.allowance:  # 9.3: one hex is always within reach.
            cost, has = points(sum(costs)), points(self.allowance)
            raise Refusal("9.2", f"That path costs {cost} movement points, and {unit} has {has}.")
        check_room(self.state, [unit], path[-1])
        return costs

    def _arrive(self, path: Sequence[Hex]) -> int:
        assert self.arrival is not None
        rule, hexes = self.arrival.rule, self.arrival.hexes
        if path[0] not in hexes:
            raise Refusal(
                rule,
                f"{self.unit} arrives {self.arrival.where}, so its path must start with one of: "
                f"{', '.join(hexes)}.",
            )
        if self.arrival.stops and len(path) > 1:
            raise Refusal(rule, f"{self.unit} must stay in the hex where it arrives.")
        return hexes[path[0]]

    def routes(self, safe: bool) -> dict[Hex, Path]:
        """The cheapest path to each hex where the unit can stop. A `safe` one needs no E77 roll
        and does nothing to hasten an intervention."""
        state, arrival = self.state, self.arrival
        avoided = hexes_that_hasten(state, self.counter.side) if safe else set()
        paths = _cheapest_paths(
            state.board,
            starts=tuple((arrival.hexes if arrival else {self.origin or "": 0}).items()),
            settled=not arrival or arrival.placed,
            limit=0 if self.interdicted else self.allowance,
            barred=frozenset(state.board.land)
            if arrival and arrival.stops
            else self.enemies | avoided,
            zones=self.zones,
            flying=self.counter.flying,
            e77_closed=safe and not self.counter.flying,
        )
        return {
            hex: path[1:] if self.origin else path
            for hex, path in paths.items()
            if hex != self.origin
            if hex not in state.stacks or not no_room(state, [self.unit], hex)
        }

    def route_to(self, goal: Hex) -> Path:
        check_land(self.state, goal, "9.2")
        if goal == self.origin:
            raise Refusal("9.0", f"{self.unit} is in {goal} already; it need not move.")
        check_room(self.state, [self.unit], goal)
        if path := self.routes(safe=True).get(goal):
            return path
        if path := self.routes(safe=False).get(goal):
            hastens = hexes_that_hasten(self.state, self.counter.side).intersection(path)
            rule, risk = ("12.0", "hastens an intervention") if hastens else ("9.6", "risks a halt")
            raise Refusal(
                rule,
                f"No way to {goal} is safe, and the cheapest {risk}. "
                f"To go anyway, name the path: {' '.join(path)}.",
            )
        raise self._out_of_reach(goal)

    def _out_of_reach(self, goal: Hex) -> Refusal:
        """Blame what stands in the way of the cheapest path."""
        starts = self.arrival.hexes if self.arrival else {self.origin or "": 0}
        steps = self.state.board.steps
        reach = explore(
            starts, lambda a: ((b, self.step_cost(a, b)) for b in steps[a] if b not in self.enemies)
        )
        if self.arrival and (self.arrival.stops or not starts):
            path = [goal]
        elif goal in reach.cost:
            path = reach.path(goal)[1 if self.origin else 0 :]
        else:
            return Refusal("9.2", f"No path free of enemy units leads {self.unit} to {goal}.")
        try:
            self.costs(path)
        except Refusal as why:
            way = f" The cheapest way is {' '.join(path)}." if len(path) > 1 else ""
            return Refusal(why.rule, f"{self.unit} cannot reach {goal}.{way} {why.message}")
        raise AssertionError(f"{path} is legal but was not found")


@lru_cache(maxsize=64)
def _cheapest_paths(
    board: Board,
    *,
    starts: tuple[tuple[Hex, int], ...],
    settled: bool,
    limit: int,
    barred: frozenset[Hex],
    zones: frozenset[Hex],
    flying: bool,
    e77_closed: bool,
) -> dict[Hex, Path]:
    """Each from its start. A `settled` unit begins on the map, and so may leave a zone. Friends
    are no obstacle, so the answer holds for a whole stack, and for a whole phase."""
    first = dict(starts)
    stops = zones.difference(first) if settled else zones

    def exits(here: Hex) -> list[tuple[Hex, int]]:
        steps = () if here in stops else board.steps[here].items()
        return [(hex, 2 if flying else cost) for hex, cost in steps if hex not in barred]

    def onward(here: Hex) -> list[tuple[Hex, int]]:
        if e77_closed and here in board.e77:
            return [step for step in exits(here) if step[0] not in board.e77]
        return exits(here)

    reach = explore(first, onward, limit)
    best = {hex: (cost, reach.path(hex)) for hex, cost in reach.cost.items()}
    # A last step needs no E77 roll, and a first one is allowed at any cost (9.3).
    for here in reach.cost.keys() & (board.e77 | first.keys()):
        for hex, price in exits(here):
            option = reach.cost[here] + price, [*reach.path(here), hex]
            if option[0] <= limit or (settled and here in first):
                best[hex] = min(option, best.get(hex, option))
    for hex, cost in starts:
        best.setdefault(hex, (cost, [hex]))
    return {hex: tuple(best[hex][1]) for hex in sorted(best)}
