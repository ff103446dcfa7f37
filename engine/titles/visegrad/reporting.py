"""Visegrad, summed up."""

from collections import Counter
from collections.abc import Iterator

from engine.table.core.types import Fact
from engine.table.title.reporting import Casualty, Deed, Fate, Metric, Reporting
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.names import place
from engine.titles.visegrad.nations import RUSSIA, RUSSIAN_SPHERE, SIDES
from engine.titles.visegrad.state import State


def _deed(state: State, fact: Fact) -> Deed | None:
    sides = state.board.sides
    match fact:
        case f.Deployed(unit):
            return Deed(sides[unit], "deployed {count} unit{s}", (unit,))
        case f.LoyaltyTested(unit, _, True):
            return Deed(sides[unit], "saw {things} defect", (unit,))
        case f.Moved(unit=unit, origin=None):
            return Deed(sides[unit], "brought on {count} fresh unit{s}", (unit,))
        case f.Moved(unit=unit):
            return Deed(sides[unit], "moved {count} unit{s}", (unit,))
        case f.Flew(side):
            return Deed(side, "flew {count} air mission{s}")
        case f.Attacked(side):
            return Deed(side, "made {count} attack{s}")
        case f.Rebuilt(unit):
            return Deed(sides[unit], "rebuilt {things}", (unit,))
        case f.Landed(unit, hex):
            return Deed(sides[unit], "landed {things}", (f"{unit} at {place(state, hex)}",))
        case f.CityTaken(side, hex):
            city = state.board.land[hex]
            verb = "retook" if (city.country in RUSSIAN_SPHERE) == (side == RUSSIA) else "took"
            return Deed(side, verb + " {things}", (place(state, hex),), city.capital)
        case f.CentreWrecked(hex):
            clause = "wrecked the industrial centre{s} in {things}"
            return Deed(RUSSIA, clause, (place(state, hex),), objective=True)
        case f.CutOff(units):
            return Deed(sides[units[0]], "had {things} cut off from supply", units)
        case f.AirDropped(side, _, units):
            return Deed(side, "dropped supplies to {things}", units)
    return None


def _casualty(state: State, fact: Fact) -> Casualty | None:
    if not isinstance(fact, f.Reduced | f.Eliminated):
        return None
    gone = isinstance(fact, f.Eliminated)
    steps = 2 if gone and not state.units[fact.unit].reduced else 1
    return Casualty(state.board.sides[fact.unit], fact.unit, place(state, fact.hex), steps, gone)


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
    deed=_deed, casualty=_casualty, measure="step", metrics=_metrics, fates=_fates
)
