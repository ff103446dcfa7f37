"""What can be chosen in each command, and the commands that are too many to list."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision, Side
from engine.table.title.controls import FieldOption, OrderField, OrderForm, form, options
from engine.table.title.presentation import capital
from engine.table.title.question import allowed
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import entry
from engine.titles.beartrap.acting import cannot_act, going_on
from engine.titles.beartrap.activation import Activation, ready
from engine.titles.beartrap.assault import ASSAULT
from engine.titles.beartrap.chits import battalions
from engine.titles.beartrap.controls.labels import COMPASS
from engine.titles.beartrap.indirect import BOMBARD, INTERDICT
from engine.titles.beartrap.manoeuvres import FACE
from engine.titles.beartrap.movement import free_to_move
from engine.titles.beartrap.names import place
from engine.titles.beartrap.sight import reach
from engine.titles.beartrap.spotting import leaders
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA, Facing
from engine.titles.beartrap.transport import LOAD

TARGET_HEX = OrderField(name="hex", label="Target hex", any_hex=True)
PATH = OrderField(
    name="path",
    label="Path, hex by hex to the end",
    any_hex=True,
    several=True,
    ranked=True,
    blank="The cheapest way",
    minor=True,
)
MOVING = OrderField(
    name="moving",
    label="After the shot",
    options=options({False: "Stay", True: "Move on, at +1 to the shot"}),
)
GOAL = OrderField(name="to", label="Destination", any_hex=True, blank="Its objective")


def unit_options(view: State, units: Iterable[str]) -> list[FieldOption]:
    def described(unit: str) -> str:
        if view.pieces[unit].counter is None:
            return unit
        counter = view.counter(unit)
        return f"{unit}, {counter.name}" + f" of {counter.formation}" * ("/" in counter.formation)

    return options({unit: described(unit) for unit in units})


def _compass(ways: Iterable[Facing]) -> list[FieldOption]:
    return options({way: capital(COMPASS[way]) for way in ways})


def facing(view: State, blank: str | None) -> OrderField:
    ways = _compass(view.board.facings)
    return OrderField(name="face", label="Facing", options=ways, blank=blank, minor=bool(blank))


def several(view: State, label: str, units: Iterable[str], blank: str | None = None) -> OrderField:
    named = unit_options(view, units)
    return OrderField(name="units", label=label, options=named, several=True, blank=blank)


def spotting(view: State, able: Iterable[str]) -> Iterator[OrderField]:
    named = unit_options(view, able)
    yield OrderField(name="spotter", label="Spotter", options=named, blank="The best leader")
    yield OrderField(
        name="unspotted",
        label="Spotting",
        options=options({True: "Unspotted, to spare his action"}),
        blank="By a leader, if one can",
    )


def entrance(view: State, units: Iterable[str]) -> OrderField:
    hexes = sorted({hex for unit in units for hex in entry.entry_hexes(view, unit)})
    named = options({hex: place(view, hex) for hex in hexes})
    return OrderField(name="entry", label="Enter at", options=named, blank="Any entry hex")


def of(view: State, side: Side, command: Command) -> Iterator[OrderField]:
    match command:
        case c.Plan():
            yield from _plan(view)
        case c.Place(unit, aboard=None) if not view.counter(unit).leader:
            yield facing(view, "Toward the nearest enemy")
        case c.Move(unit):
            yield from [] if view.counter(unit).leader else [facing(view, "The way that it goes")]
            yield PATH
        case c.Convoy():
            waiting = (u for u in view.those("waiting", RUSSIA) if not cannot_act(view, u))
            yield from (GOAL, entrance(view, waiting))
        case c.Load(carrier):
            near = view.at(view.hex_of(carrier), "ground", side)
            able = (u for u in near if allowed(LOAD.check, view, c.Load(carrier, (u,))))
            yield several(view, "Who gets aboard", able)
        case c.Unload(carrier):
            yield several(view, "Who gets down", view.pieces[carrier].passengers, "Everyone")
            yield facing(view, "Away from the carrier")
        case c.Fire(unit):
            action = going_on(view, unit)
            if view.pieces[unit].status == "normal" and not (action and action.spent):
                yield MOVING
            yield facing(view, "As it must")
        case c.Bombard() | c.Interdict():
            yield TARGET_HEX
            yield from spotting(view, leaders(view, side))
        case c.Assault():
            yield several(view, "Attackers", _able_to_assault(view, side, command))


def _plan(view: State) -> Iterator[OrderField]:
    if view.historical:
        yield OrderField(
            name="chits",
            label="Chits, first to last; any others follow",
            options=options({chit: chit for chit in battalions(view)}),
            several=True,
            ranked=True,
            blank="Their usual order",
        )
    counters = [view.counter(unit) for unit in view.those("waiting", RUSSIA)]
    riders = view.options["tank-passengers"] and not view.historical
    carriers = [each.unit for each in counters if each.vehicle and (riders or not each.tank)]
    foot = [each.unit for each in counters if not each.vehicle]
    load = [
        OrderField(name="carrier", label="Carrier", options=unit_options(view, carriers)),
        replace(several(view, "A unit and a leader", foot), name="passengers"),
    ]
    yield OrderField(
        name="loads", label="Loads", each=load, several=True, blank="All dealt at random"
    )


def _able_to_assault(view: State, side: Side, order: c.Assault) -> Iterator[str]:
    """Alone, or beside one of those who go in already."""
    near = [u for hex in view.board.grid.within(order.hex, 1) for u in view.at(hex, side=side)]
    for unit in view.with_passengers(near):
        parties = [(unit,), *((unit, other) for other in order.units)]
        if unit in order.units or any(
            allowed(ASSAULT.check, view, replace(order, units=party)) for party in parties
        ):
            yield unit


def forms(view: State, decision: Decision, unit: str | None) -> Iterator[OrderForm]:
    if decision.kind != Activation.kind:
        return
    if unit is None:
        yield from _free_turns(view)
        yield from _at_any_hex(view, [each for each in ready(view) if view.counter(each).off_map])
    elif view.counter(unit).heavy and view.where(unit):
        yield from _at_any_hex(view, [unit])


def _free_turns(view: State) -> Iterator[OrderForm]:
    """3.4: a unit in the middle of its action. These spend nothing, and so are no candidates."""
    for unit in (action.unit for action in view.open_actions):
        others = (way for way in view.board.facings if way != view.pieces[unit].facing)
        if ways := [way for way in others if allowed(FACE.check, view, c.Face(unit, way))]:
            field = replace(facing(view, None), options=_compass(ways))
            yield form(c.Face, f"Turn {unit}", field, unit=unit)


def _at_any_hex(view: State, units: list[str]) -> Iterator[OrderForm]:
    """The candidates aim only where the enemy is, so a battery may have none."""

    def in_range(unit: str) -> Iterable[Hex]:
        if origin := view.where(unit):
            return view.board.grid.within(origin, reach(view, unit))
        return *view.board.landmarks, *view.board.hexes

    for kind, deed in (c.Bombard, BOMBARD), (c.Interdict, INTERDICT):
        able = [u for u in units if any(allowed(deed.check, view, kind(u, h)) for h in in_range(u))]
        if able:
            firer = OrderField(name="unit", label="With", options=unit_options(view, able))
            spotters = spotting(view, leaders(view, view.the_chit.side))
            yield form(kind, f"{kind.__name__} any hex", firer, TARGET_HEX, *spotters)


def costs(view: State, decision: Decision, unit: str) -> dict[Hex, float]:
    mover = free_to_move(view, unit) if decision.kind == Activation.kind else None
    if mover is None:
        return {}
    ground = ((hex, route) for (hex, level), route in mover.routes().items() if level == "ground")
    return {hex: min(route.cost, mover.left) / 2 for hex, route in ground if route.path}
