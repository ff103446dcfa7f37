"""The odds of an attack and the cost of a path, for a player who is still planning."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.record.canon import Json, plain_object
from engine.table.core.types import Refusal, Side, Tagged
from engine.table.orders.context import Context
from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.routes import (
    ROUTE,
    UNITS_EACH_FROM,
    UNITS_FROM,
    hexes_entered,
    with_origins,
)
from engine.table.title.enquiries import Enquiries, Objection, Odds, PathCost, PathStep, Reply
from engine.table.title.presentation import listed
from engine.titles.visegrad.changes import put
from engine.titles.visegrad.combat import Combat, forecast_of
from engine.titles.visegrad.commands import Aircraft, Attack, Move
from engine.titles.visegrad.facts import Moved
from engine.titles.visegrad.judging import workings
from engine.titles.visegrad.movement import Movement
from engine.titles.visegrad.names import column, place
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.occupation import hexes_that_hasten
from engine.titles.visegrad.odds import cyber_table_open, defenders, odds
from engine.titles.visegrad.overlays import OVERLAYS
from engine.titles.visegrad.phases import check_land
from engine.titles.visegrad.routes import Mover, Path
from engine.titles.visegrad.sheets import CombatTable
from engine.titles.visegrad.shorthand import TARGET, at_its_hex
from engine.titles.visegrad.state import State

#: Half points, more than any path across the map costs.
_UNLIMITED = 10**6


class AttackOdds(Tagged, frozen=True):
    hex: Hex
    units: tuple[str, ...]
    origins: dict[str, Hex]
    air: Aircraft | None = None
    table: CombatTable | None = None


class PathOf(Tagged, frozen=True):
    unit: str
    route: tuple[Hex, ...]
    via: tuple[Hex, ...] = ()
    origin: Hex | None = None


class SightOf(Tagged, frozen=True):
    text: str


def _answer(view: State, enquiry: AttackOdds | PathOf | SightOf) -> Reply:
    if isinstance(enquiry, SightOf):
        raise Refusal("11.0", "Visegrad has no line of sight: a unit attacks the hexes next to it.")
    return _attack(view, enquiry) if isinstance(enquiry, AttackOdds) else _path(view, enquiry)


def _suppose(view: State, unit: str, hex: Hex, reply: Reply) -> None:
    check_land(view, hex, "9.2")
    if view.holder(hex) == enemy(view.board.sides[unit]):
        raise Refusal("9.2", f"The enemy holds {hex}, so {unit} cannot be there.")
    if view.units[unit].hex != hex:
        put(view, unit, hex)
        reply.notes.append(f"This supposes {unit} in {hex}, supplied as it is now.")


def _attack(view: State, asked: AttackOdds) -> Reply:
    reply, side = Reply(), view.board.sides[asked.units[0]]
    check_land(view, asked.hex, "11.0")
    if any(view.board.sides[unit] != side for unit in asked.units):
        raise Refusal("11.0", "The attackers must all be of one side.")
    for unit, hex in asked.origins.items():
        _suppose(view, unit, hex, reply)
    if view.side != side:
        view.fought = []
    for unit in asked.units:
        if view.units[unit].hex not in view.board.steps[asked.hex]:
            message = f"{unit} is not next to {asked.hex}. Name a hex that is: {unit} from HEX."
            raise Refusal("11.0", message)
    try:
        Combat().check_order(view, side, Attack(asked.hex, asked.units))
    except Refusal as refusal:
        view.fought = []
        Combat().check_order(view, side, Attack(asked.hex, asked.units))
        reply.objection = Objection.of(refusal)
        reply.notes.append("These are the odds for a later turn, if nothing else changes.")
    reply.odds = list(_odds(view, side, asked))
    if asked.air and view.forces[enemy(side)].ready:
        reply.notes.append("If both sides fly, an air combat decides which aircraft counts (13.2).")
    return reply


def _odds(view: State, side: Side, asked: AttackOdds) -> Iterator[Odds]:
    """As asked, and then as each choice that is still open would change it."""
    may_fly = bool(view.forces[enemy(side)].ready)
    skies = {"": [side] if asked.air else []}
    skies |= {", if only the defender has air support": [enemy(side)]} if may_fly else {}
    tables: list[CombatTable] = [asked.table or "assault"]
    if asked.table is None and cyber_table_open(view, side):
        tables.append("cyber")
    defending = defenders(view, asked.hex)
    parties = f"{listed(asked.units)} against {listed(defending)} in {place(view, asked.hex)}"
    for table in tables:
        for case, air in skies.items():
            found = odds(view, asked.hex, asked.units, defending, air)
            forecast = forecast_of(view, asked.hex, found, table)
            forecast.defender_may_fly = may_fly and not case
            about = (
                f"{parties}{case}: {found.attack} to {found.defence} is {column(forecast.odds)}, "
                f"fought at {column(forecast.column)} on the {table} table."
            )
            yield Odds(about=about, forecast=plain_object(forecast))


def _path(view: State, asked: PathOf) -> Reply:
    reply, unit, side = Reply(), asked.unit, view.board.sides[asked.unit]
    if asked.origin:
        _suppose(view, unit, asked.origin, reply)
    elif view.units[unit].hex is None and unit not in view.waiting(side):
        raise Refusal(
            "9.0", f"{unit} is neither on the map nor due. Say where it starts: from HEX."
        )
    if unit in view.moved:
        view.moved, view.interdicted = [], []
        reply.notes.append(f"{unit} has moved, so this is for its next move.")
    path = hexes_entered([*asked.via, *asked.route], view.units[unit].hex)
    move = Move(unit, path=path) if path[1:] else Move(unit, to=path[0])
    mover = Mover(view, unit)
    try:
        checked = Movement().check_order(view, side, move)
        assert isinstance(checked, Move)
        path = checked.path
    except Refusal as refusal:
        path = _cheapest(view, unit, move.to) or path if move.to else path
        if not _joined_up(mover, path):
            raise
        reply.objection = Objection.of(refusal)
    costs = [
        mover.step_cost(start, hex) if start else _arriving(mover)[hex]
        for start, hex in zip((mover.origin, *path), path, strict=False)
    ]
    reasons = workings(view, Moved(unit, mover.origin, path, tuple(costs), mover.allowance, None))
    reply.path = PathCost(
        unit=unit,
        steps=list(map(PathStep.of, path, costs, reasons)),
        cost=sum(costs) / 2,
        allowance=mover.allowance / 2,
        legal=reply.objection is None,
    )
    reply.notes += _risks(mover, path)
    return reply


def _arriving(mover: Mover) -> dict[Hex, int]:
    return dict(mover.arrival.hexes) if mover.arrival else {}


def _cheapest(view: State, unit: str, goal: Hex) -> Path | None:
    """However far it is."""
    mover = Mover(view, unit)
    mover.allowance, mover.interdicted = _UNLIMITED, False
    return mover.routes(safe=False).get(goal)


def _joined_up(mover: Mover, path: Path) -> bool:
    steps, pairs = mover.state.board.steps, zip((mover.origin, *path), path, strict=False)
    return all(hex in (steps[start] if start else _arriving(mover)) for start, hex in pairs)


def _risks(mover: Mover, path: Path) -> Iterator[str]:
    if rolls := mover.e77_rolls(path):
        yield f"The E77 may hold it up in {listed(rolls)} (9.6)."
    hastening = hexes_that_hasten(mover.state, mover.counter.side)
    if hexes := [hex for hex in path if hex in hastening]:
        yield f"Entering {hexes[0]} hastens an intervention (12.0)."


def _placed(value: Json, context: Context) -> Json:
    return with_origins(at_its_hex(value, context), context)


_ODDS = "odds [of|for|on] [attack|attacking]"
_HOW = "[air|cas=air:cas] [sac=air:sac] [{table:assault|cyber}]"
_LOOSELY = "[[with] air|cas=air:cas] [[with] sac=air:sac] [[on] {table:assault|cyber} [table]]"

ENQUIRIES = Enquiries(
    forms=(
        Form(AttackOdds, f"odds {{hex}} with {UNITS_FROM} {_HOW}", with_origins),
        Form(PathOf, "path {unit} [from {origin:hex}] {route:hex+}"),
        Shorthand(AttackOdds, f"{_ODDS} {TARGET} with|by {UNITS_EACH_FROM} {_LOOSELY}", _placed),
        Shorthand(
            AttackOdds,
            f"odds [of|for] {UNITS_EACH_FROM} attack|attacks|attacking|vs|against|on {TARGET}"
            f" [from {{origins:hex+}}] {_LOOSELY}",
            _placed,
        ),
        Shorthand(PathOf, f"path|cost|move [of|for] [move] {{unit}} {ROUTE}"),
        Shorthand(SightOf, "sight|los {text}"),
    ),
    answer=_answer,
    overlays=OVERLAYS,
)
