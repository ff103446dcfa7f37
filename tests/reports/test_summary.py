"""The words and figures that sum a game up, against the facts of its log."""

from collections import Counter

import pytest

from engine.table.title.reporting import Casualty, Deed, Metric
from reports.pdf.chapters import Chapter
from reports.pdf.narrative import merged, narrative
from reports.pdf.story import Story
from reports.pdf.summary import decisive, summary
from tests.reports.games import VISEGRAD, facts


@pytest.fixture(scope="module")
def story(finished):
    return Story(finished.record())


def turn(number, russia, allies, **lost):
    casualties = [Casualty(side, "X", "0101", cost, False) for side, cost in lost.items()]
    metrics = [Metric("points", {"red": russia, "blue": allies})]
    return Chapter(f"Turn {number}", number, metrics=metrics, casualties=casualties)


def test_the_decisive_turn_is_the_winners_best_and_losses_break_a_tie():
    turns = [turn(0, 0, 0), turn(1, 9, 0, blue=1), turn(2, 12, 1, red=2), turn(3, 21, 1, blue=3)]
    assert decisive(turns, "red")[1].turn == 3
    assert decisive(turns, "blue")[1].turn == 2, "its lead never grew, so losses decide"
    assert decisive(turns[:2], "blue") is None


def test_the_losses_add_up_to_the_steps_that_are_missing(finished, story):
    state, record = finished.game.state, finished.record()
    missing = Counter()
    for id, unit in state.units.items():
        start = 2 - state.board.counters[id].starts_reduced
        left = start if unit.status == "waiting" or unit.defected else 0
        missing[state.board.sides[id]] += start - (2 - unit.reduced if unit.hex else left)
    for _, fact in facts(record, "restored") + facts(record, "rebuilt"):
        missing[state.board.sides[fact["unit"]]] += fact.get("steps", 1)
    assert {side: sum(each.lost(side) for each in story.chapters) for side in missing} == missing


def test_the_summary_names_the_costliest_combat_and_each_objective(finished, story):
    record, words = finished.record(), summary(story)
    rolls = facts(record, "combat-rolled")
    hits = [seq for kind in ("reduced", "eliminated") for seq, _ in facts(record, kind)]
    struck = Counter(max(seq for seq, _ in rolls if seq < hit) for hit in hits)
    worst = dict(rolls)[struck.most_common(1)[0][0]]
    assert f"by {', '.join(worst['attackers'])} on {', '.join(worst['defenders'])} at" in words
    objectives = words.partition("wrecked the industrial centres in")[2]
    assert all(fact["hex"] in objectives for _, fact in facts(record, "centre-wrecked"))
    assert story.chapters[-1].metrics[0].values == {"russia": len(finished.game.state.wrecked)}


def test_a_turns_deeds_are_grouped_by_side_and_kind():
    deeds = [
        Deed("allies", "moved {count} unit{s}", ("PL-1",)),
        Deed("russia", "took {things}", ("Lodz",)),
        Deed("allies", "moved {count} unit{s}", ("PL-1",)),
        *[Deed("allies", "made {count} attack{s}")] * 2,
        Deed("russia", "took {things}", ("Kielce",)),
    ]
    chapter = Chapter("Turn 1", deeds=deeds, casualties=[Casualty("allies", "PL-2", "", 2, True)])
    assert list(narrative(chapter, VISEGRAD.presentation)) == [
        "Russia took Lodz and Kielce.",
        "The Allies moved 1 unit and made 2 attacks. They lost 2 steps, with PL-2 eliminated.",
    ]


def test_units_with_the_same_fate_share_a_sentence():
    told = ["A-1 lost a step.", "C-2 (RPG team) was eliminated.", "A-2 lost a step."]
    assert merged([*told, "B was eliminated.", "A wreck blocked 0101."]) == (
        "A-1 and A-2 lost a step. C-2 (RPG team) and B were eliminated. A wreck blocked 0101."
    )
