"""What all placing of pieces has in common (10.1.1, 10.2.2, 10.4, 9.0)."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import ClassVar

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision, Refusal
from engine.table.title.play import Play
from engine.table.title.question import Question, allowed
from engine.titles.beartrap import facing, fog
from engine.titles.beartrap.commands import End, Place
from engine.titles.beartrap.facts import Faced, Placed
from engine.titles.beartrap.stacking import check_hex, check_level, check_room
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA, Facing, Level, enemy
from engine.titles.beartrap.transport import check_capacity


class Placing(Question[State, Command]):
    commands: ClassVar[tuple[type[Command], ...]] = (Place,)
    #: In words, for a refusal.
    where: str

    @abstractmethod
    def waiting(self, view: State) -> list[str]: ...

    @abstractmethod
    def area(self, view: State) -> Collection[Hex]: ...

    def rule_now(self, view: State) -> str:
        """The rule to cite in a refusal."""
        return self.rule

    def answered_by(self, decision: Decision, command: Command) -> bool:
        if isinstance(command, End):
            return command.phase == self.kind
        return super().answered_by(decision, command)

    def units(self, view: State, decision: Decision) -> Iterable[str]:
        area = self.area(view)
        return [unit for unit in self.waiting(view) if any(self.places(view, unit, area))]

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterable[Command]:
        return self.places(view, unit, self.area(view))

    def places(self, view: State, unit: str, area: Collection[Hex]) -> Iterator[Place]:
        for hex in sorted(area):
            levels: tuple[Level, ...] = (
                ("ground", "upper") if view.has_upper_level(hex) else ("ground",)
            )
            for level in levels:
                if allowed(self._check_location, view, unit, hex, level):
                    yield Place(unit, hex, level)

    def check_waiting(self, view: State, unit: str) -> None:
        if unit not in (waiting := self.waiting(view)):
            raise Refusal(
                self.rule_now(view),
                f"{unit!r} is not to be placed; these are: {', '.join(waiting)}.",
            )

    def check_place(self, view: State, order: Place) -> Place:
        unit, hex = order.unit, order.hex
        self.check_waiting(view, unit)
        if order.aboard:
            return self._check_aboard(view, unit, order.aboard)
        if hex is None:
            raise Refusal(self.rule_now(view), f"Name the hex in which to place {unit}.")
        check_hex(view, hex)
        if hex not in self.area(view):
            raise Refusal(self.rule_now(view), f"{hex} is not open: pieces go {self.where}.")
        self._check_location(view, unit, hex, order.level)
        face = order.face or _watchful(view, unit, hex)
        facing.direction(view.board, face)
        return Place(unit, hex, order.level, None if view.counter(unit).leader else face)

    def _check_location(self, view: State, unit: str, hex: Hex, level: Level) -> None:
        check_level(view, unit, hex, level)
        if level == "upper" and view.pieces[unit].side == RUSSIA:
            raise Refusal("10.4", "Replacements are placed on the ground.")
        if view.counter(unit).vehicle:
            drivable = view.board.is_clear(hex) or hex in view.board.roads
            if not drivable or hex in view.rubble or hex in view.obstacles:
                raise Refusal("5.1.1", "A tank is placed in a clear hex or on an open road.")
        check_room(view, [unit], hex, level)

    def _check_aboard(self, view: State, unit: str, tank: str) -> Place:
        if self.kind != "arrivals" or tank not in view.arrived or not view.pieces[tank].hex:
            raise Refusal(
                "8.10", "A new piece can ride only a tank that came, and is placed, with it."
            )
        check_capacity(view, tank, [*view.pieces[tank].passengers, unit])
        check_room(view, [unit], view.hex_of(tank), "ground")
        return Place(unit, aboard=tank)

    def put(self, play: Play[State], order: Place) -> None:
        state, unit = play.state, order.unit
        piece, hex = state.pieces[unit], order.hex or state.hex_of(order.aboard or "")
        vehicle = order.face and state.counter(unit).vehicle
        rear = facing.way_back(state.board, hex, order.face) if order.face and vehicle else None
        secret = None if piece.shown else fog.secret_to(state, piece.side)
        play.emit(Faced(unit, order.face, rear), secret)
        play.emit(Placed(unit, hex, order.level, order.aboard))


def _watchful(state: State, unit: str, hex: Hex) -> Facing:
    """Towards the nearest enemy, or else north; a tank in a street, along it."""
    board = state.board
    enemies = [at for _, at in state.on_map(enemy(state.pieces[unit].side))]
    threat = min(enemies, key=lambda at: (board.grid.distance(hex, at), at), default=None)
    x, y = board.grid.centre(threat) if threat else (board.grid.centre(hex)[0], -999.0)
    street = state.counter(unit).vehicle and not board.is_clear(hex)
    ways = [way for way in board.road_exits(hex) if street] or range(6)

    def distance(way: int) -> float:
        (ax, ay), (bx, by) = board.grid.hexside(hex, way)
        return round(((ax + bx) / 2 - x) ** 2 + ((ay + by) / 2 - y) ** 2, 3)

    return board.facings[min(ways, key=distance)]
