"""7.0 Close assault, with the clearing of obstacles (8.4.2)."""

from collections.abc import Iterator, Sequence

from engine.record.canon import Json, plain_object
from engine.table.core.types import Modifier, Refusal
from engine.table.title.play import Play
from engine.table.title.question import allowed
from engine.titles.beartrap import chits, facing, fog, hits
from engine.titles.beartrap.acting import (
    Deed,
    check_free,
    check_fresh,
    check_unfired,
    going_on,
)
from engine.titles.beartrap.commands import Assault
from engine.titles.beartrap.facts import Activated, Assaulted, Faced, Unloaded
from engine.titles.beartrap.routes import shelled_hexes
from engine.titles.beartrap.shapes import RollForecast
from engine.titles.beartrap.stacking import check_hex, check_level, check_room
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Level, enemy
from engine.titles.beartrap.terrain import terrain_cost
from engine.titles.beartrap.transport import HANDLING, check_getting_down, check_handling, outward

CF = {RUSSIA: 4, CHECHENS: 5}
_WEAKNESS = {"normal": 0, "suppressed": -1, "pinned": -1, "disrupted": -2, "inactive": -3}


def _carriers(state: State, units: Sequence[str]) -> list[str]:
    """Those that unload passengers into the assault, and stay out of it themselves."""
    carriers = dict.fromkeys(state.pieces[unit].carrier for unit in units)
    return [each for each in carriers if each and each not in units]


def _actors(state: State, units: Sequence[str]) -> list[str]:
    """Those that begin an action with the assault."""
    afoot = [unit for unit in units if not state.pieces[unit].carrier]
    acting = afoot + _carriers(state, units)
    return [unit for unit in acting if not going_on(state, unit)]


def _check(state: State, order: Assault) -> Assault:
    hex, level, units, side = order.hex, order.level, order.units, state.the_chit.side
    check_free(state)
    check_hex(state, hex)
    for unit in units:
        check_unfired(state, unit, "7.1", "only units that have not can assault")
    if not units or len(set(units)) < len(units):
        raise Refusal("7.1", "Name each unit of the assault once.")
    check_fresh(state, _actors(state, units))
    for unit in units:
        _check_attacker(state, order, unit)
    for carrier in _carriers(state, units):
        check_handling(state, carrier)
    if all(state.counter(unit).leader for unit in units):
        raise Refusal("7.0", "Leaders cannot assault by themselves; send a unit with them.")
    if not state.at(hex, level, enemy(side)):
        if level == "upper" or hex not in state.obstacles:
            raise Refusal("7.1", f"There is no enemy or obstacle in {hex} at {level} level.")
        if not any(state.counter(unit).troops for unit in units):
            raise Refusal("8.4.2", "Only foot clears by assault; a vehicle can clear by fire.")
    check_room(state, units, hex, level)
    return order


def _check_attacker(state: State, order: Assault, unit: str) -> None:
    piece, counter, origin = state.pieces[unit], state.counter(unit), state.where(unit)
    action, chit = going_on(state, unit), state.the_chit
    if origin is None or (action and (action.spent or action.fired_at)):
        raise Refusal("7.1", f"An assault takes a whole action on the map, which {unit} lacks.")
    if piece.status != "normal":
        raise Refusal("7.0", f"Only Normal units assault, and {unit} is {piece.status}.")
    if counter.sniper:
        raise Refusal("8.8", "Snipers take no part in an assault.")
    check_level(state, unit, order.hex, order.level)
    beside = order.hex in state.board.grid.neighbours[origin]
    if origin != order.hex and not (beside and piece.level == order.level == "ground"):
        raise Refusal(
            "7.1", f"{unit} must start in {order.hex}, or for the ground, on the ground beside it."
        )
    if piece.carrier:
        if order.level == "upper" or (piece.activated and unit not in chit.rallied):
            raise Refusal("8.2", "Passengers assault only the ground, and if they have not acted.")
        check_getting_down(state, piece.carrier, [unit], order.hex)
    elif counter.vehicle and beside:
        if isinstance(cost := terrain_cost(state, unit, origin, order.hex), Refusal):
            raise cost
        assert piece.facing and piece.rear
        way = facing.towards(state.board, origin, order.hex)
        facing.check_turn(state.board, origin, piece.facing, piece.rear, way)


def _strength(state: State, units: Sequence[str]) -> list[str]:
    """Snipers and Russian leaders add nothing. A piece not yet shown is taken to count."""
    return [
        unit
        for unit in units
        if state.pieces[unit].counter is None
        or (state.counter(unit).combat and not state.counter(unit).sniper)
    ]


def assault_modifiers(
    state: State, attackers: Sequence[str], defenders: Sequence[str], level: Level
) -> Iterator[Modifier]:
    """7.2, with the signs of the chart: the attacker wants a low roll."""
    holding = _strength(state, defenders)
    lead = len(_strength(state, attackers)) - len(holding)
    if lead > 0:
        yield Modifier(-lead, "more attackers", "7.2")
    elif lead < 0 and state.the_chit.side == CHECHENS:
        yield Modifier(-lead, "more Russian defenders", "7.2")
    if level == "upper" and all(state.pieces[unit].level == "ground" for unit in attackers):
        yield Modifier(+1, "defenders above", "7.2")
    worst = min((state.pieces[unit].status for unit in holding), key=_WEAKNESS.__getitem__)
    if _WEAKNESS[worst]:
        yield Modifier(_WEAKNESS[worst], f"defender {worst}", "7.2")


def _close_in(play: Play[State], order: Assault) -> list[str]:
    """Spend the actions, and return those who get through any interdiction fire (6.5.3)."""
    state, hex = play.state, order.hex
    carriers, actors = _carriers(state, order.units), _actors(state, order.units)
    for unit in *carriers, *order.units:
        fog.show(play, unit)
    # One carrier that only unloads may drive on afterwards (8.2).
    alone = len(carriers) == 1 and all(state.pieces[u].carrier == carriers[0] for u in order.units)
    if actors or not alone:
        play.emit(Activated(tuple(actors), open=alone))
    for unit in order.units if hex in shelled_hexes(state) else ():
        rolls = state.where(unit) != hex and state.pieces[unit].carrier not in order.units
        if rolls and hits.shelled(play, unit, hex):
            hits.disrupt(play, unit)
    return [unit for unit in order.units if state.pieces[unit].able]


def _assault(play: Play[State], order: Assault) -> None:
    state, hex, level, side = play.state, order.hex, order.level, play.state.the_chit.side
    attackers = _close_in(play, order)
    chits.free_the_russians(play)
    if all(state.counter(unit).leader for unit in attackers):
        return
    defenders = state.at(hex, level, enemy(side))
    fog.show_with_passengers(play, defenders)
    opposed = bool(_strength(state, defenders))
    found = tuple(assault_modifiers(state, attackers, defenders, level)) if opposed else ()
    _turn_in(play, attackers, hex)
    die = hits.d10(play, f"assault on {hex}") if opposed else None
    won = die is None or die + sum(each.value for each in found) <= CF[side]
    play.emit(Assaulted(side, hex, level, (*attackers,), (*defenders,), CF[side], found, die, won))
    if won and level == "ground" and any(state.counter(unit).troops for unit in attackers):
        hits.remove_obstacle(play, hex)
    for unit in defenders if won else attackers:
        hits.destroy(play, unit, "7.3", die)


def _turn_in(play: Play[State], attackers: Sequence[str], hex: str) -> None:
    """Passengers get down, and everyone faces the way they go in."""
    state = play.state
    for carrier in filter(None, dict.fromkeys(state.pieces[unit].carrier for unit in attackers)):
        riders = tuple(unit for unit in attackers if state.pieces[unit].carrier == carrier)
        play.emit(Unloaded(carrier, riders, hex, outward(state, carrier, hex), HANDLING))
    for unit in attackers:
        if state.pieces[unit].facing and (origin := state.hex_of(unit)) != hex:
            rear = facing.towards(state.board, hex, origin) if state.counter(unit).vehicle else None
            play.emit(Faced(unit, facing.towards(state.board, origin, hex), rear))


def _forecast(state: State, order: Assault) -> Json:
    side = state.the_chit.side
    defenders = state.at(order.hex, order.level, enemy(side))
    if not _strength(state, defenders):
        return plain_object(RollForecast(cf=CF[side], modifiers=[], chances={"won": 1}))
    found = list(assault_modifiers(state, order.units, defenders, order.level))
    wins = min(max(CF[side] + 1 - sum(each.value for each in found), 0), 10)
    outcomes = {"won": wins / 10, "lost": (10 - wins) / 10}
    return plain_object(RollForecast(cf=CF[side], modifiers=found, chances=outcomes))


def assaults(state: State, unit: str) -> Iterator[Assault]:
    """For each target, this unit or its passengers with all who can join."""
    piece = state.pieces[unit]
    for hex in state.board.grid.within(piece.hex, 1) if piece.hex else ():
        levels = {state.pieces[each].level for each in state.at(hex, side=enemy(piece.side))}
        if hex in state.obstacles:
            levels.add("ground")
        for level in sorted(levels):
            near = [
                u for h in state.board.grid.within(hex, 1) for u in state.at(h, side=piece.side)
            ]
            for core in filter(None, [(unit,), tuple(piece.passengers)]):
                order = Assault(hex, core, level)
                for other in state.with_passengers(near):
                    larger = Assault(hex, (*order.units, other), level)
                    order = larger if allowed(_check, state, larger) else order
                yield order


ASSAULT = Deed(_check, _assault, assaults, forecast=_forecast)
