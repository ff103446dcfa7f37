"""6.4 Direct fire, with fire at obstacles (8.4.1) and snipers (8.8)."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.record.canon import Json, plain_object
from engine.table.core.types import Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import chits, facing, fog, hits, modifiers
from engine.titles.beartrap.acting import (
    Deed,
    action_of,
    allowance,
    begin,
    check_free,
    check_unfired,
    check_whole_action,
    going_on,
)
from engine.titles.beartrap.commands import Clear, Face, Fire, Support
from engine.titles.beartrap.facts import ClearingRolled, SniperSupported, Turned
from engine.titles.beartrap.manoeuvres import check_face
from engine.titles.beartrap.shapes import RollForecast
from engine.titles.beartrap.sight import in_line, reach, seen_from
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA, Facing, enemy

SCHMEL_RANGE = 3

#: The faces of the die that remove an obstacle.
_CLEARS = range(1, 5)


def check_armed(state: State, unit: str) -> None:
    check_free(state)
    counter = state.counter(unit)
    if not counter.combat:
        raise Refusal("2.2.3", "Russian leaders do not fire; they spot.")
    if counter.tank and state.pieces[unit].passengers:
        raise Refusal("8.10", f"{unit} cannot fire with riders aboard; unload them first.")


def _check_sight(state: State, unit: str, hex: Hex, limit: int = 99, rule: str = "6.1") -> None:
    origin = state.hex_of(unit)
    if reach(state, unit) < limit:
        limit, rule = reach(state, unit), "8.6" if state.night else "6.1"
    if (distance := state.board.grid.distance(origin, hex)) > limit:
        raise Refusal(rule, f"{hex} is {distance} hexes off, and {unit} reaches {limit}.")
    if hex not in in_line(state, origin):
        raise Refusal("6.2.1", f"{unit} has no line of sight to {hex}.")


def _check_target(state: State, unit: str, target: str) -> None:
    """Whatever is in sight is known, so no refusal here tells of a hidden piece."""
    piece, gun = state.pieces.get(target), state.counter(unit)
    if piece is None or piece.side == gun.side or state.where(target) is None:
        raise Refusal("6.4", f"{target!r} is not an enemy piece on the map; name one in sight.")
    hex = state.hex_of(target)
    _check_sight(
        state, unit, hex, *((SCHMEL_RANGE, "8.1") if gun.type == "schmel" else (99, "6.1"))
    )
    if piece.carrier and not state.counter(piece.carrier).tank:
        raise Refusal("8.2", f"{target} is inside {piece.carrier}; fire at the vehicle.")
    officer = piece.side == RUSSIA and state.counter(target).leader
    if gun.sniper and not (officer and state.pieces[unit].status == "normal"):
        raise Refusal("8.8", "A sniper fires only at Russian leaders, and only while Normal.")
    if officer and not gun.sniper:
        escorted = any(state.counter(each).combat for each in state.at(hex, piece.level, RUSSIA))
        if escorted or state.options["leader-fire"] == "snipers":
            raise Refusal("8.8", f"Only a sniper can pick out {target}; fire at a combat unit.")


def is_moving(state: State, order: Fire) -> bool:
    action = going_on(state, order.unit)
    return order.moving or bool(action and action.spent)


def _check(state: State, order: Fire) -> Fire:
    unit = order.unit
    check_unfired(state, unit, "6.0", "a unit fires once in a turn")
    action = action_of(state, unit)
    check_armed(state, unit)
    if action.fired_at:
        raise Refusal("6.0", f"{unit} has fired; a unit fires once in a turn.")
    if is_moving(state, order) and state.pieces[unit].status != "normal":
        raise Refusal("5.1.3", f"Only a Normal unit both moves and fires, and {unit} is not.")
    if action.spent > allowance(state, unit, firing=True):
        raise Refusal("5.1.3", f"To fire, {unit} could have spent only half its movement points.")
    _check_target(state, unit, order.target)
    if order.face:
        check_face(state, Face(unit, order.face))
        if not state.counter(unit).vehicle:
            facing.check_covers(
                state.board, state.hex_of(unit), order.face, state.hex_of(order.target)
            )
    return Fire(unit, order.target, order.moving and not action.spent, order.face)


def _take_aim(play: Play[State], unit: str, hex: Hex, wanted: Facing | None = None) -> None:
    """3.4.1: infantry turns to its target if it must."""
    state = play.state
    begin(play, unit)
    chits.free_the_russians(play)
    front, origin = state.pieces[unit].facing, state.hex_of(unit)
    if front and not wanted and not state.counter(unit).vehicle:
        wanted = (
            front
            if facing.covers(state.board, origin, front, hex)
            else facing.towards(state.board, origin, hex)
        )
    if wanted and wanted != front:
        play.emit(Turned(unit, wanted))


def _fire(play: Play[State], order: Fire) -> None:
    state, unit, target = play.state, order.unit, order.target
    hex = state.hex_of(target)
    _take_aim(play, unit, hex, order.face)
    fog.show_with_passengers(play, [target])
    found = list(modifiers.direct(state, unit, target, is_moving(state, order)))
    if hits.shoot(play, unit, target, state.counter(unit).cf, found, moving=order.moving):
        hits.make_rubble(play, hex, state.pieces[unit].side)


def chances(state: State, unit: str, target: str, needed: int) -> dict[str, float]:
    """Of each result, when the d10 must show `needed` or less."""
    firer, victim = state.counter(unit), state.counter(target)
    hit = min(max(needed + 1, 0), 10) / 10
    lethal = sum(hits.kills(firer, victim, die) for die in range(1, 7)) / 6
    survived = hits.after_hit(state.pieces[target].status, firer.heavy)
    found = {"miss": 1 - hit, survived: hit * (1 - lethal), "eliminated": hit * lethal}
    return {result: round(chance, 6) for result, chance in found.items() if chance}


def _forecast(state: State, order: Fire) -> Json:
    unit, target, cf = order.unit, order.target, state.counter(order.unit).cf
    found = list(modifiers.direct(state, unit, target, is_moving(state, order)))
    forecast = RollForecast(
        range=state.board.grid.distance(state.hex_of(unit), state.hex_of(target)),
        cf=cf,
        modifiers=found,
        chances=chances(state, unit, target, cf - sum(each.value for each in found)),
    )
    return plain_object(forecast)


def _shots(state: State, unit: str) -> Iterator[Fire]:
    if origin := state.pieces[unit].hex:
        for hex in seen_from(state, unit, origin):
            if hex in state.stacks:
                enemies = state.with_passengers(state.at(hex, side=enemy(state.pieces[unit].side)))
                yield from (Fire(unit, target) for target in enemies)


def _check_clear(state: State, order: Clear) -> Clear:
    check_unfired(state, order.unit, "6.0", "a unit fires once in a turn")
    check_whole_action(state, order.unit, "8.4.1")
    check_armed(state, order.unit)
    if not state.counter(order.unit).heavy:
        raise Refusal("8.4.1", "It takes a heavy weapon to clear by fire; others can assault.")
    if order.hex not in state.obstacles:
        raise Refusal("8.4.1", f"There is no road block or wreck in {order.hex}.")
    _check_sight(state, order.unit, order.hex, 2, "8.4.1")
    return order


def _forecast_clear(state: State, order: Clear) -> Json:
    outcomes = {"cleared": len(_CLEARS) / 10, "miss": (10 - len(_CLEARS)) / 10}
    return plain_object(RollForecast(chances=outcomes))


def _clear(play: Play[State], order: Clear) -> None:
    _take_aim(play, order.unit, order.hex)
    die = hits.d10(play, f"{order.unit} clearing {order.hex}")
    play.emit(ClearingRolled(order.unit, order.hex, die, die in _CLEARS))
    if die in _CLEARS:
        hits.remove_obstacle(play, order.hex)


def _check_support(state: State, order: Support) -> Support:
    check_whole_action(state, order.unit, "8.8")
    if not state.counter(order.unit).sniper:
        raise Refusal("8.8", "Only a sniper gives support.")
    return order


def _support(play: Play[State], order: Support) -> None:
    begin(play, order.unit)
    play.emit(SniperSupported(order.unit))


FIRE = Deed(_check, _fire, _shots, forecast=_forecast)
CLEAR = Deed(
    _check_clear,
    _clear,
    lambda state, unit: (Clear(unit, h) for h in state.obstacles),
    forecast=_forecast_clear,
)
SUPPORT = Deed(_check_support, _support, lambda state, unit: [Support(unit)])
