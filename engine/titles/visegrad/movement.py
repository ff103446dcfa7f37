"""The Movement and Reinforcement Phase (5.1 C)."""

from collections.abc import Iterable, Iterator

from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.titles.visegrad import supply
from engine.titles.visegrad.commands import Land, Move
from engine.titles.visegrad.facts import Landed, Moved
from engine.titles.visegrad.occupation import occupy
from engine.titles.visegrad.phases import PhaseQuestion, check_own
from engine.titles.visegrad.reinforcements import landing_hexes
from engine.titles.visegrad.routes import Mover, Path
from engine.titles.visegrad.stacking import no_room
from engine.titles.visegrad.state import State
from engine.titles.visegrad.victory import wins_by_entering


def overdue(state: State, side: Side) -> Iterator[str]:
    """10.0: the reinforcements that could enter, and so must. A landing is never required."""
    return (unit for unit in _entering(state, side) if _can_move(state, unit))


def _entering(state: State, side: Side) -> list[str]:
    """9.6 can send a unit back off the map; it has then had its move, and waits a turn."""
    return [unit for unit in state.waiting(side) if unit not in state.moved]


def _check_due(state: State, id: str) -> None:
    unit = state.units[id]
    if unit.status in ("eliminated", "gone"):
        raise Refusal("9.0", f"{id} is out of play; only units on the map or arriving can move.")
    if unit.due is None:
        raise Refusal("12.0", f"{id} arrives only in the turn after its nation intervenes.")
    if unit.due > state.turn:
        raise Refusal("10.0", f"{id} is not on the map yet; it can enter on turn {unit.due}.")


def _can_move(state: State, unit: str) -> bool:
    mover = Mover(state, unit)
    first = mover.arrival.hexes if mover.arrival else state.board.steps[state.hex_of(unit)]
    return any(not no_room(state, [unit], hex) for hex in first) or bool(mover.routes(safe=False))


def _moves(state: State, unit: str) -> Iterator[Move | Land]:
    mover = Mover(state, unit)
    safe = mover.routes(safe=True)
    for hex, path in mover.routes(safe=False).items():
        yield Move(unit, hex) if hex in safe else Move(unit, hex, path)
    yield from (Land(unit, hex) for hex in landing_hexes(state, unit))


class Movement(PhaseQuestion[Move | Land]):
    kind = phase = "movement"
    rule = "5.1"
    commands = (Move, Land)

    def prompt(self, view: State, decision: Decision) -> str:
        due = ", ".join(overdue(view, decision.side))
        return "Move your units, then end movement." + (f" These must enter: {due}." if due else "")

    def orders(self, view: State, side: Side) -> Iterable[Move | Land]:
        unit = next(overdue(view, side), None)
        return _moves(view, unit) if unit else ()

    def units(self, view: State, decision: Decision) -> Iterator[str]:
        for unit in _entering(view, decision.side):
            if _can_move(view, unit) or landing_hexes(view, unit):
                yield unit
        for unit, _ in view.on_map(decision.side):
            mobile = view.board.counters[unit].movement > 0
            if mobile and unit not in view.moved and _can_move(view, unit):
                yield unit

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterable[Move | Land]:
        return _moves(view, unit)

    def check_end(self, view: State, side: Side) -> None:
        if due := ", ".join(overdue(view, side)):
            raise Refusal("10.0", f"Reinforcements cannot be held back. First move on: {due}.")

    def check_order(self, view: State, side: Side, command: Move | Land) -> Move | Land:
        unit = command.unit
        check_own(view, side, unit, "9.0")
        if unit in view.moved:
            raise Refusal("9.0", f"{unit} has moved; each unit makes one move in a phase.")
        if view.units[unit].hex is None:
            _check_due(view, unit)
        if view.board.counters[unit].movement == 0:
            raise Refusal("2.6", f"{unit} never leaves its hex; it can only fight from there.")
        if isinstance(command, Land):
            if command.hex not in (hexes := landing_hexes(view, unit)):
                where = ", ".join(hexes) or "none"
                message = f"Only arriving marines land, on empty coast. Open to {unit}: {where}."
                raise Refusal("10.1", message)
            return command
        mover = Mover(view, unit)
        if mover.arrival and not mover.arrival.hexes:
            raise Refusal(
                "3.3",
                f"{unit} arrives {mover.arrival.where}, and other units leave it no room. "
                "Make room, or end movement and it will be due again next turn.",
            )
        path = command.path[1:] if command.path[:1] == (mover.origin,) else command.path
        if not path:
            if command.to is None:
                raise Refusal("9.0", "A move needs a hex to go to, or a path of hexes to enter.")
            path = mover.route_to(command.to)
        elif command.to not in (None, path[-1]):
            raise Refusal("9.0", f"The path ends in {path[-1]}; it must end in {command.to}.")
        mover.costs(path)
        return Move(unit, path[-1], path)

    def carry_out(self, play: Play[State], side: Side, command: Move | Land) -> None:
        if isinstance(command, Land):
            play.emit(Landed(command.unit, command.hex))
            path: Path = (command.hex,)
        else:
            path = _march(play, Mover(play.state, command.unit), command.path)
        for hex in path:
            occupy(play, command.unit, hex)
        supply.relieve(play)


def _march(play: Play[State], mover: Mover, ordered: Path) -> Path:
    """Go as far as the E77 (9.6) and the end of the game allow."""
    state, unit = play.state, mover.unit
    path, halted = ordered, None
    for count, (here, hex) in enumerate(
        zip((mover.origin, *ordered), ordered[:-1], strict=False), 1
    ):
        if wins_by_entering(state, mover.counter.side, ordered[:count]):
            path = ordered[:count]
            break
        if mover.rolls_on_e77(here, hex) and play.d6(f"{unit} on the E77 in {hex}") == 1:
            path, halted = ordered[:count], hex
            while path and no_room(state, [unit], path[-1]):
                path = path[:-1]
            break
    costs = tuple(mover.costs(ordered)[: len(path)])
    play.emit(Moved(unit, mover.origin, path, costs, mover.allowance, halted))
    return path
