"""5.0 Movement: which moves are open to one unit, and what they cost."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.grid.hexes import Hex, opposite
from engine.grid.paths import explore
from engine.table.components import points
from engine.table.core.types import Refusal
from engine.titles.beartrap import entry, facing
from engine.titles.beartrap.acting import points_left
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.sight import seen_from
from engine.titles.beartrap.stacking import check_hex, check_level, no_room
from engine.titles.beartrap.state import Action, State
from engine.titles.beartrap.terms import RUSSIA, Level, enemy
from engine.titles.beartrap.terrain import ALL_POINTS, barred, step_cost, terrain_cost, unseen_foes

Path = tuple[Hex, ...]
#: A hex, and the direction in which a vehicle drove into it.
Node = tuple[Hex, int]
_AS_IT_STANDS = 6
STAIRS = 2


class Route(NamedTuple):
    cost: int
    path: Path


def shelled_hexes(state: State) -> set[Hex]:
    """6.5.3."""
    return {hex for impact in state.shelled for hex in state.board.grid.within(impact, 1)}


def sniped_hexes(state: State, unit: str, known_only: bool = True) -> set[Hex]:
    """8.8: where a sniper slows this unit down."""
    if state.pieces[unit].side != RUSSIA or not state.counter(unit).troops:
        return set()
    snipers, sniped = state.board.snipers, set[Hex]()
    for other, piece in state.pieces.items():
        if piece.counter in snipers and (piece.shown or not known_only):
            if hex := state.where(other):
                sniped.update(seen_from(state, other, hex))
    return sniped


@lru_cache(maxsize=64)
def _steps_on_bare_ground(board: Board, unit_type: str) -> dict[Node, list[tuple[Node, int]]]:
    """Filled as they are found: the steps from hexes with nothing but terrain around them."""
    return {}


class Mover:
    """A unit about to move, knowing only what its side knows. Costs are in half points."""

    def __init__(self, state: State, action: Action) -> None:
        self.state, self.unit, self.board = state, action.unit, state.board
        self.piece, self.counter = state.pieces[self.unit], state.counter(self.unit)
        self.vehicle, self.origin = self.counter.vehicle, self.piece.hex
        self.left = points_left(state, action)
        self.in_convoy = state.convoy and self.piece.side == RUSSIA
        #: 5.1: foot that has done nothing else can always take one step.
        self.minimum = not (self.vehicle or action.spent or action.fired_at or self.in_convoy)
        self.shelled, self.sniped = shelled_hexes(state), sniped_hexes(state, self.unit)
        self.descent = STAIRS if self.piece.level == "upper" else 0

    def step(self, start: Hex | None, end: Hex) -> int | Refusal:
        cost = step_cost(self.state, self.unit, start, end)
        if isinstance(cost, Refusal):
            return cost
        if self.in_convoy:
            if objection := entry.convoy_objection(self.state, self.unit, start, end):
                return objection
            cost += 0 if start else self.state.the_chit.entered.get(end, 0)
        return cost + 2 * (end in self.shelled) + 2 * (end in self.sniped)

    def heading(self, start: Hex | None, end: Hex) -> int:
        """The direction of a step; from off the map, one that points down the road if any does."""
        if start is not None:
            return self.board.grid.direction(start, end)
        ring = self.board.grid.ring[end]
        inward = [opposite(way) for way, beside in enumerate(ring) if beside is None]
        roads = self.board.road_exits(end)
        return max(inward, key=lambda way: (way in roads, ring[way] is not None))

    def _ways(self, node: Node) -> Sequence[int]:
        hex, heading = node
        if not self.vehicle:
            return range(6)
        if heading != _AS_IT_STANDS:
            return facing.ways_ahead(self.board, hex, heading, opposite(heading))
        front, rear = (
            facing.direction(self.board, f) for f in (self.piece.facing, self.piece.rear)
        )
        return facing.ways_ahead(self.board, hex, front, rear)

    def cannot_stop(self, hex: Hex, level: Level) -> Refusal | None:
        if hex not in self.state.stacks:
            return None
        state, unit = self.state, self.unit
        return barred(state, unit, hex, level) or no_room(state, [unit], hex, level)

    def stairs(self, path: Sequence[Hex], level: Level) -> int:
        """3.2: hexes are left and entered on the ground."""
        return self.descent + STAIRS * (level == "upper") if path else STAIRS

    def costs(self, path: Sequence[Hex], level: Level) -> list[int]:
        """What each hex costs, if the whole move is legal."""
        unit, costs = self.unit, []
        node = (self.origin, _AS_IT_STANDS) if self.origin else None
        if self.origin and self.descent and (no := barred(self.state, unit, self.origin, "ground")):
            raise no
        for hex in path:
            heading = self._checked_heading(node, hex)
            if isinstance(cost := self.step(node and node[0], hex), Refusal):
                raise cost
            costs.append(cost)
            node = hex, heading
        assert node is not None
        check_level(self.state, unit, node[0], level)
        stairs = self.stairs(path, level)
        total = sum(costs) + stairs
        if total > self.left and not (self.minimum and len(path) + stairs // STAIRS == 1):
            if total >= ALL_POINTS:
                raise Refusal("8.4", "Entering a road block or wreck is a whole move of one hex.")
            cost_text = f"That costs {points(total)} movement points"
            raise Refusal("5.1", f"{cost_text}, and {unit} has {points(self.left)}.")
        if refusal := self.cannot_stop(node[0], level):
            raise refusal
        return costs

    def _checked_heading(self, node: Node | None, hex: Hex) -> int:
        if node is None:
            check_hex(self.state, hex)
            if hex not in (hexes := entry.entry_hexes(self.state, self.unit)):
                rule = entry.entry_rule(self.state, self.unit)
                raise Refusal(rule, f"The path of {self.unit} starts at one of {', '.join(hexes)}.")
            return self.heading(None, hex)
        ring = self.board.grid.ring[node[0]]
        if hex not in ring:
            check_hex(self.state, hex)
            raise Refusal("5.1", f"{hex} does not touch {node[0]}; a path goes hex by hex.")
        way = ring.index(hex)
        if self.vehicle and way not in self._ways(node):
            if isinstance(closed := terrain_cost(self.state, self.unit, node[0], hex), Refusal):
                raise closed  # No way of facing would help.
            ahead = ", ".join(filter(None, (ring[w] for w in self._ways(node)))) or "nowhere"
            raise Refusal("3.4.2", f"From {node[0]} the vehicle can reverse, or go on to {ahead}.")
        return way

    def reach(
        self, limit: float, avoid: set[Hex] | None = None, entries: Sequence[Hex] = ()
    ) -> dict[Hex, Route]:
        """The cheapest way into each hex, whether or not the unit could stop there."""
        state, avoid = self.state, avoid or set()
        foes = (hex for _, hex in state.on_map(enemy(self.piece.side)))
        marked = avoid.union(foes, state.obstacles, state.rubble, self.shelled, self.sniped)
        known = {} if self.in_convoy else _steps_on_bare_ground(self.board, self.counter.type)

        def open_steps(node: Node) -> Iterator[tuple[Node, int]]:
            ring = self.board.grid.ring[node[0]]
            for way in self._ways(node):
                if (hex := ring[way]) and hex not in avoid:
                    cost = self.step(node[0], hex)
                    if not isinstance(cost, Refusal):
                        yield (
                            (hex, way if self.vehicle and not self.board.is_clear(hex) else 0),
                            cost,
                        )

        def steps(node: Node) -> Iterable[tuple[Node, int]]:
            if node[1] == _AS_IT_STANDS or not marked.isdisjoint(self.board.grid.ring[node[0]]):
                return open_steps(node)
            if node not in known:
                known[node] = list(open_steps(node))
            return known[node]

        if self.origin is None:
            hexes = [
                h for h in entries or entry.entry_hexes(self.state, self.unit) if h not in avoid
            ]
            first = {(hex, self.heading(None, hex)): self.step(None, hex) for hex in hexes}
            starts = {node: cost for node, cost in first.items() if not isinstance(cost, Refusal)}
            single = starts
        elif self.descent and barred(self.state, self.unit, self.origin, "ground"):
            return {}
        else:
            starts = {(self.origin, _AS_IT_STANDS): self.descent}
            free_step = self.minimum and not self.descent
            single = dict(steps((self.origin, _AS_IT_STANDS))) if free_step else {}
        found = explore(starts, steps, limit)
        best = {hex: Route(cost, (hex,)) for (hex, _), cost in single.items() if self.minimum}
        for node, cost in sorted(found.cost.items()):
            if (
                node[0] != self.origin
                and (node[0] not in best or cost < best[node[0]].cost)
                and cost <= limit
            ):
                best[node[0]] = Route(
                    cost, tuple(h for h, _ in found.path(node)[bool(self.origin) :])
                )
        return best

    def routes(self, entries: Sequence[Hex] = ()) -> dict[tuple[Hex, Level], Route]:
        """Where the unit can stop. It keeps out of interdiction fire wherever it can, and foot
        keeps clear of stacks that may be more than snipers."""
        if self.origin is None and self.in_convoy and len(entries) != 1:
            hexes = entries or entry.entry_hexes(self.state, self.unit)
            return {k: v for hex in hexes for k, v in self.routes([hex]).items()}
        reached = self.reach(self.left, entries=entries)
        held = () if self.vehicle else reached.keys() & self.state.stacks.keys()
        risky = self.shelled.union(h for h in held if unseen_foes(self.state, self.unit, h))
        if risky & reached.keys():
            reached |= self.reach(self.left, risky, entries)
        found: dict[tuple[Hex, Level], Route] = {}
        climbs = not (self.vehicle or self.in_convoy)
        for hex, route in sorted(reached.items()):
            found[hex, "ground"] = route
            if climbs and self.state.has_upper_level(hex) and route.cost + STAIRS <= self.left:
                found[hex, "upper"] = Route(route.cost + STAIRS, route.path)
        if self.origin and climbs and self.state.has_upper_level(self.origin):
            if self.minimum or self.left >= STAIRS:
                found[self.origin, "ground" if self.descent else "upper"] = Route(STAIRS, ())
        found = {place: route for place, route in found.items() if not self.cannot_stop(*place)}
        if self.in_convoy and self.counter.regiment == "81" and found:  # 10.1.2: at top speed.
            distance = entry.to_palace(self.state)
            nearest = min(distance[hex] for hex, _ in found)
            found = {
                place: route for place, route in found.items() if distance[place[0]] == nearest
            }
        return found
