"""10.1.2: one order that brings a chit's waiting units on, and the column's duty to drive in."""

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import entry
from engine.titles.beartrap.acting import Deed, cannot_act, points_left
from engine.titles.beartrap.commands import Convoy, Move
from engine.titles.beartrap.movement import MOVE
from engine.titles.beartrap.routes import Mover
from engine.titles.beartrap.stacking import check_hex
from engine.titles.beartrap.state import Action, State
from engine.titles.beartrap.terms import PALACE, RUSSIA, STATION


def check_all_driven_on(state: State) -> None:
    """Before a Russian chit ends under the first turn's restrictions."""
    if move := _next_move(state, Convoy()):
        why = "holds up those behind it" if state.where(move.unit) else "may not wait"
        raise Refusal("10.1.2", f"{move.unit} {why}: move it on, or drive the convoy on.")


def _next_move(state: State, order: Convoy) -> Move | None:
    return (_making_room(state, order) if state.convoy else None) or _entering(state, order)


def _to_goal(state: State, order: Convoy, unit: str) -> dict[Hex, int]:
    objective = state.board.buildings[PALACE if state.counter(unit).regiment == "81" else STATION]
    return entry.road_distance(state, [order.to] if order.to else objective)


def _making_room(state: State, order: Convoy) -> Move | None:
    """While a vehicle of its regiment waits, one that has come on drives as far as it can."""
    if not (moving := [each for each in state.open_actions if points_left(state, each) > 0]):
        return None
    waiting = (state.counter(unit) for unit in state.those("waiting", RUSSIA))
    behind = {each.regiment for each in waiting if each.vehicle and each.turn <= state.turn}
    for action in moving:
        unit, counter = action.unit, state.counter(action.unit)
        if counter.vehicle and counter.regiment in behind and state.where(unit):
            distance, routes = _to_goal(state, order, unit), Mover(state, action).routes()
            if ends := [(-r.cost, distance[hex], r.path) for (hex, _), r in routes.items()]:
                path = min(ends)[2]
                return Move(unit, path[-1], path, "ground")
    return None


def _entering(state: State, order: Convoy) -> Move | None:
    """Vehicles come first, and then the slowest. Each goes as near to its goal as it can."""
    waiting = state.those("waiting", RUSSIA)
    waiting.sort(key=lambda unit: (not state.counter(unit).vehicle, state.counter(unit).movement))
    for unit in (each for each in waiting if not cannot_act(state, each)):
        if entries := [h for h in entry.entry_hexes(state, unit) if order.entry in (None, h)]:
            distance = _to_goal(state, order, unit)
            routes = Mover(state, Action(unit)).routes(entries)
            ends = [
                (distance[h], r.cost, r.path) for (h, at), r in routes.items() if at == "ground"
            ]
            if ends:
                path = min(ends)[2]
                return Move(unit, path[-1], path, "ground")
    return None


def _check(state: State, order: Convoy) -> Convoy:
    for hex in filter(None, (order.to, order.entry)):
        check_hex(state, hex)
    if state.the_chit.side != RUSSIA or not _next_move(state, order):
        where = f" at {order.entry}" if order.entry else ""
        raise Refusal("10.1.2", f"No unit of this chit is waiting and can come on{where}.")
    return order


def _resolve(play: Play[State], order: Convoy) -> None:
    play.consult_hidden()  # Who waits depends on the loads.
    while move := _next_move(play.state, order):
        MOVE.resolve(play, move)


CONVOY: Deed[Convoy] = Deed(_check, _resolve, lambda state, unit: ())
