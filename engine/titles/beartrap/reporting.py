"""Into a Bear Trap, summed up."""

from collections import Counter
from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Fact
from engine.table.title.reporting import Casualty, Deed, Fate, March, Metric, Reporting
from engine.titles.beartrap import facts as f
from engine.titles.beartrap import victory
from engine.titles.beartrap.attack_wording import attack, odds
from engine.titles.beartrap.names import place
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, SECURITY, SIDES

_OFF_THE_MAP = {
    "waiting": "not seen on the map",
    "aboard": "not seen on the map",
    "arriving": "about to be placed",
    "battery": "firing from off the map",
    "eliminated": "eliminated",
    "exited": "left the map",
    "withdrawn": "out of the game",
}


def _deed(state: State, fact: Fact) -> Deed | None:
    def by(unit: str, clause: str, *things: str) -> Deed:
        return Deed(state.pieces[unit].side, clause, things)

    match fact:
        case f.ArrivalsRolled(_, units) if units:
            return Deed(CHECHENS, "raised {count} unit{s}", units)
        case f.Moved(unit=unit, origin=None):
            return by(unit, "brought on {count} unit{s}", unit)
        case f.BlockBuilt(_, hex):
            return Deed(CHECHENS, "blocked the road{s} {places}", (hex,), hex=hex)
        case f.Returned(unit):
            return by(unit, "got back {things}", unit)
        case f.Exited(units):
            return by(units[0], "took {things} off the map", *units)
        case f.ControlChanged(hex, side):
            clause = "took {things}" if side == RUSSIA else "won back {things}"
            return Deed(side, clause, (_places(state).get(hex, hex),), objective=True, hex=hex)
    return None


def _march(state: State, fact: Fact) -> March | None:
    match fact:
        case f.Placed(unit, hex, _, None) | f.Moved(unit=unit, path=(*_, hex)):
            return March(state.pieces[unit].side, unit, hex)
    return None


def _places(state: State) -> dict[Hex, str]:
    return {
        hex: f"the {row.landmark}{' building' * (row.landmark == SECURITY)}"
        if row.landmark
        else row.label
        for hex, row in state.board.hexes.items()
        if row.landmark or row.label
    }


def _casualty(state: State, fact: Fact) -> Casualty | None:
    if not isinstance(fact, f.Eliminated):
        return None
    side = state.pieces[fact.unit].side
    return Casualty(side, fact.unit, place(state, fact.hex), 1, True, fact.hex)


def _metrics(state: State) -> Iterator[Metric]:
    awards, held = list(victory.awards(state)), Counter(state.control.values())
    present = Counter(piece.side for id, piece in state.pieces.items() if state.where(id))
    yield Metric("victory points", {side: victory.total(awards, side) / 2 for side in SIDES})
    yield Metric("landmark hexes held", {side: held[side] for side in SIDES})
    yield Metric("units on the map", {side: present[side] for side in SIDES})


def _fates(state: State) -> Iterator[Fate]:
    for id, piece in state.pieces.items():
        if hex := state.where(id):
            aboard = f", aboard {piece.carrier}" * bool(piece.carrier)
            status = f", {piece.status}" * (piece.status != "normal")
            condition = f"at {place(state, hex, piece.level)}{aboard}{status}"
        else:
            condition = _OFF_THE_MAP[piece.place]
        yield Fate(
            piece.side, id, state.counter(id).name if piece.counter else "unknown", condition
        )


REPORTING: Reporting[State] = Reporting(
    deed=_deed,
    march=_march,
    attack=attack,
    odds=odds,
    places=_places,
    casualty=_casualty,
    measure="unit",
    metrics=_metrics,
    fates=_fates,
)
