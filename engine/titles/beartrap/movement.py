"""5.0 Movement: the order to move, and what happens on the way."""

from collections.abc import Iterator
from typing import Literal

from engine.grid.hexes import Hex, opposite
from engine.table.core.types import Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import control, facing, fog, hits
from engine.titles.beartrap.acting import Deed, action_of, begin, going_on
from engine.titles.beartrap.commands import Move
from engine.titles.beartrap.facts import Laden, Moved, WayBarred
from engine.titles.beartrap.routes import STAIRS, Mover, Path, sniped_hexes
from engine.titles.beartrap.sight import watchers
from engine.titles.beartrap.stacking import check_hex, check_level
from engine.titles.beartrap.state import Action, State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Facing, Level
from engine.titles.beartrap.terrain import foes, overruns, unseen_foes

#: Half points: a clear hex, or two of road.
_SHORT = 2


def _check(state: State, order: Move) -> Move:
    unit = order.unit
    action = action_of(state, unit, on_map=False)
    if action.halted:
        raise Refusal("8.8", f"A sniper has stopped {unit}; it can move no further this turn.")
    mover, level = Mover(state, action), order.level or "ground"
    path = order.path[1:] if order.path[:1] == (mover.origin,) else order.path
    if path and order.to not in (None, path[-1]):
        raise Refusal("5.1", f"The path ends in {path[-1]}; it must end in {order.to}.")
    if not path and order.to not in (None, mover.origin):
        path = _route_to(mover, order.to or "", level)
    if not path and (mover.origin is None or order.level in (None, mover.piece.level)):
        raise Refusal("5.1", "A move needs another hex to go to, a path, or another level.")
    mover.costs(path, level)
    end = path[-1] if path else state.hex_of(unit)
    if mover.in_convoy and (level == "upper" or mover.counter.regiment == "81"):
        furthest = mover.routes(path[:1] if mover.origin is None else ())
        if (end, level) not in furthest:
            hexes = ", ".join(hex for hex, _ in furthest)
            raise Refusal(
                "10.1.2", f"The convoy drives as far as it can. {unit} can end in {hexes}."
            )
    _end_facing(mover, action, path, order.face)
    return Move(unit, end, path, level, order.face)


def _route_to(mover: Mover, goal: Hex, level: Level) -> Path:
    check_hex(mover.state, goal)
    check_level(mover.state, mover.unit, goal, level)
    if route := mover.routes().get((goal, level)):
        return route.path
    if refusal := mover.cannot_stop(goal, level):
        raise refusal
    if route := mover.reach(float("inf")).get(goal):
        return route.path  # Too dear, or too short for the convoy: the check will say which.
    if mover.origin is None or goal in mover.board.grid.neighbours[mover.origin]:
        return (goal,)  # The check will say what bars this one step.
    rule = "10.1.2" if mover.in_convoy else "5.1.1"
    raise Refusal(rule, f"No way that is open to {mover.unit} leads to {goal}.")


def _end_facing(
    mover: Mover, action: Action, path: Path, wanted: Facing | None
) -> tuple[Facing | None, Facing | None]:
    """Its front and rear: as ordered, or else the way it was going."""
    board, piece, end = mover.board, mover.piece, path[-1] if path else mover.origin or ""
    front, rear = piece.facing, piece.rear
    if mover.counter.leader:
        return None, None
    if path:
        heading = mover.heading((mover.origin, *path)[-2], end)
        front, rear = board.facings[heading], board.facings[opposite(heading)]
    assert front is not None
    if mover.vehicle:
        assert rear is not None
        facing.check_turn(board, end, front, rear, wanted or front)
        return wanted or front, rear
    facing.direction(board, wanted or front)
    if action.fired_at and wanted:
        facing.check_covers(board, end, wanted, action.fired_at)
    elif action.fired_at and not facing.covers(board, end, front, action.fired_at):
        front = facing.towards(board, end, action.fired_at)
    return wanted or front, None


def _resolve(play: Play[State], order: Move) -> None:
    state, unit = play.state, order.unit
    begin(play, unit)
    action = going_on(state, unit)
    assert action is not None
    mover, level = Mover(state, action), order.level or "ground"
    path, open_level = _open_way(play, mover, order.path, level)
    if (path, open_level) == (order.path, level):
        _march(play, mover, action, order)
    elif not path or _march(play, mover, action, Move(unit, path[-1], path, open_level)):
        barring = next(h for h, at in _entered(mover, order.path, level) if _held(mover, h, at))
        fog.show_with_passengers(play, foes(state, unit, barring, None))
        play.emit(WayBarred(unit, barring))


def _entered(mover: Mover, path: Path, level: Level) -> list[tuple[Hex, Level]]:
    """The locations that must be free of enemies: a vehicle can drive through the others."""
    hexes = path[-1:] if mover.vehicle else path
    way: list[tuple[Hex, Level]] = [(hex, "ground") for hex in hexes]
    return [*way, (path[-1], level)] if path else []


def _held(mover: Mover, hex: Hex, level: Level) -> bool:
    """Whether in truth more than snipers are there."""
    state = mover.state
    return not all(state.counter(each).sniper for each in foes(state, mover.unit, hex, level))


def _open_way(play: Play[State], mover: Mover, path: Path, level: Level) -> tuple[Path, Level]:
    """8.8: as much of a move as is left, if pieces hidden under a sniper are not snipers too."""
    if not any(unseen_foes(play.state, mover.unit, hex) for hex in path):
        return path, level
    play.consult_hidden()
    for hex, at in _entered(mover, path, level):
        if _held(mover, hex, at):
            count = len(path) if at == "upper" else path.index(hex)
            return path[: _last_stop(mover, path, count)], "ground"
    return path, level


def _last_stop(mover: Mover, path: Path, count: int) -> int:
    """How many of the first `count` hexes a unit enters, to end where it may stay."""
    while count and (
        mover.cannot_stop(path[count - 1], "ground") or _held(mover, path[count - 1], "ground")
    ):
        count -= 1
    return count


def _march(play: Play[State], mover: Mover, action: Action, order: Move) -> bool:
    """Returns whether the unit got there."""
    state, unit, level = play.state, order.unit, order.level or "ground"
    origin, descended = mover.origin, bool(mover.descent)
    path, costs, halted = _go(play, mover, order.path, level)
    if halted:
        level = "ground" if path else mover.piece.level
    if origin is None and not path:
        return False
    if origin is None and mover.vehicle:
        _count_passengers(play, unit)
    spent = sum(costs) + (mover.stairs(path, level) if path or not halted else 0)
    front, rear = _end_facing(mover, action, path, None if halted else order.face)
    whole = spent > mover.left or halted == "interdiction"
    costs = [min(cost, mover.left) if whole else cost for cost in costs]
    spent = min(spent, mover.left)
    play.emit(
        Moved(unit, origin, path, tuple(costs), spent, level, front, rear, whole, halted=halted)
    )
    fog.pass_through(play, unit, path[:-1] if halted == "interdiction" else path)
    entered: list[tuple[Hex, Level]] = [(origin, "ground")] if origin and descended else []
    entered += [*((hex, "ground") for hex in path), (state.hex_of(unit), level)]
    for hex, at in entered if path or not halted else ():
        enter(play, unit, hex, at)
    if halted == "interdiction":
        hits.disrupt(play, unit)
    return not halted


def enter(play: Play[State], unit: str, hex: Hex, level: Level) -> None:
    """Snipers caught on their own die (8.8), and a landmark changes hands (11.2)."""
    if enemies := foes(play.state, unit, hex, level):
        fog.show_with_passengers(play, enemies)
        for sniper in enemies if overruns(play.state, unit, enemies) else ():
            hits.destroy(play, sniper, "8.8")
    control.pass_through(play, unit, hex)


def _count_passengers(play: Play[State], carrier: str) -> None:
    play.consult_hidden()
    if passengers := play.state.pieces[carrier].passengers:
        play.emit(Laden(carrier, len(passengers)))


def _go(
    play: Play[State], mover: Mover, ordered: Path, level: Level
) -> tuple[Path, list[int], Literal["sniper", "interdiction"] | None]:
    """How far the unit gets, with unseen snipers (8.8) and interdiction fire (6.5.3)."""
    state, unit = play.state, mover.unit
    costs = mover.costs(ordered, level)
    if mover.piece.side == RUSSIA and mover.counter.troops:
        unseen = (w for hex in ordered for w in watchers(state, CHECHENS, hex))
        if any(not state.pieces[watcher].shown for watcher in unseen):
            play.consult_hidden()
            surprises = sniped_hexes(state, unit, known_only=False) - mover.sniped
            costs = [
                cost + 2 * (hex in surprises) for hex, cost in zip(ordered, costs, strict=True)
            ]
    least = 1 if mover.minimum and not mover.descent else 0
    count = len(ordered)
    while count > least and mover.descent + sum(costs[:count]) > mover.left:
        count -= 1
    upstairs = bool(ordered) and level == "upper"
    short = count < len(ordered) or (upstairs and mover.descent + sum(costs) + STAIRS > mover.left)
    count = _last_stop(mover, ordered, count) if short else count
    for steps, hex in enumerate(ordered[:count], 1):
        if hex in mover.shelled and hits.shelled(play, unit, hex):
            return ordered[:steps], costs[:steps], "interdiction"
    return ordered[:count], costs[:count], "sniper" if short else None


def free_to_move(state: State, unit: str) -> Mover | None:
    action = going_on(state, unit) or Action(unit)
    if state.pieces[unit].place == "battery" or action.halted:
        return None
    return Mover(state, action)


def _has_a_short_move(state: State, unit: str) -> bool:
    if (mover := free_to_move(state, unit)) is None:
        return False
    return any(not mover.cannot_stop(hex, "ground") for hex in mover.reach(min(mover.left, _SHORT)))


def _offers(state: State, unit: str) -> Iterator[Move]:
    if mover := free_to_move(state, unit):
        for hex, level in mover.routes():
            yield Move(
                unit, hex, level=level if level == "upper" or hex == state.where(unit) else None
            )


MOVE = Deed(_check, _resolve, _offers, sure=True, obvious=_has_a_short_move)
