"""Visegrad, summed up."""

from collections import Counter
from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Fact
from engine.table.title.reporting import Casualty, Deed, Fate, March, Metric, Reporting
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.attack_wording import attack, odds
from engine.titles.visegrad.names import place
from engine.titles.visegrad.nations import RUSSIA, RUSSIAN_SPHERE, SIDES
from engine.titles.visegrad.state import State


def _deed(state: State, fact: Fact) -> Deed | None:
    sides = state.board.sides
    match fact:
        case f.LoyaltyTested(unit, _, True):
            return Deed(sides[unit], "suffered the defection of {things}", (unit,))
        case f.Moved(unit=unit, origin=None):
            return Deed(sides[unit], "brought on {count} fresh unit{s}", (unit,))
        case f.InterdictionRolled(side=side, units=units) if units:
            return Deed(side, "used air strikes to slow {things}", units)
        case f.Rebuilt(unit):
            return Deed(sides[unit], "rebuilt {things}", (unit,))
        case f.Landed(unit, hex):
            return Deed(sides[unit], f"landed {unit} {{places}}", (hex,), hex=hex)
        case f.CityTaken(side, hex):
            city = state.board.land[hex]
            verb = "retook" if (city.country in RUSSIAN_SPHERE) == (side == RUSSIA) else "took"
            return Deed(side, verb + " {things}", (city.city or hex,), city.capital, hex)
        case f.CentreWrecked(hex):
            clause = "wrecked the industrial centre{s} {places}"
            return Deed(RUSSIA, clause, (hex,), objective=True, hex=hex)
        case f.CutOff(units):
            return Deed(sides[units[0]], "had {things} cut off from supply", units)
        case f.AirDropped(side, _, units):
            return Deed(side, "dropped supplies to {things}", units)
    return None


def _march(state: State, fact: Fact) -> March | None:
    match fact:
        case f.Deployed(unit, hex) | f.Landed(unit, hex) | f.Moved(unit=unit, path=(*_, hex)):
            return March(state.board.sides[unit], unit, hex)
    return None


def _places(state: State) -> dict[Hex, str]:
    return {hex: name for hex, row in state.board.land.items() if (name := row.city or row.label)}


def _casualty(state: State, fact: Fact) -> Casualty | None:
    if not isinstance(fact, f.Reduced | f.Eliminated):
        return None
    gone = isinstance(fact, f.Eliminated)
    steps = 2 if gone and not state.units[fact.unit].reduced else 1
    side = state.board.sides[fact.unit]
    return Casualty(side, fact.unit, place(state, fact.hex), steps, gone, fact.hex)


def _metrics(state: State) -> Iterator[Metric]:
    cities = Counter(state.control.values())
    factors = {side: sum(state.factor(unit) for unit, _ in state.on_map(side)) for side in SIDES}
    yield Metric("industrial centres wrecked", {RUSSIA: len(state.wrecked)})
    yield Metric("cities held", {side: cities[side] for side in SIDES})
    yield Metric("combat factors on the map", factors)


def _fates(state: State) -> Iterator[Fate]:
    for id, unit in state.units.items():
        if unit.hex:
            marks = ", reduced" * unit.reduced + ", out of supply" * unit.out_of_supply
            condition = f"at {place(state, unit.hex)}{marks}"
        elif unit.status == "waiting":
            condition = "not called up" if unit.due is None else "yet to enter"
        else:
            lasting = " for good" * (unit.status == "gone")
            condition = "defected" if unit.defected else f"eliminated{lasting}"
        yield Fate(state.board.sides[id], id, state.board.counters[id].name, condition)


REPORTING: Reporting[State] = Reporting(
    deed=_deed,
    march=_march,
    attack=attack,
    odds=odds,
    places=_places,
    casualty=_casualty,
    measure="step",
    metrics=_metrics,
    fates=_fates,
)
