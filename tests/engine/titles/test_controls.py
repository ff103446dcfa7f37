"""Every order of a title with a map can be given by clicks, from what the service offers."""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from engine.record.canon import plain
from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.table.core.commands import Defaults, StandingOrders, TableCommand
from engine.table.core.types import Refusal, type_name
from engine.table.live.actions import actions_in_words, random_player, standing_sheet
from engine.table.live.selfplay import Selfplay
from engine.table.live.submission import preview
from engine.table.rules import dispatch
from engine.table.title.question import allowed
from engine.titles import TITLES

FOLDER = Path(__file__).parents[1] / "cases"
MAPPED = {id: title for id, title in TITLES.items() if title.presentation.base_map}
CHECK = dispatch.check
each_title = pytest.mark.parametrize("title", MAPPED.values(), ids=MAPPED)


def takes(field, value):
    """Whether a field's control can be brought to this value."""
    if not field.several:
        return _takes_one(field, value)
    return bool(value) and all(_takes_one(field, each) for each in value)


def _takes_one(field, value):
    if field.each:
        inner = {each.name: each for each in field.each}
        return all(k in inner and takes(inner[k], v) for k, v in value.items() if k != "type")
    is_hex = isinstance(value, str) and value.isdecimal()
    return (field.any_hex and is_hex) or value in [plain(each.value) for each in field.options]


def starts(game, side, wanted):
    """The listed commands and the forms of the same type, each with its fields."""
    general = actions_in_words(game, side)
    named = {wanted.get("unit"), wanted.get("carrier"), *wanted.get("units", ())}
    view, controls = game.positions[side], game.title.controls
    carriers = general.units if "units" in wanted else ()
    for unit in None, *(each for each in general.units if each in named), *carriers:
        found = actions_in_words(game, side, unit) if unit else general
        for command in found.commands:
            if type_name(type(command)) == wanted["type"]:
                yield plain(command), list(controls.fields(view, side, command))
        yield from ((f.given, f.fields) for f in found.forms if f.given["type"] == wanted["type"])


def controls_for(game, side, command):
    """The names that can be set, from a start whose fields can be set to give the command."""
    checked = CHECK(game, side, command)
    for wanted in plain(command), plain(checked):
        for start, fields in starts(game, side, wanted):
            kept = {k: v for k, v in start.items() if k not in {f.name for f in fields}}
            chosen = {
                f.name: wanted[f.name]
                for f in fields
                if f.name in wanted and takes(f, wanted[f.name])
            }
            if not {f.name for f in fields} & wanted.keys() <= chosen.keys():
                continue
            clicked = game.title.read_command(kept | chosen)
            if allowed(CHECK, game, side, clicked) and CHECK(game, side, clicked) == checked:
                return {*start, *(field.name for field in fields)}
    return set()


def parts(kinds):
    return {
        (type_name(kind), name)
        for kind in kinds
        for name in ("type", *kind.__struct_fields__)
        if name not in kind.unwritten
    }


@each_title
@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.long)])
def test_each_field_of_each_command_in_the_cases_has_a_click(title, every, monkeypatch):
    """The short run stops looking at a field once it has found its click."""
    clicked, typed = set(), []

    def check(game, player, command):
        checked = CHECK(game, player, command)
        given = {(type_name(type(command)), name) for name in plain(command)}
        if not isinstance(command, TableCommand) and (every or given - clicked):
            if names := controls_for(game, player, command):
                clicked.update(given, ((type_name(type(command)), name) for name in names))
            else:
                typed.append(command)
        return checked

    monkeypatch.setattr(dispatch, "check", check)
    for path in sorted((FOLDER / title.id).glob("*.toml")):
        for case in read_cases(path.read_text("utf-8")):
            adjudicate(title, case)
    commands = (kind for kind in get_args(title.commands) if not issubclass(kind, StandingOrders))
    assert typed == []
    assert parts(commands) - clicked == set()


def every_form(title):
    options = {name: True for name, each in title.options.items() if True in each.values}
    for scenario in title.scenarios:
        play = Selfplay(title, 1, scenario, options)
        for step in range(61):
            for side in title.sides if step % 30 == 0 else ():
                yield from standing_sheet(play.game, side).forms
            play.step()


@each_title
def test_each_field_of_each_standing_order_has_a_form(title):
    standing = next(k for k in get_args(title.commands) if issubclass(k, StandingOrders))
    kinds = set(get_args(get_args(standing.__annotations__["orders"])[0])) - {Defaults}
    offered, lines = set(), set()
    for form in every_form(title):
        for name in (*form.given, *(field.name for field in form.fields)):
            outer, dot, inner = name.partition(".")
            offered.add((form.given["type"], outer))
            lines |= {(form.given[f"{outer}.type"], inner)} if dot else set()
    assert offered == parts(kinds)
    carried = (get_args(kind.__annotations__.get("command")) for kind in kinds)
    assert lines == parts(command for commands in carried for command in commands)


def filled(fields, given, hexes, rng):
    """An order as a player might put it together."""
    order = {}
    values = dict(given)
    for field in fields:
        offered = [each.value for each in field.options] + hexes * field.any_hex
        if offered and (field.blank is None or rng.random() < 0.5):
            values[field.name] = [rng.choice(offered)] if field.several else rng.choice(offered)
    for name, value in values.items():
        outer, dot, inner = name.partition(".")
        (order.setdefault(outer, {}) if dot else order)[inner or outer] = value
    return order


@each_title
@pytest.mark.long
def test_whatever_the_controls_put_together_is_described_or_refused(title):
    options = {name: each.values[-1] for name, each in title.options.items() if name != "fog"}
    play, rng, described = Selfplay(title, 1, None, options), Random(3), set()
    game, hexes = play.game, sorted(play.game.board.hexes)

    def describe(side, order):
        with suppress(Refusal):
            told = preview(game, side, game.table.seq, [title.read_command(order)]).advice
            described.add(order["type"])
            assert told.label and "None" not in told.label, order

    while game.waiting_for:
        side = game.waiting_for[0]
        command = random_player(game, side, rng)
        if rng.random() < 0.2:
            fields = title.controls.fields(game.positions[side], side, command)
            describe(side, filled(fields, plain(command), hexes, rng))
            for form in actions_in_words(game, side, getattr(command, "unit", None)).forms:
                describe(side, filled(form.fields, form.given, hexes, rng))
            form = rng.choice(standing_sheet(game, side).forms)
            line = filled(form.fields, form.given, hexes, rng)
            describe(side, {"type": "standing", "orders": [line]})
        play.send(side, [command])
    assert {"move", "standing", "end"} <= described
