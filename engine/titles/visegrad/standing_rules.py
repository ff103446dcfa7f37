"""Obey standing orders. Each answer is tried in turn, so a default follows an order that fails."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from engine.grid.hexes import Hex
from engine.table.core.commands import StandingOrder
from engine.table.core.types import Command, Decision, Gap, Side
from engine.table.title.standing import StandingRules
from engine.titles.visegrad import commands as c
from engine.titles.visegrad import standing as s
from engine.titles.visegrad.air_combat import wants_to_bid
from engine.titles.visegrad.cyberwar import possible_levels
from engine.titles.visegrad.interdiction import unopposed
from engine.titles.visegrad.losses import survivors
from engine.titles.visegrad.odds import odds
from engine.titles.visegrad.retreats import retreat_hexes, retreating
from engine.titles.visegrad.state import State
from engine.titles.visegrad.supply import has_supply_path, sources

Kind = TypeVar("Kind", bound=StandingOrder)
_CLASSES = ("centres", "cities", "all")


class Orders:
    """One side's orders, and its view."""

    def __init__(self, view: State, side: Side, orders: Sequence[s.Order]) -> None:
        self.view, self.side, self.all = view, side, orders
        self.defaults = s.Defaults() in orders
        self.forces = view.forces[side]

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [order for order in self.all if isinstance(order, kind)]

    def on(self, kind: type[Kind], hex: Hex, units: Iterable[str], default: Kind) -> Kind | None:
        """The order with the narrowest target; among equals, the first given."""
        board = self.view.board
        classes = {"centres": hex in board.centres, "cities": hex in board.cities}
        for targets in set(units), {hex}, {name for name in classes if classes[name]}, {"all"}:
            for order in self.of(kind):
                if getattr(order, "target", None) in targets:
                    return order
        return default if self.defaults else None

    def aircraft(self, wanted: c.Aircraft, keep: int = 0) -> c.Aircraft | None:
        ready = self.forces.ready
        if sum(air.ready for air in self.forces.air.values()) <= keep:
            return None
        return wanted if wanted in ready else ready[0]


def _cyber(o: Orders) -> Iterator[Command]:
    levels = possible_levels(o.view, o.side)
    for order in [*o.of(s.CyberLevel)[-1:], *[s.CyberLevel(o.forces.level)] * o.defaults]:
        level = min(max(order.level, levels[0]), levels[-1])
        yield c.Cyber(level, level if order.alone is None else min(order.alone, level))


def _lower_cyber(o: Orders) -> Iterator[Command]:
    for order in [*o.of(s.CyberLevel)[-1:], *[s.CyberLevel(0)] * o.defaults]:
        yield c.LowerCyber(
            o.forces.level if order.alone is None else min(order.alone, o.forces.level)
        )


def _interdict(o: Orders) -> Iterator[Command]:
    for order in o.of(s.Interdictions):
        for target in order.targets:
            hex = o.view.units[target].hex if target in o.view.units else target
            if hex and (aircraft := o.aircraft(order.aircraft)):
                yield c.Interdict(hex, aircraft)
    if o.of(s.Interdictions) or o.defaults:
        yield c.End("interdiction")


def _intercept(o: Orders) -> Iterator[Command]:
    covered = True
    for hex in unopposed(o.view):
        order = o.on(s.Interceptions, hex, o.view.stacks[hex], s.Interceptions("all", "no"))
        covered &= order is not None
        if order and order.answer == "yes" and (aircraft := o.aircraft(order.aircraft, order.keep)):
            yield c.Intercept(hex, aircraft)
    if (covered or not o.forces.ready) and (o.of(s.Interceptions) or o.defaults):
        yield c.End("interception")


def _support(o: Orders) -> Iterator[Command]:
    view, battle, attack = o.view, o.view.the_battle, o.view.the_battle.order
    if order := o.on(s.AirSupport, attack.hex, attack.defenders, s.AirSupport("all", "always")):
        column = odds(view, attack.hex, attack.attackers, attack.defenders).unshifted
        low, high = (view.board.column(int(each)) for each in (order.odds or "0-9999").split("-"))
        wanted = order.when == "always" or (order.when == "opposed" and bool(battle.air))
        yield c.Support(
            o.aircraft(order.aircraft, order.keep) if wanted and low <= column <= high else None
        )


def _bid(o: Orders) -> Iterator[Command]:
    view, hex = o.view, o.view.the_air_combat.hex
    units = [*view.stacks[hex], *(view.battle.order.attackers if view.battle else ())]
    if order := o.on(s.Bids, hex, units, s.Bids(0)):
        bids = wants_to_bid(view, o.side, c.Bidding(order.max, order.lead, order.keep))
        yield c.Bid() if bids else c.Pass()


def _mobile_assault(o: Orders) -> Iterator[Command]:
    view, hex, units = o.view, o.view.the_battle.order.hex, survivors(o.view, o.side)
    prized = hex in view.board.centres or hex in view.board.cities
    default = s.MobileAssaults("all", "safe" if prized else "retreat")
    if order := o.on(s.MobileAssaults, hex, units, default):
        safe = order.answer == "safe" and not any(view.units[unit].reduced for unit in units)
        yield c.Hold() if order.answer == "hold" or safe else c.GiveWay()


def _lose(o: Orders) -> Iterator[Command]:
    units, orders = survivors(o.view, o.side), o.of(s.Losses)
    ranked = [unit for order in orders for unit in order.units if unit in units]
    first = next(
        (order.first for order in orders if order.first), "weakest" if o.defaults else None
    )
    if first:
        sign = 1 if first == "weakest" else -1
        ranked += sorted(units, key=lambda unit: (sign * o.view.factor(unit), unit))
    yield c.Lose(tuple(dict.fromkeys(ranked))[: o.view.the_battle.losses[o.side]])


def _retreat(o: Orders) -> Iterator[Command]:
    view, grid = o.view, o.view.board.grid
    for unit in sorted(retreating(view, o.side), key=lambda unit: (-view.factor(unit), unit)):
        if not (hexes := retreat_hexes(view, unit)):
            continue
        order = o.on(s.Retreats, view.hex_of(unit), [unit], s.Retreats("all"))
        if order and order.toward:
            yield c.Retreat(unit, min((grid.distance(h, order.toward), h) for h in hexes)[1])
        yield from (c.Retreat(unit, hex) for hex in (order.to if order else ()))
        if o.defaults:
            yield c.Retreat(unit, _safest(view, unit, hexes))


def _safest(view: State, unit: str, hexes: list[Hex]) -> Hex:
    board, homes = view.board, sources(view, unit)

    def danger(hex: Hex) -> tuple[bool, int, int, Hex]:
        far = min((board.grid.distance(hex, home) for home in homes), default=0)
        return not has_supply_path(view, unit, hex), far, -board.best_defence(hex).shift, hex

    return min(hexes, key=danger)


#: By kind of decision: the word for it in orders, and how they are obeyed.
_DUTIES = {
    "cyber": ("cyber", _cyber),
    "cyber-lowering": ("cyber", _lower_cyber),
    "interdiction": ("interdict", _interdict),
    "interception": ("intercept", _intercept),
    "support": ("support", _support),
    "bid": ("bid", _bid),
    "mobile-assault": ("ma", _mobile_assault),
    "losses": ("lose", _lose),
    "retreat": ("retreat", _retreat),
}
_NEEDS = (
    Gap("cyber", "your next Cyberwar Level", "standing cyber 4 alone 1"),
    Gap("interdiction", "your interdictions before the enemy moves", "standing interdict none"),
    Gap("interception", "whether to intercept", "standing intercept all no"),
    Gap("support", "air support in defence", "standing support all always"),
    Gap("bid", "cyber bids in air combat", "standing bid max 1"),
    Gap("mobile-assault", "holding or giving way", "standing ma all safe"),
    Gap("losses", "which units to lose", "standing lose weakest"),
    Gap("retreat", "where to retreat", "standing defaults"),
)


def _asks(orders: Sequence[s.Order], subject: str) -> bool:
    return any(isinstance(order, s.Ask) and order.decision == subject for order in orders)


def _answers(view: State, decision: Decision, orders: Sequence[s.Order]) -> Iterable[Command]:
    subject, duty = _DUTIES.get(decision.kind, ("", None))
    return (
        () if duty is None or _asks(orders, subject) else duty(Orders(view, decision.side, orders))
    )


def _gaps(view: State, side: Side, orders: Sequence[s.Order]) -> Iterator[Gap]:
    o = Orders(view, side, orders)
    for gap in _NEEDS:
        subject = _DUTIES[gap.kind][0]
        given: list[Any] = [order for order in orders if order.subject == subject]
        if _asks(orders, subject) or not (given or o.defaults):
            yield gap
        elif not o.defaults and (bare := ", ".join(_left_out(o, given))):
            yield Gap(gap.kind, f"{gap.about}, for {bare}", gap.example)


def _left_out(o: Orders, given: list[Any]) -> Iterator[str]:
    """The units on the map for which the orders on one subject might give no answer."""
    view, kind = o.view, type(given[0])
    for unit, hex in view.on_map(o.side):
        if kind is s.Losses:
            covered = any(order.first or unit in order.units for order in given)
        elif kind is s.Retreats:
            order = o.on(s.Retreats, hex, [unit], given[0])
            covered = bool(order and (order.toward or set(order.to) & set(view.board.steps[hex])))
        else:
            covered = not hasattr(given[0], "target") or bool(
                o.on(kind, hex, view.stacks[hex], given[0])
            )
        if not covered:
            yield unit


def _warnings(side: Side, orders: Sequence[s.Order]) -> Iterator[str]:
    given = {order.subject for order in orders}
    idle = [w for w in ("interdict", "intercept", "bid") if w not in given and not _asks(orders, w)]
    if s.Defaults() in orders and idle:
        yield f"Under the defaults you never {' or '.join(idle)}; that takes an order of your own."


def _objection(view: State, side: Side, order: s.Order) -> str | None:
    board = view.board
    hexes = [*order.to, *filter(None, [order.toward])] if isinstance(order, s.Retreats) else []
    if isinstance(order, s.Retreats) and bool(order.to) == bool(order.toward):
        return "A standing retreat goes either to a list of hexes or toward one."
    if isinstance(order, s.Losses) and bool(order.units) == bool(order.first):
        return "A standing loss names either units, or the weakest or the strongest."
    if isinstance(order, s.AirSupport) and order.odds:
        low, high = map(int, order.odds.split("-"))
        if low > high:
            return f"The odds run from low to high, as in {high}-{low}."
    targets = [each for each in [getattr(order, "target", "all")] if each not in _CLASSES]
    names = [*targets, *getattr(order, "targets", ()), *getattr(order, "units", ())]
    for name in names:
        foreign = board.sides.get(name) not in (None, side)
        if (
            name in board.sides
            and foreign != (order.subject == "interdict")
            and order.subject != "bid"
        ):
            whose = "your own" if foreign else "enemy"
            return f"A standing {order.subject} names {whose} units, not {name}."
    unknown = [name for name in names if name not in board.sides and name not in board.land]
    unknown += [hex for hex in hexes if hex not in board.land]
    return f"There is no unit or land hex {unknown[0]!r}." if unknown else None


STANDING_RULES = StandingRules(
    answers=_answers, gaps=_gaps, warnings=_warnings, objection=_objection
)
