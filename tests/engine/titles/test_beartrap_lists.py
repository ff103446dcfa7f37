"""Lists filed for a chit, as their owner, the opponent and a judge see them."""

import json
import re
from pathlib import Path

import pytest

from engine.record.canon import plain
from engine.table.cases.format import read_cases
from engine.table.cases.from_record import case_of
from engine.table.cases.run import adjudicate
from engine.table.core.facts import Skipped
from engine.table.game import EVERYTHING, PUBLIC, fact_of
from engine.table.live.actions import actions_in_words, prompt
from engine.table.live.selfplay import Selfplay
from engine.table.rules import standing_orders
from engine.table.verify.verdict import verify
from engine.titles import TITLES, beartrap
from engine.titles.beartrap.commands import End
from reports.text import replay_text
from tests.engine.playing import commands, logged, send

TITLE = TITLES["beartrap"]
OPENING = "plan 3/131 1/131\non 3/131 move T80-1 to 0723\non 3/131 convoy"
TOO_FAR = "on 3/131 move T80-1 to 1913\n"


def opened(text):
    play = Selfplay(TITLE, 1)
    return play, send(play, "russia", text)


def as_read(play, reader):
    entries = play.game.readable(play.game.entries(), reader)
    return [(entry.audience, entry.body and entry.body | {"salt": 0}) for entry in entries]


def faults(play, reader):
    return [each for each in verify(play.record(reader), TITLES).findings if each.fault]


def test_the_owner_reads_lists_back_with_their_turns_and_can_send_them_again():
    play, _ = opened("plan 3/131")
    text = """
        on 1/81: INF-1 and INF-2 move 0117-0216 facing se
        standing on 3/131 fire T80-1 at C-1 moving
        on artillery bombard Palace with ART-1 unspotted
        pass 2/81 2/131
        on 3/81 turn 4 ask
        pass idle
        stop on loss, sighting
    """
    send(play, "russia", text)
    shown = actions_in_words(play.game, "russia").standing
    assert [order.removeprefix("standing ") for order in shown.orders] == [
        "on 1/81 turn 1 move INF-1 path 0117 0216 face se",
        "on 1/81 turn 1 move INF-2 path 0117 0216 face se",
        "on 3/131 turn 2 fire T80-1 at C-1 moving",
        "on artillery turn 1 bombard 1913 with ART-1 unspotted",
        "on 2/81 turn 1 pass",
        "on 2/131 turn 8 pass",
        "on 3/81 turn 4 ask",
        "pass idle",
        "stop on loss sighting",
    ]
    assert shown.uncovered[-1].about == "the next draw of 3/81, 1/131"
    assert commands(play, "\n".join(shown.orders))[0].orders[:-1] == tuple(
        standing_orders.in_force(play.game, "russia")[:-1]
    )
    assert actions_in_words(play.game, "chechens").standing.orders == []


def test_a_skipped_line_is_told_to_its_owner_alone():
    play, outcome = opened(TOO_FAR + OPENING)
    assert logged(outcome.entries)[2:5] == [
        f"{kind}/standing-order" for kind in ("move", "convoy", "end")
    ]
    words = 'The line "on 3/131 turn 1 move T80-1 to 1913" was skipped, under rule 5.1: That costs'
    (warning,) = standing_orders.cover(play.game, "russia").warnings
    assert warning.startswith(words)
    for side, told in ("russia", True), ("chechens", False):
        assert standing_orders.warnings(TITLE, outcome.entries, side) == [warning] * told
        assert (words in " ".join(replay_text(play.record(side)))) == told
    assert standing_orders.in_force(play.game, "russia") == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (OPENING, f"{TOO_FAR * 3}{OPENING}\n{TOO_FAR}on 2/81 turn 5 pass"),
        # A list that stops before its first line is no different from none.
        ("plan 3/131\nstanding", f"plan 3/131\n{TOO_FAR}stop on skip"),
    ],
)
def test_what_was_not_played_leaves_no_trace_in_the_opponents_log(one, other):
    first, second = opened(one)[0], opened(other)[0]
    assert as_read(first, "chechens") == as_read(second, "chechens")
    assert prompt(first.game, "chechens") == prompt(second.game, "chechens")


def test_the_prompt_says_why_a_list_stopped_and_filing_more_does_not_restart_it():
    play, _ = opened(f"{TOO_FAR}{OPENING}\nstop on skip")
    assert prompt(play.game, "russia").startswith(
        "Your list has stopped: its next line is illegal."
    )
    assert logged(send(play, "russia", "stop on none").entries) == ["standing"]


def test_an_audit_finds_a_host_that_plays_a_line_out_of_its_order(monkeypatch):
    text = "plan 3/131\non 3/131 move T80-1 to 0723\non 3/131 move T80-2 to 0624"
    assert not any(faults(opened(text)[0], reader) for reader in (EVERYTHING, PUBLIC, *TITLE.sides))
    with monkeypatch.context() as host:
        honest = standing_orders._orders
        host.setattr(standing_orders, "_orders", lambda *filed: honest(*filed)[::-1])
        play, _ = opened(text)
    assert [each.code for each in faults(play, "russia")] == ["not-automatic"]


def test_the_deal_and_a_listed_move_can_each_be_made_a_case():
    play, outcome = opened(OPENING)
    for entry in [each for each in outcome.entries if each.kind == "command"][1:3]:
        (case,) = read_cases(case_of(TITLES, play.record(), entry.seq))
        assert adjudicate(TITLE, case).surprises == []


def test_a_bot_files_from_its_own_view_and_leaves_it_as_it_was():
    play = Selfplay(TITLE, 2, "variant")
    while play.game.state.turn < 2 or play.game.decisions[0].kind != "activation":
        play.step()
    while play.game.decisions[0].side != "russia":
        play.step()
    view, before = play.game.positions["russia"], play.game.snapshot()
    orders = list(
        TITLE.standing_rules.bot(view, view.decisions[0], End("activation"), [], play.rng)
    )
    assert any(hasattr(order, "command") for order in orders)
    assert play.game.snapshot() == before


@pytest.mark.long
@pytest.mark.parametrize("scenario", TITLE.scenarios)
def test_a_whole_game_by_mail_takes_at_most_35_hand_overs_and_verifies(scenario):
    play = Selfplay(TITLE, 1, scenario).with_standing_orders().finish()
    assert play.game.state.turn <= play.hand_overs <= 35
    assert any(fact.get("skipped") for fact in filter(None, map(fact_of, play.game.entries())))
    assert verify(play.record(), TITLES).verdict == "sound"


def test_an_audit_allows_for_new_wording_but_not_for_another_rule(monkeypatch):
    play, _ = opened(TOO_FAR + OPENING)
    monkeypatch.setattr(standing_orders, "Skipped", lambda order, rule, why: Skipped("", rule, "?"))
    assert faults(play, EVERYTHING) == []
    monkeypatch.setattr(
        standing_orders, "Skipped", lambda order, rule, why: Skipped(order, "", why)
    )
    assert [each.code for each in faults(play, EVERYTHING)] == ["wrong-outcome"]


def test_the_examples_on_the_titles_page_read_as_it_says():
    page = (Path(beartrap.__file__).parent / "aid.md").read_text("utf-8")
    section, play = page.split("## Playing by mail")[1].split("\n## ")[0], Selfplay(TITLE, 1)
    rows = re.findall(r"^\| `(.*?)` \| `(\{.*?\})` \|", section, re.MULTILINE)
    assert len(rows) == 7
    for text, value in rows:
        assert plain(commands(play, text)[0].orders) == [json.loads(value)]
    blocks = re.findall(r"```\n(.*?)```", section, re.DOTALL)
    assert [len(commands(play, each)[0].orders) for each in blocks] == [9, 4]
