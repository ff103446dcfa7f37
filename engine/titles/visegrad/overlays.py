"""Supply and zones of control, for a player to lay over the map."""

from functools import partial

from engine.table.core.types import Side
from engine.table.title.enquiries import Overlay
from engine.titles.visegrad.names import ADJECTIVES
from engine.titles.visegrad.nations import POLAND, SIDES
from engine.titles.visegrad.state import State
from engine.titles.visegrad.supply import sources, supplied_hexes


def _questions(unit: str | None) -> list[str]:
    return [f"odds {{hex}} with {unit}", f"path {unit} {{hex}}"] if unit else []


def _supply(side: Side, view: State, unit: str | None) -> Overlay:
    """Sources differ by nation, so Poland's units stand for the Allies'."""
    alone = unit if unit in dict(view.on_map(side)) else None
    own = [each for each in view.board.counters.values() if each.side == side]
    usual = min(own, key=lambda each: (each.flying, each.nation != POLAND))
    kind = f"a {'Polish' if usual.nation == POLAND else ADJECTIVES[side]} unit"
    return Overlay(
        side=side,
        unit=alone,
        about=f"The hexes where {alone or kind} has a path to a source of supply",
        rule="7.0",
        hexes=sorted(supplied_hexes(view, alone or usual.unit)),
        sources=sorted(sources(view, alone or usual.unit)),
        questions=_questions(alone),
    )


def _zones(side: Side, view: State, unit: str | None) -> Overlay:
    present = dict(view.on_map(side))
    alone = unit if unit in present else None
    held = {present[alone]} if alone else {*present.values()}
    return Overlay(
        side=side,
        unit=alone,
        about=f"The hexes in the zone of control of {alone or f'some {ADJECTIVES[side]} unit'}",
        rule="8.0",
        hexes=sorted({beside for hex in held for beside in view.board.grid.neighbours[hex]}),
        sources=sorted(held),
        questions=_questions(alone),
    )


OVERLAYS = {
    f"{ADJECTIVES[side].lower()}-{name}": partial(overlay, side)
    for name, overlay in (("supply", _supply), ("zones-of-control", _zones))
    for side in SIDES
}
