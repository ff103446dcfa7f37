"""Obey standing orders. Each answer is tried in turn, so a default follows an order that fails."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from engine.table.core.types import Command, Decision, Gap, Side
from engine.table.title.question import allowed
from engine.table.title.standing import StandingRules
from engine.titles.beartrap import chit_lists
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import standing as s
from engine.titles.beartrap.activation import ready
from engine.titles.beartrap.bot.filing import orders_ahead
from engine.titles.beartrap.events import Returns
from engine.titles.beartrap.fire import FIRE
from engine.titles.beartrap.replacements import Replacements
from engine.titles.beartrap.spotting import find_spotter
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, RussianChit

DEFAULTS = (
    s.FirstChits(get_args(RussianChit)),
    s.Artillery(("spotted",)),
    s.Dudayev("stays"),
    s.Replacements(),
    s.Returns(()),
    s.Desperation("fire"),
)


def _first_chit(view: State, order: s.FirstChits) -> Iterator[Command]:
    return map(c.FirstChit, order.chits)


def _artillery(view: State, order: s.Artillery) -> Iterator[Command]:
    sizes = {hex: len(view.at(hex, side=CHECHENS)) for _, hex in view.on_map(CHECHENS)}
    held = sorted(sizes, key=lambda hex: (-sizes[hex], hex))
    spotted = [
        hex for hex in held if "spotted" in order.targets and find_spotter(view, hex, None, False)
    ]
    hexes = [h for t in order.targets for h in (spotted if t == "spotted" else [t]) if h in sizes]
    guns = [unit for unit in ready(view) if view.counter(unit).off_map]
    yield from (c.Bombard(unit, hex) for hex in hexes for unit in guns)
    yield c.End("activation")


def _dudayev(view: State, order: s.Dudayev) -> Iterator[Command]:
    if order.answer == "goes":
        yield from map(c.Withdraw, view.those("arriving", CHECHENS))


def _replacements(view: State, order: s.Replacements) -> Iterator[Command]:
    grid, units = view.board.grid, Replacements().waiting(view)
    for hex in filter(None, map(view.where, order.beside)):
        yield from (c.Place(unit, near) for near in (hex, *grid.neighbours[hex]) for unit in units)
    yield c.End("replacements")


def _returns(view: State, order: s.Returns) -> Iterator[Command]:
    question = Returns()
    for kind in order.types if len(view.arrived) < order.max else ():
        for unit in question.waiting(view):
            if view.counter(unit).type in (kind, f"named-{kind}"):
                for hex in order.hexes or question.area(view):
                    yield from (c.Place(unit, hex, "upper"), c.Place(unit, hex, "ground"))
    yield c.End("returns")


def _desperation(view: State, order: s.Desperation) -> Iterator[Command]:
    def lethality(shot: c.Fire) -> float:
        assert FIRE.forecast
        return float(FIRE.forecast(view, shot)["chances"].get("eliminated", 0))

    if order.answer == "fire":
        offered = (shot for unit in ready(view) for shot in FIRE.offers(view, unit))
        shots = [shot for shot in offered if allowed(FIRE.check, view, shot)]
        yield from sorted(filter(lethality, shots), key=lethality, reverse=True)
    yield c.End("activation")


#: By subject: how it is obeyed, whose it is, and what it leaves open if there is no order.
_DUTIES: dict[str, tuple[Callable[[State, Any], Iterator[Command]], Side | None, Gap | None]] = {
    "first-chit": (
        _first_chit,
        RUSSIA,
        Gap("initiative", "the chit that opens a turn", "standing first-chit 1/81 artillery"),
    ),
    "artillery": (
        _artillery,
        RUSSIA,
        Gap("activation", "the artillery chit", "standing artillery spotted"),
    ),
    "replacements": (
        _replacements,
        RUSSIA,
        Gap("replacements", "where the night's replacements go", "standing replacements west"),
    ),
    "dudayev": (_dudayev, CHECHENS, None),
    "returns": (
        _returns,
        CHECHENS,
        Gap("returns", "which units return by the event", "standing returns none"),
    ),
    "desperation": (
        _desperation,
        None,
        Gap("activation", "a desperate bonus activation", "standing desperation fire"),
    ),
}


def _on(subject: str, orders: Sequence[s.Order]) -> list[s.Order]:
    if any(isinstance(order, s.Ask) and order.decision == subject for order in orders):
        return []
    fallback = DEFAULTS if s.Defaults() in orders else ()
    return [order for order in (*orders, *fallback) if order.subject == subject]


def _answers(view: State, decision: Decision, orders: Sequence[s.Order]) -> Iterator[Command]:
    subject = {"initiative": "first-chit", "arrivals": "dudayev"}.get(decision.kind, decision.kind)
    if subject == "activation":
        subject = view.the_chit.name
    for order in _on(subject, orders):
        yield from _DUTIES[subject][0](view, order)


def _gaps(view: State, side: Side, orders: Sequence[s.Order]) -> Iterator[Gap]:
    night_to_come = any(each.night and each.turn > view.turn for each in view.board.turns.values())
    past = {"replacements": not night_to_come, "returns": view.returns_spent}
    for subject, (_, owner, gap) in _DUTIES.items():
        if gap and owner in (None, side) and not past.get(subject) and not _on(subject, orders):
            yield gap
    yield from chit_lists.gaps(view, side, orders)


def _warnings(side: Side, orders: Sequence[s.Order]) -> Iterator[str]:
    if side == RUSSIA and _on("artillery", orders):
        yield "Under a standing order the artillery chit only bombards: no Schmel acts on it."
    if side == CHECHENS and _on("returns", orders)[:1] == [s.Returns(())]:
        yield "You will decline to bring eliminated units back by the random event."


def subjects_of(side: Side) -> list[str]:
    return [subject for subject, duty in _DUTIES.items() if duty[1] in (None, side)]


def _objection(view: State, side: Side, order: s.Order) -> str | None:
    if isinstance(order, chit_lists.ORDERS):
        return chit_lists.objection(view, side, order)
    subject = order.decision if isinstance(order, s.Ask) else order.subject
    if subject and subject not in subjects_of(side):
        return f"Only the other side has a standing order for {subject}."
    hexes = [*getattr(order, "targets", ()), *getattr(order, "hexes", ())]
    if unknown := [hex for hex in hexes if hex != "spotted" and hex not in view.board.hexes]:
        return f"There is no hex {unknown[0]!r}."
    if isinstance(order, s.Returns) and not set(order.hexes) <= set(view.board.landmarks):
        return f"Units return only to landmark hexes: {', '.join(view.board.landmarks)}."
    for unit in order.beside if isinstance(order, s.Replacements) else ():
        counter = view.board.counters.get(unit)
        if counter is None or counter.side != RUSSIA or not counter.leader:
            return f"Replacements go beside a Russian leader, and {unit!r} is not one."
    return None


STANDING_RULES = StandingRules(
    answers=_answers,
    gaps=_gaps,
    warnings=_warnings,
    objection=_objection,
    completed=chit_lists.completed,
    lapsed=chit_lists.lapsed,
    list_step=chit_lists.step,
    bot=orders_ahead,
)
