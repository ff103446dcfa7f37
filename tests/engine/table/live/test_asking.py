"""A question is answered by the rules that decide the real thing, and changes nothing."""

import re
from random import Random

import pytest

from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.table.core.types import Refusal
from engine.table.game import Game, fact_of
from engine.table.live.asking import BadQuestion, ask
from engine.table.order_text import write_order
from engine.titles import TITLES
from tests.engine.playing import whole_game
from tests.engine.questions import answer_or_error, questions
from tests.engine.table.test_orders import BOARDS

VISEGRAD = """
title = "visegrad"
ask = "allies movement"
position = { turn = 1, side = "allies", phase = "movement", units = { PL-9.hex = "2120", PL-1.hex = "2016", RU-4.hex = "2020", RU-6.hex = "1318" } }
components.hexes."*".terrain = ["clear"]
components.roads = []
components.rivers = []
[components.units]
PL-9 = { full = 10, movement = 7 }
RU-4 = { full = 12 }
RU-6 = { full = 8, movement = 2 }
"""  # noqa: E501
BEARTRAP = """
title = "beartrap"
ask = "russia activation"
components.hexes = { "*".terrain = "clear", 1613.terrain = "woods", 1612.terrain = "built-up" }
components.roads = []
components.rivers = []
components.units = { INF-1 = { cf = 4, movement = 4 }, CH-INF-1.cf = 5 }
[position]
turn = 2
stage = "activations"
convoy = false
chit = { name = "1/81", side = "russia" }
pieces.INF-1 = { hex = "1614", facing = "e" }
pieces.INF-2 = { hex = "1611", facing = "w", activated = true, fired = true }
pieces.C-1 = { counter = "CH-INF-1", hex = "1612", facing = "w" }
pieces.C-2 = { hex = "1612", shown = false }
"""


def asker(case, side="russia"):
    [read] = read_cases(case)
    game = adjudicate(TITLES[read.title], read).game
    before = game.snapshot()

    def answer(question):
        reply = ask(game, side, question)
        assert game.snapshot() == before
        return reply

    return answer


def modifiers(odds):
    return {each["reason"]: each["value"] for each in odds.forecast["modifiers"]}


@pytest.mark.parametrize(
    "question",
    [
        "odds 2120 with RU-4 RU-6 from 2020 2219",
        "odds attack 2120 with RU-6 from 2219 and RU-4",
        "Odds of RU-6 in 2219 + RU-4 against 2120?",
        "odds on PL-9 with RU-6 from 2219, RU-4",
    ],
)
@pytest.mark.parametrize("side", ["russia", "allies", ""])
def test_an_attack_from_a_hex_not_yet_reached_in_the_other_sides_turn(question, side):
    reply = asker(VISEGRAD, side)(question)
    forecast = reply.odds[0].forecast
    assert (forecast["attack"], forecast["defence"], forecast["odds"]) == (20, 10, "200-299")
    assert modifiers(reply.odds[0]) == {"surrounded": 1}
    assert sum(forecast["chances"].values()) == pytest.approx(1)
    assert reply.notes == ["This supposes RU-6 in 2219, supplied as it is now."]


def test_a_path_has_a_cost_even_if_it_is_too_dear():
    answer = asker(VISEGRAD)
    near, far = answer("path RU-6 1318-1418-1519"), answer("path RU-6 to 1718")
    assert [(step.hex, step.cost) for step in near.path.steps] == [("1418", 1), ("1519", 1)]
    assert near.path.legal and near.objection is None
    assert (far.path.cost, far.path.allowance, far.path.legal) == (4, 2, False)
    assert far.objection.rule == "9.2"


def test_sight_names_what_is_in_the_way():
    answer = asker(BEARTRAP)
    blocked = answer("sight INF-1 1611").sight
    assert (blocked.sees, blocked.range, blocked.blocked_by) == (False, 3, ["1613", "1612"])
    assert "woods in 1613 and buildings in 1612" in blocked.reason
    assert answer("does 1614 see 1613?").sight.sees
    assert not answer("sight 1614 1619").sight.sees
    at_night = asker(BEARTRAP.replace("turn = 2", "turn = 2\nnight = true"))("sight 1614 1616")
    assert (at_night.sight.sees, at_night.sight.rule) == (False, "8.6")


def test_a_shot_from_another_hex_is_a_moving_one_unless_it_is_said_not_to_be():
    answer = asker(BEARTRAP)
    moving = answer("odds fire INF-1 from 1613 at C-1")
    assert modifiers(moving.odds[0]) == {"moving and firing": 1, "built-up": 2}
    assert moving.odds[0].forecast["chances"]["miss"] == 0.8
    assert modifiers(answer("odds INF-1 at C-1 from 1613 stationary").odds[0]) == {"built-up": 2}
    assert "cannot get there" in answer("odds INF-1 from 1611 at C-1").notes[-1]


def test_a_unit_that_has_fired_and_a_target_that_has_not_been_seen():
    reply = asker(BEARTRAP)("odds fire INF-2 at 1612")
    assert [each.about.split(" in ")[0] for each in reply.odds] == [
        "INF-2 firing at C-1 (Infantry)",
        "INF-2 firing at C-2",
    ]
    assert reply.objection.rule == "6.0" and "have not seen C-2" in reply.notes[0]


def test_the_enemys_shot_and_an_assault():
    answer = asker(BEARTRAP)
    assert answer("odds fire C-1 at INF-2").odds[0].forecast["cf"] == 5
    [assault] = answer("odds assault 1612 with INF-1 from 1613 and INF-2").odds
    assert assault.forecast["chances"] == {"won": 0.5, "lost": 0.5}


@pytest.mark.parametrize(
    ("case", "question", "error", "said"),
    [
        (VISEGRAD, "odds 2120 with RU-6", Refusal, "RU-6 from HEX"),
        (VISEGRAD, "odds 2120 with RU-4 PL-1", Refusal, "one side"),
        (VISEGRAD, "sight 2020 2120", Refusal, "no line of sight"),
        (VISEGRAD, "path RU-6 1418 1718", Refusal, "not to 1718"),
        (VISEGRAD, "ods 2120", BadQuestion, "Did you mean odds?"),
        (VISEGRAD, "resign", BadQuestion, "The questions are odds, path."),
        (VISEGRAD, "# nothing", BadQuestion, "stops short"),
        (BEARTRAP, "odds fire INF-1 at C-1", Refusal, "no line of sight"),
        (BEARTRAP, "path C-2 1611", Refusal, "have not seen what C-2 is"),
        (BEARTRAP, "sight 1614 Parliament", BadQuestion, "2114 or 2214"),
        (
            'title = "freeform"\nseats = ["russia", "nato"]',
            "odds",
            BadQuestion,
            "the players keep the board",
        ),
    ],
)
def test_a_question_with_no_answer(case, question, error, said):
    with pytest.raises(error, match=said):
        asker(case)(question)


def moments(id, wanted, every):
    """The game just before some commands of a game between bots, and what came of each."""
    title, entries = TITLES[id], whole_game(id).game.entries()
    game = Game.replay(title, BOARDS[id], entries[:1])
    chosen = [e.seq for e in entries if e.kind == "command" and e.body["command"]["type"] in wanted]
    for entry in entries[1:]:
        if entry.seq in chosen[::every]:
            facts = filter(None, map(fact_of, entries[entry.seq : entry.seq + 9]))
            yield game, entry.body["side"], title.read_command(entry.body["command"]), facts
        game.extend([entry])


@pytest.mark.long
@pytest.mark.parametrize("id", ["visegrad", "beartrap"])
def test_the_answers_are_what_a_game_then_does(id):
    asked = 0
    for game, side, command, facts in moments(id, ("attack", "fire", "assault", "move"), 7):
        view, order = game.positions[side], write_order(game.title, command)
        order = re.sub(r" face .*| advance .*| (bid max|lead|keep) \d+", "", order)
        if not order.startswith("move"):
            decision = view.decision_for(side)
            forecast = game.title.question(decision).forecast(view, decision, command)
            assert ask(game, side, f"odds {order}").odds[0].forecast == forecast, order
        elif command.path:
            found = ask(game, side, f"path {command.unit} {order.partition(' path ')[2]}").path
            moved = next((fact for fact in facts if fact["type"] == "moved"), {"halted": True})
            assert found.legal, order
            if not moved.get("halted") and not moved.get("whole"):
                assert 2 * found.cost == moved.get("spent", sum(moved["costs"])), order
        asked += 1
    assert asked > 20


@pytest.mark.parametrize("id", ["visegrad", "beartrap"])
def test_any_question_at_any_moment_gets_an_answer_or_a_reason(id):
    rng, answers = Random(id), []
    for game, *_ in moments(id, ("end",), 20):
        reader = rng.choice(list(game.positions))
        answers += (answer_or_error(game, reader, each) for each in questions(game, rng, 40))
    assert any(not isinstance(each, str) for each in answers)
    assert all(each if isinstance(each, str) else each.text for each in answers)
