"""A form for each kind of standing order, and for each kind of line in a chit's list."""

from collections.abc import Iterator, Mapping
from typing import get_args

from msgspec.structs import replace

from engine.table.core.types import Side, type_name
from engine.table.title.controls import OrderField, OrderForm, form, numbers, options
from engine.table.title.presentation import capital
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import standing as s
from engine.titles.beartrap.chit_lists import next_turn
from engine.titles.beartrap.chits import owner
from engine.titles.beartrap.controls import fields, labels
from engine.titles.beartrap.names import chit_name, place
from engine.titles.beartrap.standing_rules import subjects_of
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, OwnChit, RussianChit, enemy

_LEVEL = OrderField(
    name="level", label="Level", options=options({"upper": "Upstairs"}), blank="The ground"
)


def _choice(name: str, label: str, answers: Mapping[str, str], many: bool = False) -> OrderField:
    named = options({value: capital(words) for value, words in answers.items()})
    return OrderField(name=name, label=label, options=named, several=many, ranked=many)


def _alive(view: State, side: Side) -> list[str]:
    out = "eliminated", "exited", "withdrawn"
    return [
        id for id, piece in view.pieces.items() if piece.side == side and piece.place not in out
    ]


def forms(view: State, side: Side) -> Iterator[OrderForm]:
    chits = [chit for chit in get_args(OwnChit) if owner(chit) == side and next_turn(view, chit)]
    chit = _choice("chit", "Chit", {each: chit_name(each) for each in chits})
    for each in _for_a_chit(view, side, chit) if chits else ():
        yield replace(each, group="The next line of a chit's list", line=True)
    for each in _for_every_turn(view, side, chit):
        yield replace(each, group="In every turn")


def _for_a_chit(view: State, side: Side, chit: OrderField) -> Iterator[OrderForm]:
    turns = numbers(turn for turn in view.board.turns if turn >= view.turn)
    turn = OrderField(name="turn", label="Turn", options=turns, blank="Its next", minor=True)
    for action in _actions(view, side):
        given = {f"command.{name}": value for name, value in action.given.items()}
        yield OrderForm(
            label=action.label,
            given={"type": type_name(s.OnChit), **given},
            fields=[chit, *(replace(f, name=f"command.{f.name}") for f in action.fields), turn],
        )
    yield form(s.PassChit, "Pass when no line is left", chit, turn)
    yield form(s.AskChit, "Ask me when no line is left", chit, turn)


def _actions(view: State, side: Side) -> Iterator[OrderForm]:
    """What will be legal by then is not known, so each takes any unit that is of the right kind."""
    own = {u: view.counter(u) for u in _alive(view, side) if view.pieces[u].counter}
    mobile = [id for id, each in own.items() if not each.off_map]
    vehicles = [id for id, each in own.items() if each.vehicle]
    foot = [id for id in mobile if id not in vehicles]
    heavy = [id for id, each in own.items() if each.heavy]
    spotting = list(fields.spotting(view, (id for id, each in own.items() if each.leader)))
    face, hex = fields.facing(view, "As usual"), fields.TARGET_HEX

    def unit(units: list[str], name: str = "unit") -> OrderField:
        return OrderField(name=name, label=capital(name), options=fields.unit_options(view, units))

    goal = OrderField(name="to", label="To", any_hex=True, blank="Its own hex, or by the path")
    level = replace(_LEVEL, options=options({"upper": "Upstairs", "ground": "Down to the ground"}))
    yield form(c.Move, "Move", unit(mobile), goal, level, face, fields.PATH)
    target = unit(_alive(view, enemy(side)), "target")
    yield form(c.Fire, "Fire", unit(mobile), target, fields.MOVING, face)
    yield form(c.Assault, "Assault", hex, fields.several(view, "Attackers", mobile), _LEVEL)
    yield form(c.Bombard, "Bombard", unit(heavy), hex, *spotting)
    yield form(c.Face, "Turn on the spot", unit(mobile), fields.facing(view, None))
    yield form(c.Reverse, "Reverse", unit(vehicles))
    carrier, down = unit(vehicles, "carrier"), replace(hex, label="In", blank="Its own hex")
    yield form(c.Load, "Load", carrier, fields.several(view, "Who gets aboard", foot))
    passengers = fields.several(view, "Who gets down", foot, "Everyone")
    yield form(c.Unload, "Unload", carrier, passengers, down, face)
    yield form(c.Clear, "Clear an obstacle by fire", unit(heavy), hex)
    if side == RUSSIA:
        yield form(c.Convoy, "Convoy", fields.GOAL, fields.entrance(view, mobile))
    if side == RUSSIA and view.options["interdiction"]:
        guns = [id for id, each in own.items() if each.type == "artillery"]
        yield form(c.Interdict, "Interdict", unit(guns), hex, *spotting)
    if side == CHECHENS:
        snipers = [id for id, each in own.items() if each.sniper]
        yield form(c.Support, "Support with a sniper", unit(snipers))
    if side == CHECHENS and not view.historical:
        yield form(c.Exit, "Leave the map", unit(mobile))
    yield form(c.End, "End the activation", phase="activation")


def _for_every_turn(view: State, side: Side, chit: OrderField) -> Iterator[OrderForm]:
    events = replace(
        _choice("events", "Stop and ask if", labels.EVENTS), several=True, blank="Never"
    )
    which = replace(chit, name="target", blank="Any")
    yield form(s.StopOn, "Stop my lists", events, which, events=())
    yield form(s.PassIdle, "Pass chits that can attack nothing")
    yield from _russian(view) if side == RUSSIA else _chechen(view)
    answers = {"fire": "fire the shots likeliest to kill", "decline": "decline them"}
    yield form(s.Desperation, "Desperate actions", _choice("answer", "Answer", answers))
    subjects = {each: labels.SUBJECTS[each] for each in subjects_of(side)}
    yield form(s.Ask, "Always ask me", _choice("decision", "About", subjects))


def _russian(view: State) -> Iterator[OrderForm]:
    chits = {chit: chit for chit in get_args(RussianChit)}
    yield form(s.FirstChits, "The first chit", _choice("chits", "Best first", chits, many=True))
    targets = _choice("targets", "Targets, best first", labels.SPOTTED, many=True)
    anywhere = replace(targets, any_hex=True, blank="Hold fire")
    yield form(s.Artillery, "The artillery chit", anywhere, targets=())
    leaders = [unit for unit in _alive(view, RUSSIA) if view.counter(unit).leader]
    beside = fields.several(view, "Beside these leaders", leaders, "They enter from the west")
    yield form(s.Replacements, "Replacements", replace(beside, name="beside", ranked=True))


def _chechen(view: State) -> Iterator[OrderForm]:
    fates = {"stays": "he stays", "goes": "he is withdrawn"}
    yield form(s.Dudayev, "Dudayev", _choice("answer", "When he is drawn", fates))
    landmarks = {hex: place(view, hex) for hex in view.board.landmarks}
    yield form(
        s.Returns,
        "Returning fighters",
        replace(_choice("types", "Bring back, best first", labels.TYPES, many=True), blank="None"),
        replace(_choice("hexes", "In", landmarks, many=True), blank="Any landmark"),
        OrderField(name="max", label="At most", options=numbers(range(6)), blank="All that may"),
        types=(),
    )
