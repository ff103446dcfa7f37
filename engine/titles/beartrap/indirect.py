"""6.5 Indirect fire, with interdiction (6.5.3) and the Buratino (8.3)."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.record.canon import Json, plain_object
from engine.table.core.types import Modifier, Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import chits, fog, hits, modifiers
from engine.titles.beartrap.acting import (
    Deed,
    begin,
    check_fresh,
    check_own,
    check_unfired,
    check_whole_action,
)
from engine.titles.beartrap.commands import Bombard, Interdict
from engine.titles.beartrap.facts import Bombarded, BuratinoRolled, InterdictionLaid
from engine.titles.beartrap.fire import chances, check_armed
from engine.titles.beartrap.shapes import RollForecast, TargetForecast
from engine.titles.beartrap.sight import reach, sees
from engine.titles.beartrap.spotting import check_activations, find_spotter, spot
from engine.titles.beartrap.stacking import check_hex
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA, enemy

MORTAR_CF = 4
BURATINO_IMPACT_CF, BURATINO_BLAST_CF = 9, 8


def _check_battery(state: State, unit: str, hex: Hex) -> None:
    if state.night:
        raise Refusal("8.6", "Off-map guns do not fire at night.")
    if state.pieces[unit].place == "withdrawn":
        raise Refusal("8.3", f"{unit} is not in this game; use a battery that is.")
    check_fresh(state, [unit])
    check_hex(state, hex)
    safe, rule = (3, "8.3") if state.counter(unit).type == "buratino" else (2, "6.5")
    for near in state.board.grid.within(hex, safe - 1):
        if state.at(near, side=RUSSIA):
            message = f"Russians are in {near}; the target must be {safe} or more hexes from any."
            raise Refusal(rule, message)


def _check_mortar(state: State, unit: str, hex: Hex) -> None:
    check_whole_action(state, unit, "6.5")
    check_armed(state, unit)
    check_hex(state, hex)
    counter, piece = state.counter(unit), state.pieces[unit]
    if counter.type == "schmel":
        raise Refusal("8.1", "A Schmel fires only directly.")
    anything_heavy = state.options["indirect-fire"] == "all"
    if not (counter.heavy if anything_heavy else counter.type == "heavy-weapons"):
        raise Refusal("6.5", f"{unit} has no weapon for indirect fire; it can fire directly.")
    if piece.status != "normal":
        raise Refusal("6.5", f"Indirect fire takes a Normal unit, and {unit} is {piece.status}.")
    if state.board.grid.distance(state.hex_of(unit), hex) > reach(state, unit):
        raise Refusal("6.1", f"{hex} is too far: {unit} reaches {reach(state, unit)}.")
    if state.at(hex, side=piece.side):
        raise Refusal("6.5", f"Your own units are in {hex}; choose a hex without them.")


def _check(state: State, order: Bombard) -> Bombard:
    unit, hex = order.unit, order.hex
    check_unfired(state, unit, "6.0", "a unit fires once in a turn")
    (_check_battery if state.counter(unit).off_map else _check_mortar)(state, unit, hex)
    spotter = find_spotter(state, hex, order.spotter, order.unspotted)
    if spotter is None and state.counter(unit).type == "buratino":
        raise Refusal("8.3", f"A Buratino needs a leader who has not moved and sees {hex}.")
    if spotter is None and hex not in state.board.landmarks:
        raise Refusal("6.5.1", f"No unmoved leader spots {hex}; only landmarks can do without.")
    if state.options["indirect-fire"] == "mortars" and state.where(unit) and sees(state, unit, hex):
        raise Refusal("6.0", f"{unit} sees {hex} for itself, so it can only fire directly.")
    check_activations(state, unit, spotter)
    return Bombard(unit, hex, spotter, spotter is None)


def _may_scatter(state: State, order: Bombard) -> bool:
    """6.5.1."""
    steady = order.spotter is not None and state.pieces[order.spotter].status == "normal"
    return not steady and state.counter(order.unit).type != "buratino"


def exposed(state: State, hex: Hex) -> list[str]:
    """Each piece that is rolled for: the ground first, and a tank's riders after it."""
    pieces = state.at(hex, "ground") + state.at(hex, "upper")
    tanks = [unit for unit in pieces if state.pieces[unit].shown and state.counter(unit).tank]
    return [
        u for each in pieces for u in (state.with_passengers([each]) if each in tanks else [each])
    ]


def _cf(state: State, unit: str) -> int:
    return hits.BATTERY_CF if state.counter(unit).off_map else MORTAR_CF


def _bombard(play: Play[State], order: Bombard) -> None:
    state, unit, hex = play.state, order.unit, order.hex
    begin(play, unit)
    chits.free_the_russians(play)
    spot(play, order.spotter, hex)
    die = hits.d10(play, f"scatter of {unit}") if _may_scatter(state, order) else None
    scattered = die is not None and 1 <= die <= 7
    play.emit(Bombarded(unit, hex, order.spotter, die, scattered))
    if state.counter(unit).type == "buratino":
        _buratino(play, unit, hex)
    elif not scattered:
        fog.show_with_passengers(play, state.at(hex))
        rubble = False
        for target in exposed(state, hex):
            if state.where(target):
                found = list(modifiers.indirect(state, unit, target))
                rubble |= hits.shoot(play, unit, target, _cf(state, unit), found, indirect=True)
        if rubble:
            hits.make_rubble(play, hex, state.pieces[unit].side)


def _buratino(play: Play[State], unit: str, impact: Hex) -> None:
    state = play.state
    if (die := _rockets_hit(play, unit, impact, BURATINO_IMPACT_CF)) is not None:
        rubbles = state.has_upper_level(impact)
        for target in state.at(impact):
            hits.destroy(play, target, "8.3", None if rubbles else die)
        if rubbles:
            hits.make_rubble(play, impact, RUSSIA)
    for hex in state.board.grid.neighbours[impact]:
        if hex in state.stacks and _rockets_hit(play, unit, hex, BURATINO_BLAST_CF) is not None:
            for target in exposed(state, hex):
                if play.d6(f"the blast on {target}") % 2 == 0:
                    hits.set_status(play, target, "inactive", "8.3")


def _rockets_hit(play: Play[State], unit: str, hex: Hex, cf: int) -> int | None:
    """The die, if it hits."""
    fog.show_with_passengers(play, play.state.at(hex))
    found = tuple(modifiers.cover(play.state, hex, off_map=True))
    die = hits.d10(play, f"{unit} on {hex}")
    hit = die + sum(each.value for each in found) <= cf
    play.emit(BuratinoRolled(unit, hex, cf == BURATINO_IMPACT_CF, cf, found, die, hit))
    return die if hit else None


def _forecast(state: State, order: Bombard) -> Json:
    unit, hex = order.unit, order.hex
    if state.counter(unit).type == "buratino":
        found = list(modifiers.cover(state, hex, off_map=True))
        hit = (BURATINO_IMPACT_CF + 1 - sum(each.value for each in found)) / 10
        outcomes = {"eliminated": hit, "miss": round(1 - hit, 6)}
        return plain_object(RollForecast(cf=BURATINO_IMPACT_CF, modifiers=found, chances=outcomes))
    cf, targets = _cf(state, unit), []
    for target in (each for each in exposed(state, hex) if state.pieces[each].shown):
        found = list(modifiers.indirect(state, unit, target))
        outcomes = chances(state, unit, target, cf - sum(each.value for each in found))
        targets.append(TargetForecast(target=target, modifiers=found, chances=outcomes))
    scatter = 0.7 if _may_scatter(state, order) else 0
    outcomes = {"scattered": scatter, "on target": round(1 - scatter, 6)}
    return plain_object(RollForecast(cf=cf, chances=outcomes, targets=targets))


def _targets(state: State, unit: str) -> list[Hex]:
    if not state.counter(unit).heavy:
        return []
    return sorted({hex for _, hex in state.on_map(enemy(state.pieces[unit].side))})


def _check_interdict(state: State, order: Interdict) -> Interdict:
    check_own(state, state.the_chit.side, order.unit)
    if not state.options["interdiction"] or state.interdiction_barred:
        raise Refusal("6.5.3", "There is no interdiction fire in this game, or no more; bombard.")
    if state.counter(order.unit).type != "artillery":
        raise Refusal("6.5.3", "Only an artillery battery lays interdiction fire.")
    _check_battery(state, order.unit, order.hex)
    spotter = find_spotter(state, order.hex, order.spotter, order.unspotted)
    return Interdict(order.unit, order.hex, spotter, spotter is None)


def _interdiction_modifiers(state: State, order: Interdict) -> Iterator[Modifier]:
    if state.has_upper_level(order.hex):
        yield Modifier(+1, "built-up", "6.5.3")
    if order.spotter is None:
        yield Modifier(+2, "unspotted", "6.5.3")


def _interdict(play: Play[State], order: Interdict) -> None:
    begin(play, order.unit)
    spot(play, order.spotter, order.hex)
    found = tuple(_interdiction_modifiers(play.state, order))
    die = hits.d10(play, f"interdiction of {order.hex}")
    total = die + sum(each.value for each in found)
    play.emit(
        InterdictionLaid(
            order.unit,
            order.hex,
            found,
            die,
            "laid" if total <= hits.BATTERY_CF else "failed" if total < 10 else "exhausted",
        )
    )


def _forecast_interdiction(state: State, order: Interdict) -> Json:
    found = list(_interdiction_modifiers(state, order))
    added = sum(each.value for each in found)
    outcomes = {"laid": (6 - added) / 10, "failed": 0.4, "exhausted": added / 10}
    return plain_object(RollForecast(cf=hits.BATTERY_CF, modifiers=found, chances=outcomes))


BOMBARD = Deed(
    _check,
    _bombard,
    lambda state, unit: (Bombard(unit, hex) for hex in _targets(state, unit)),
    forecast=_forecast,
)
INTERDICT = Deed(
    _check_interdict,
    _interdict,
    lambda state, unit: (Interdict(unit, hex) for hex in _targets(state, unit)),
    forecast=_forecast_interdiction,
)
