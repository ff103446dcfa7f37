"""A form for each kind of standing order."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement

from engine.table.core.types import Side
from engine.table.title.controls import OrderField, OrderForm, form, numbers, options
from engine.table.title.presentation import capital
from engine.titles.visegrad import standing as s
from engine.titles.visegrad.controls import labels
from engine.titles.visegrad.controls.fields import BIDDING, levels, unit_options
from engine.titles.visegrad.cyberwar import TOP_LEVEL
from engine.titles.visegrad.names import column
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.state import State

_AIRCRAFT = OrderField(
    name="aircraft", label="Aircraft", options=options({"sac": "SAC"}), blank="CAS", minor=True
)
_KEEP = OrderField(
    name="keep",
    label="Aircraft to keep ready",
    options=numbers(range(1, 13)),
    blank="None",
    minor=True,
)


def _one_of(name: str, label: str, answers: Mapping[str, str]) -> OrderField:
    capitals = {value: capital(words) for value, words in answers.items()}
    return OrderField(name=name, label=label, options=options(capitals))


def _in_the_game(view: State, side: Side) -> list[str]:
    own = (id for id in view.units if view.board.sides[id] == side)
    return [id for id in own if view.units[id].status != "gone"]


def _odds(view: State) -> OrderField:
    """Each run of columns, by the odds at which its first and last begin."""
    board, runs = view.board, {}
    for low, high in combinations_with_replacement(range(len(board.odds)), 2):
        ends = dict.fromkeys(column(board.column_name(each)) for each in (low, high))
        runs[f"{board.odds[low]}-{board.odds[high]}"] = " to ".join(ends)
    return OrderField(
        name="odds", label="Only at odds of", options=options(runs), blank="Any", minor=True
    )


def forms(view: State, side: Side) -> Iterator[OrderForm]:
    own, enemies = (unit_options(view, _in_the_game(view, each)) for each in (side, enemy(side)))
    classes = options({value: capital(words) for value, words in labels.CLASSES.items()})
    target = OrderField(name="target", label="For", options=[*classes, *own], any_hex=True)
    yield form(s.CyberLevel, "My Cyberwar Level", *levels(range(TOP_LEVEL + 1)))
    yield form(
        s.Interdictions,
        "Interdiction in the next phase",
        OrderField(
            name="targets",
            label="Enemy units or hexes, the most important first",
            options=enemies,
            any_hex=True,
            several=True,
            ranked=True,
            blank="Nothing",
        ),
        _AIRCRAFT,
        targets=(),
    )
    yield form(
        s.Interceptions,
        "Interception",
        target,
        _one_of("answer", "Intercept", {"yes": "yes", "no": "no"}),
        _KEEP,
        _AIRCRAFT,
    )
    yield form(
        s.AirSupport,
        "Air support in defence",
        target,
        _one_of("when", "Fly", labels.SUPPORT),
        _odds(view),
        _KEEP,
        _AIRCRAFT,
    )
    yield form(
        s.Bids,
        "Bids in air combat",
        OrderField(name="target", label="For", options=[*classes, *own, *enemies], any_hex=True),
        *BIDDING,
    )
    answer = _one_of("answer", "Answer", labels.ASSAULT_ANSWERS)
    yield form(s.MobileAssaults, "Mobile assaults", target, answer)
    first = _one_of("first", "Lose first", {"weakest": "the weakest", "strongest": "the strongest"})
    yield form(s.Losses, "Losses, by strength", first)
    units = OrderField(name="units", label="Lose first", options=own, several=True, ranked=True)
    yield form(s.Losses, "Losses, by unit", units)
    toward = OrderField(name="toward", label="Toward", any_hex=True)
    yield form(s.Retreats, "Retreat toward a goal", target, toward)
    to = OrderField(
        name="to", label="To the first open of", any_hex=True, several=True, ranked=True
    )
    yield form(s.Retreats, "Retreat to chosen hexes", target, to)
    yield form(s.Ask, "Always ask me", _one_of("decision", "About", labels.SUBJECTS))
