"""The events that stop a list: what has happened to a side since it last filed orders."""

from collections.abc import Sequence

from engine.table.core.types import Side
from engine.table.title.presentation import listed
from engine.titles.beartrap.sight import watchers
from engine.titles.beartrap.standing import Known, Order, StopOn
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import LADDER, enemy


def on(chit: str, orders: Sequence[Order]) -> StopOn | None:
    """The chit's own, or else the one for all."""
    stops: dict[str | None, StopOn] = {o.target: o for o in orders if isinstance(o, StopOn)}
    return stops.get(chit) or stops.get(None)


def known(view: State, side: Side) -> Known:
    own = {unit: view.pieces[unit].status for unit, _ in view.in_play(side)}
    return Known(
        lost=tuple(view.those("eliminated", side)),
        shaken={unit: status for unit, status in own.items() if status != "normal"},
        in_sight=tuple(u for u, hex in view.in_play(enemy(side)) if any(watchers(view, side, hex))),
    )


def happened(view: State, side: Side, stop: StopOn) -> str | None:
    """The first of the named events that has, in words."""
    then, now = stop.known or Known(), known(view, side)
    found = {
        "loss": ("you have lost", [unit for unit in now.lost if unit not in then.lost]),
        "hit": (
            "the enemy has hit",
            [
                unit
                for unit, status in now.shaken.items()
                if LADDER.index(status) > LADDER.index(then.shaken.get(unit, "normal"))
            ],
        ),
        "sighting": ("you now see", [unit for unit in now.in_sight if unit not in then.in_sight]),
    }
    news = (found[event] for event in stop.events if event in found)
    return next((f"{words} {listed(units)}" for words, units in news if units), None)
