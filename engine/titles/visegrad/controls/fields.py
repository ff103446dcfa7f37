"""What can be chosen in each command, beyond what the candidates differ in."""

from collections.abc import Iterable, Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision, Side
from engine.table.title.controls import FieldOption, OrderField, numbers, options
from engine.titles.visegrad import commands as c
from engine.titles.visegrad.advances import able_to_advance
from engine.titles.visegrad.combat import able_to_attack
from engine.titles.visegrad.cyberwar import possible_levels
from engine.titles.visegrad.losses import survivors
from engine.titles.visegrad.movement import Movement
from engine.titles.visegrad.odds import cyber_table_open
from engine.titles.visegrad.routes import Mover
from engine.titles.visegrad.state import State

#: More cyber markers than a side ever has on its Track.
_MARKERS = range(21)

_PATH = OrderField(
    name="path",
    label="Path, hex by hex to the end",
    any_hex=True,
    several=True,
    ranked=True,
    blank="The cheapest safe way",
    minor=True,
)
BIDDING = [
    OrderField(name="max", label="Markers to bid, at most", options=numbers(_MARKERS)),
    OrderField(
        name="lead", label="Stop when ahead by", options=numbers(_MARKERS), blank="Any lead"
    ),
    OrderField(name="keep", label="Markers to keep", options=numbers(_MARKERS[1:]), blank="None"),
]


def unit_options(view: State, units: Iterable[str]) -> list[FieldOption]:
    return options({unit: f"{unit}, {view.board.counters[unit].name}" for unit in units})


def _units(view: State, label: str, units: Iterable[str]) -> OrderField:
    strengths = {u: f"{u}, {view.board.counters[u].name} ({view.factor(u)})" for u in units}
    return OrderField(name="units", label=label, options=options(strengths), several=True)


def levels(possible: range) -> list[OrderField]:
    return [
        OrderField(name="level", label="Cyberwar Level", options=numbers(possible)),
        OrderField(
            name="alone",
            label="If the enemy's Level is 0, fall to",
            options=numbers(range(possible.stop)),
            blank="Ask me then",
        ),
    ]


def of(view: State, side: Side, command: Command) -> Iterable[OrderField]:
    match command:
        case c.Cyber():
            return levels(possible_levels(view, side))
        case c.Move():
            return [_PATH]
        case c.Attack():
            return _attack(view, side, command)
        case c.Lose():
            return [_units(view, "Units to lose", survivors(view, side))]
        case c.Advance(units) if units:
            return [_units(view, "Units that advance", able_to_advance(view))]
    return ()


def _attack(view: State, side: Side, attack: c.Attack) -> Iterator[OrderField]:
    cyber = cyber_table_open(view, side)
    yield _units(view, "Attackers", able_to_attack(view, side, attack.hex))
    yield OrderField(
        name="air",
        label="Air support",
        options=options({each: each.upper() for each in view.forces[side].ready}),
        blank="None",
    )
    yield OrderField(
        name="table",
        label="Combat table",
        options=options(
            {"assault": "Assault"} | ({"cyber": "Cyber, for a marker"} if cyber else {})
        ),
        blank="Ask me if there is a choice",
        minor=not cyber,
    )
    yield OrderField(
        name="bid", label="Bids in an air combat", each=BIDDING, blank="Ask me", minor=True
    )
    yield OrderField(
        name="advance",
        label="If the hex is emptied",
        options=options({(): "Do not advance"}),
        blank="Advance those ticked, or else ask me",
        minor=True,
    )
    yield OrderField(
        name="advance",
        label="Units that advance",
        options=unit_options(view, dict.fromkeys((*attack.units, *(attack.advance or ())))),
        several=True,
        blank="",
        minor=True,
    )


def costs(view: State, decision: Decision, unit: str) -> dict[Hex, float]:
    if decision.kind != Movement.kind:
        return {}
    mover = Mover(view, unit)
    paths = mover.routes(safe=False) | mover.routes(safe=True)
    return {hex: sum(mover.costs(path)) / 2 for hex, path in paths.items()}
