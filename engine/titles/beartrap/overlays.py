"""What each side sees, for a player to lay over the map."""

from functools import partial

from engine.table.core.types import Side
from engine.table.title.enquiries import Overlay
from engine.titles.beartrap.names import ADJECTIVES
from engine.titles.beartrap.sight import seen_from
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import SIDES


def _sight(side: Side, view: State, unit: str | None) -> Overlay:
    present = dict(view.in_play(side))
    alone = unit if unit in present else None
    watchers = [alone] if alone else [*present]
    questions = [f"sight {alone} {{hex}}", f"odds fire {alone} at {{hex}}"]
    return Overlay(
        side=side,
        unit=alone,
        about=f"The hexes that {alone or f'some {ADJECTIVES[side]} unit on this map'} sees",
        rule="6.2.1",
        hexes=sorted({hex for each in watchers for hex in seen_from(view, each, present[each])}),
        sources=sorted({present[each] for each in watchers}),
        questions=questions if alone else [],
    )


OVERLAYS = {f"{ADJECTIVES[side].lower()}-sight": partial(_sight, side) for side in SIDES}
