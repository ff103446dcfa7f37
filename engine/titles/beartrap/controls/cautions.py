"""What a player should know before an order is sent."""

from collections.abc import Iterator

from engine.table.core.types import Command, Side
from engine.table.title.presentation import listed
from engine.titles.beartrap import commands as c
from engine.titles.beartrap.indirect import BOMBARD
from engine.titles.beartrap.names import all_named, named
from engine.titles.beartrap.routes import shelled_hexes
from engine.titles.beartrap.state import State


def notes(view: State, side: Side, command: Command) -> Iterator[str]:
    if isinstance(command, c.Bombard | c.Interdict):
        yield _spotter(view, command.spotter)
    if isinstance(command, c.Bombard):
        yield from _scatter(view, command)


def _spotter(view: State, leader: str | None) -> str:
    if leader is None:
        return "No leader spots, so no leader's action is used."
    if view.pieces[leader].activated:
        return f"{named(view, leader)} spots. He has used his action already."
    paid = ", and one of this chit's activations" * (view.the_chit.points is not None)
    return f"{named(view, leader)} spots. That takes his action for the turn{paid} (rule 6.5)."


def _scatter(view: State, order: c.Bombard) -> Iterator[str]:
    assert BOMBARD.forecast
    forecast = BOMBARD.forecast(view, order)
    if wasted := forecast["chances"].get("scattered"):
        kills = (
            f"{(1 - wasted) * each['chances'].get('eliminated', 0):.0%} for {each['target']}"
            for each in forecast["targets"]
        )
        overall = f" With it, the chance to eliminate is {listed(kills)}."
        yield (
            f"A scatter roll comes first, and wastes the fire {wasted:.0%} of the time "
            f"(rule 6.5.1).{overall * bool(forecast['targets'])}"
        )


def warnings(view: State, side: Side, command: Command) -> Iterator[str]:
    entered: tuple[str | None, ...] = ()
    match command:
        case c.Assault(hex, units, level):
            entered = (hex,)
            if any(view.pieces[each].side != side for each in view.at(hex, level)):
                lost = dict.fromkeys(view.with_passengers(list(units)))
                yield (
                    "If the assault is lost, every attacker is eliminated: "
                    f"{all_named(view, lost)} (rule 7.3)."
                )
        case c.Move(path=path):
            entered = path
        case c.Unload(carrier, hex=hex) if hex != view.where(carrier):
            entered = (hex,)
    if shelled := sorted(shelled_hexes(view).intersection(entered)):
        yield f"Interdiction fire may disrupt a unit that enters {listed(shelled)} (rule 6.5.3)."
