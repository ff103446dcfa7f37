"""No message shows a regex, a field's path or a raw id."""

import re
from typing import get_args

import pytest

from engine.record.canon import plain
from engine.record.entries import Joined
from engine.table.core.types import Malformed, Refusal, type_name
from engine.table.game import Game
from engine.table.live.actions import prompt
from engine.table.narration.narrator import Narrator
from engine.table.order_text import read_orders
from engine.table.rules import dispatch
from engine.titles import TITLES
from tests.engine.playing import whole_game
from tests.engine.table.test_orders import BOARDS, EVERY_FORM, TABLE, read

every_title = pytest.mark.parametrize("id", TITLES)
CODE = re.compile(r"\$|\^|\(\?|\[\d|\\[a-z]|`|[<>]=|\b[a-z]+_[a-z]+|\b(None|True|False)\b|\bCH-")
BAD_VALUES = None, True, -1, 10**9, "", "Not It", "x" * 20_000, ["a,b"], [7], {"what": 1}


def raw(id, texts):
    """An id is raw where it differs from the name, and no order is written with it."""
    title = TITLES[id]
    usages = " ".join(form.usage for form in title.forms)
    tags = [*map(type_name, get_args(title.commands)), *(each.kind for each in title.questions)]
    ids = [*title.presentation.parties, *(t for t in tags if "-" in t and t not in usages)]
    words = re.compile(rf"\b({'|'.join([*ids, 'chechen'])})\b")
    return sorted({text for text in texts if CODE.search(text) or words.search(text)})


def error_of(act, *arguments):
    try:
        act(*arguments)
    except (Malformed, Refusal) as error:
        return error.message
    return ""


def test_the_sweep_finds_what_it_looks_for():
    bad = ["Chit chechen: act.", "at `$.count`", "for allies", "(mobile-assault)", "at >=600%"]
    assert raw("visegrad", [*bad, "The Allies may give-way."]) == sorted(bad)


@every_title
def test_narration(id):
    moments = Narrator(TITLES, whole_game(id).record())
    told = [each.told.text for each in moments if each.told and not isinstance(each.body, Joined)]
    assert len(told) > 20 and raw(id, told) == []


@every_title
def test_prompts_and_the_refusal_of_each_order_at_each_kind_of_decision(id):
    title, entries = TITLES[id], whole_game(id).game.entries()
    orders = [read(line, id)[0] for line in EVERY_FORM[id].splitlines() if line]
    game, seen, said = Game.replay(title, BOARDS[id], entries[:1]), set(), []
    for entry in entries[1:]:
        if entry.kind == "command" and game.decisions:
            said += (prompt(game, side) for side in title.sides)
            if (decisions := tuple((each.side, each.kind) for each in game.decisions)) not in seen:
                seen.add(decisions)
                said += (error_of(dispatch.check, game, s, o) for s in title.sides for o in orders)
        game.extend([entry])
    assert any("is not due" in each for each in said) and raw(id, said) == []


@every_title
def test_every_kind_of_decision_has_words_for_those_who_wait(id):
    title = TITLES[id]
    assert {each.kind for each in title.questions} - {title.out_of_turn} == {
        *title.presentation.tasks
    }


@every_title
def test_orders_with_a_bad_word(id):
    said = []
    for words in map(str.split, EVERY_FORM[id].splitlines()):
        for at in range(1, len(words)):
            line = " ".join([*words[:at], ('a"b', "100000", "0")[at % 3], *words[at + 1 :]])
            said.append(error_of(read_orders, TITLES[id], BOARDS[id], line))
    assert any("must be" in each for each in said) and raw(id, said) == []


@every_title
def test_commands_with_a_bad_field(id):
    said = []
    for line in filter(None, (EVERY_FORM[id] + TABLE).splitlines()):
        good = plain(read(line, id)[0])
        bad = [good | {field: value} for field in [*good, "extra"] for value in BAD_VALUES]
        bad += ({k: v for k, v in good.items() if k != field} for field in good)
        said += (error_of(TITLES[id].read_command, each) for each in bad)
    # The list of types is for whoever writes JSON, and they are its words.
    assert raw(id, (each.partition(" The types are")[0] for each in said)) == []
    assert not [each for each in said if "right form" in each or "does not take" in each]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (
            {"type": "buy", "item": "cas", "count": 0},
            'The "count" must be a whole number from 1 to 99, not 0.',
        ),
        (
            {"type": "move", "unit": "RU-4", "path": ["1915", "19"]},
            """Each of the "path" must be a hex of 4 digits, not '19'.""",
        ),
        (
            {"type": "attack", "hex": "2017", "units": [], "bid": {}},
            'The "bid" needs its "max".',
        ),
        ({"type": "hold", "x": 1}, "The command takes no 'x'. It takes: none."),
        ({"type": "hold", "a` - at `$.b": 1}, "The command has a field that it does not take."),
    ],
)
def test_what_is_wrong_with_a_command(command, message):
    assert error_of(TITLES["visegrad"].read_command, command) == message
