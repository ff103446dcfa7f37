"""8.2 APCs and 8.10 Tank passengers."""

from collections.abc import Iterator, Sequence

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import facing, fog, hits
from engine.titles.beartrap.acting import (
    Deed,
    action_of,
    begin,
    check_free,
    check_fresh,
    check_own,
    points_left,
)
from engine.titles.beartrap.commands import Load, Unload
from engine.titles.beartrap.facts import Activated, Loaded, Unloaded
from engine.titles.beartrap.routes import shelled_hexes
from engine.titles.beartrap.spotting import has_spotted
from engine.titles.beartrap.stacking import check_hex, check_room
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import Facing
from engine.titles.beartrap.terrain import foes

#: Half points, for getting any number in or out.
HANDLING = 2


def check_capacity(state: State, carrier: str, aboard: Sequence[str]) -> None:
    """That a carrier can hold all of these."""
    counter = state.counter(carrier)
    rule = "8.10" if counter.tank else "8.2"
    if not counter.vehicle or (counter.tank and not state.options["tank-passengers"]):
        raise Refusal(rule, f"{carrier} takes no passengers in this game.")
    kinds = [state.counter(unit) for unit in aboard]
    leaders = sum(each.leader for each in kinds)
    if (
        any(each.vehicle or each.off_map for each in kinds)
        or max(leaders, len(kinds) - leaders) > 1
    ):
        raise Refusal(rule, f"{carrier} carries one unit of foot and one leader, at most.")


def check_handling(state: State, carrier: str) -> None:
    action = action_of(state, carrier)
    check_free(state)
    if points_left(state, action) < HANDLING:
        raise Refusal("8.2", f"That costs {carrier} a movement point, and it has none left.")


def _check_load(state: State, order: Load) -> Load:
    carrier, chit = order.carrier, state.the_chit
    for unit in carrier, *order.units:
        check_own(state, chit.side, unit)
        if state.pieces[unit].place != "on-map":
            raise Refusal("8.2", f"{unit} must stand on the map for that.")
    if not order.units:
        raise Refusal("8.2", "Name the unit or leader that is to get aboard.")
    check_capacity(state, carrier, [*state.pieces[carrier].passengers, *order.units])
    check_free(state)
    if state.counter(carrier).tank:
        check_fresh(state, order.units)
    else:
        check_handling(state, carrier)
    for unit in order.units:
        piece = state.pieces[unit]
        if unit not in state.at(state.hex_of(carrier), "ground"):
            raise Refusal("8.2", f"To board, {unit} must be on the ground in the carrier's hex.")
        if not piece.able or (piece.activated and unit not in set(chit.rallied) - set(chit.acted)):
            raise Refusal("8.2", f"To board, {unit} must be able to move and not have acted.")
    return order


def _load(play: Play[State], order: Load) -> None:
    tank = play.state.counter(order.carrier).tank
    for unit in order.units:
        fog.show(play, unit)
    if tank:
        play.emit(Activated(order.units))
    else:
        begin(play, order.carrier)
    play.emit(Loaded(order.carrier, order.units, 0 if tank else HANDLING))


def _boardings(state: State, unit: str) -> Iterator[Load]:
    """An APC loads foot; foot climbs on a tank."""
    if hex := state.pieces[unit].hex:
        beside = state.at(hex, "ground", state.pieces[unit].side)
        if not state.counter(unit).vehicle:
            yield from (Load(each, (unit,)) for each in beside if state.counter(each).tank)
        elif not state.counter(unit).tank:
            yield from (Load(unit, (each,)) for each in beside)


def check_getting_down(state: State, carrier: str, units: Sequence[str], hex: Hex) -> None:
    board, origin = state.board, state.hex_of(carrier)
    check_hex(state, hex)
    if hex != origin and hex not in board.grid.neighbours[origin]:
        raise Refusal("8.2", f"Passengers get down in {origin} or in a hex next to it.")
    if board.river_between(origin, hex) and not board.road_between(origin, hex):
        raise Refusal("8.2", "Passengers cannot get down across a river without a bridge.")
    for unit in units:
        if not state.pieces[unit].able:
            raise Refusal("5.1.2", f"{unit} is {state.pieces[unit].status}, and cannot move.")


def _check_unload(state: State, order: Unload) -> Unload:
    carrier = order.carrier
    check_handling(state, carrier)
    aboard = state.pieces[carrier].passengers
    units, hex = order.units or tuple(aboard), order.hex or state.hex_of(carrier)
    if not units or len(set(units) & set(aboard)) < len(units):
        raise Refusal("8.2", f"Aboard {carrier}: {', '.join(aboard) or 'nobody'}.")
    for unit in units:
        if has_spotted(state, unit):
            message = f"{unit} has spotted, which was his action; unload only the others."
            raise Refusal("4.3", message)
    check_getting_down(state, carrier, units, hex)
    if foes(state, carrier, hex, "ground"):
        raise Refusal("8.2", f"The enemy holds {hex}; passengers go in there only by assault.")
    check_room(state, units, hex, "ground")
    face = order.face or outward(state, carrier, hex)
    facing.direction(state.board, face)
    return Unload(carrier, units, hex, face)


def outward(state: State, carrier: str, hex: Hex) -> Facing:
    """Away from the carrier, or in its hex the way that it faces."""
    origin, front = state.hex_of(carrier), state.pieces[carrier].facing
    return front if front and hex == origin else facing.towards(state.board, origin, hex)


def _unload(play: Play[State], order: Unload) -> None:
    state, hex = play.state, order.hex
    assert hex and order.face
    begin(play, order.carrier)
    for unit in order.units:
        fog.show(play, unit)
    shelled = hex != state.hex_of(order.carrier) and hex in shelled_hexes(state)
    play.emit(Unloaded(order.carrier, order.units, hex, order.face, HANDLING))
    for unit in order.units:
        if shelled and hits.shelled(play, unit, hex):
            hits.disrupt(play, unit)


def free_to_get_down(state: State, carrier: str) -> tuple[str, ...]:
    """The `units` of an order to unload all who may: none, if that is everyone."""
    aboard = state.pieces[carrier].passengers
    free = tuple(u for u in aboard if state.pieces[u].able and not has_spotted(state, u))
    return free if len(free) < len(aboard) else ()


def _landings(state: State, unit: str) -> Iterator[Unload]:
    if state.pieces[unit].passengers and (hex := state.pieces[unit].hex):
        units = free_to_get_down(state, unit)
        yield from (Unload(unit, units, each) for each in state.board.grid.within(hex, 1))


LOAD = Deed(_check_load, _load, _boardings)
UNLOAD = Deed(_check_unload, _unload, _landings)
