"""The words and figures that sum a game up, against the facts of its log."""

import re
from bisect import bisect_right
from collections import Counter
from types import SimpleNamespace

import pytest

from engine.table.narration.numbering import move_numbers
from engine.table.title.presentation import Trail
from engine.table.title.reporting import Attack, Casualty, Metric
from engine.titles.visegrad.names import RESULTS
from reports.pdf.attacks import outcome
from reports.pdf.chapters import Chapter, Fight, Loss
from reports.pdf.combats import merged
from reports.pdf.narrative import narrative
from reports.pdf.overview import stages
from reports.pdf.places import Places
from reports.pdf.story import Story
from reports.pdf.summary import decisive, summary
from reports.pdf.turning_points import turning_points
from tests.reports.games import facts


@pytest.fixture(scope="module")
def story(finished):
    return Story(finished.record())


def turn(number, russia, allies, **lost):
    casualties = [
        Loss(1, Casualty(side, "X", "0101", cost, False, "0101")) for side, cost in lost.items()
    ]
    metrics = [Metric("points", {"red": russia, "blue": allies})]
    return Chapter(f"Turn {number}", number, metrics=metrics, losses=casualties)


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


def test_the_summary_gives_the_losses_and_the_tally(finished, story):
    lost = [sum(each.lost(side) for each in story.chapters) for side in ("russia", "allies")]
    assert "cost Russia {} steps and the Allies {},".format(*lost) in summary(story)
    assert f"wrecked stood at {len(finished.game.state.wrecked)} for Russia" in summary(story)


def cites(text, number):
    found = re.findall(r"(\d+)(?:\N{EN DASH}(\d+))?", " ".join(re.findall(r"\[(.*?)\]", text)))
    return any(int(first) <= number <= int(last or first) for first, last in found)


def test_the_prose_names_what_fell_and_cites_the_move(finished, story):
    record = finished.record()
    numbers = [0, *move_numbers(story.narrator.title, record.entries)]
    starts = [each.first for each in story.chapters]
    told = [" ".join(narrative(story, each)) for each in story.chapters]
    assert all("[" in each for chapter in story.chapters for each in narrative(story, chapter))
    for seq, fact in facts(record, "eliminated"):
        text = told[bisect_right(starts, seq) - 1]
        assert re.search(rf"{fact['unit']}\b|units at [^.]*destroyed them|wiped out", text)
        assert cites(text, numbers[seq])
    assert facts(record, "centre-wrecked")
    for seq, _ in facts(record, "centre-wrecked"):
        assert "wrecked the industrial centre" in told[bisect_right(starts, seq) - 1]
        assert cites(" ".join(stages(story)), numbers[seq])


def test_each_turning_point_gives_every_face_of_the_die(finished, story):
    points, rolls = [*turning_points(story)], dict(facts(finished.record(), "combat-rolled"))
    assert len({each.chapter.turn for each in points}) == len(points) == 3
    for point in points:
        roll, chances = rolls[point.fight.first], point.odds.chances
        [came_up] = [each for each in chances if each.happened]
        first, *_, last = [int(n) for n in re.findall(r"\d", came_up.rolls)] * 2
        assert first <= roll["die"] <= last
        assert came_up.meaning.lower().startswith(RESULTS[roll["result"]])
        assert sum(each.share for each in chances) == pytest.approx(1)
        drawn = {
            each.about.get("unit") for each in point.counters if each.about["hex"] == roll["hex"]
        }
        assert drawn & {*roll["defenders"]}, "the map is of the moment before the roll"


@pytest.mark.parametrize(
    ("losses", "trails", "words"),
    [
        ("C D", "", " and destroyed them"),
        ("C d", "blue! red", ", destroyed C, reduced D, drove the rest back and took the ground"),
        ("C D E", "", " and destroyed them, along with E"),
        ("A C", "", " and destroyed C, at the cost of A"),
        ("A B", "", ", but were wiped out"),
        ("A b", "red!", ", but lost A and 1 more step and fell back"),
        ("", "red!", ", but had to fall back"),
        ("", "", ": no result yet"),
    ],
)
def test_an_attacks_outcome_is_told_from_its_losses_and_moves(story, losses, trails, words):
    """A and B attack C and D. A small letter is a step lost, and ! a retreat."""
    fight = Fight(1, SimpleNamespace(result="No result yet."), None, None, 1, 1)
    fight.casualties = [
        Casualty("red" if n in "AaBb" else "blue", n.upper(), "", 1, n.isupper(), "0101")
        for n in losses.split()
    ]
    fight.trails = [Trail(each.rstrip("!"), (), "!" in each) for each in trails.split()]
    assert outcome(story, fight, Attack("red", ("A", "B"), ("C", "D"), (), "")) == words


def test_a_hex_is_told_by_the_nearest_name(story):
    grid = story.base_map.grid
    places = Places(grid, {"2017": "Town"})
    x, y = grid.centre("2017")
    around = [each for each in grid.within("2017", 1) if each != "2017"]
    east = max(around, key=lambda each: grid.centre(each)[0] - abs(grid.centre(each)[1] - y))
    north = min(around, key=lambda each: grid.centre(each)[1] + abs(grid.centre(each)[0] - x))
    assert places.where("2017") == "at Town"
    assert places.where(east).endswith("east of Town")
    assert places.where(north).startswith("north")
    [area] = places.areas(dict.fromkeys(around, 1))
    assert (area.where, area.hexes) == ("around Town", around)
    assert Places(grid, {}).exactly("2017") == "at hex 2017"


def test_units_with_the_same_fate_share_a_sentence():
    told = ["A-1 lost a step.", "C-2 (RPG team) was eliminated.", "A-2 lost a step."]
    assert merged([*told, "B was eliminated.", "A wreck blocked 0101."]) == (
        "A-1 and A-2 lost a step. C-2 (RPG team) and B were eliminated. A wreck blocked 0101."
    )
