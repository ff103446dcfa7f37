import re
from xml.etree.ElementTree import fromstring

import pytest

from engine.table.game import EVERYTHING
from engine.table.live.selfplay import Selfplay
from engine.table.narration.narrator import Narrator
from engine.table.narration.numbering import move_numbers
from engine.titles import TITLES
from engine.titles.beartrap import victory
from reports.pdf import make_report
from reports.svg import map_svg
from reports.text import replay_text
from tests.reports.games import BEARTRAP, facts, pages


def seen_by(record):
    narrator = Narrator(TITLES, record)
    for _ in narrator:
        pass
    return narrator.game.state


def hidden(state, side):
    return [
        id for id, p in state.pieces.items() if p.side == side and state.where(id) and not p.shown
    ]


@pytest.fixture(scope="module")
def ambush():
    """A game between bots, stopped when shots have been fired and both sides have secrets."""
    play = Selfplay(BEARTRAP, 1, "historical")
    state = play.game.state
    while not (
        state.turn > 1
        and state.those("eliminated", "russia")
        and all(hidden(state, side) for side in BEARTRAP.sides)
    ):
        play.step()
        state = play.game.state
    return play


@pytest.fixture(scope="module")
def russian_report(ambush):
    return " ".join(pages(make_report(ambush.record("russia"))))


def test_nothing_made_for_the_russian_says_what_a_hidden_piece_is(ambush, russian_report):
    record, truth = ambush.record("russia"), ambush.game.state
    svg = fromstring(map_svg(BEARTRAP, seen_by(record)))
    replay, whole = ("\n".join(replay_text(each)) for each in (record, ambush.record()))
    for unit in hidden(truth, "chechens"):
        name = truth.counter(unit).name
        counter = svg.find(f".//*[@data-unit='{unit}']")
        assert (counter.get("data-type"), counter.get("data-facing")) == ("unknown", None)
        assert [each.text for each in counter.findall(".//{*}text")] == [f"{unit} ?"]
        assert f"{unit} ({name}) was placed" in whole
        assert f"{unit} was placed" in replay
        assert not re.search(rf"\b{unit}\b.*{name}", replay)
        assert re.search(rf"\b{unit}( \?|,| in )", russian_report)
        assert not re.search(rf"\b{unit} (\(|[A-Z])", russian_report)


@pytest.mark.parametrize("player", ["chechens", None])
def test_others_see_how_many_ride_in_a_carrier_but_not_who(ambush, player):
    truth, record = ambush.game.state, ambush.record(ambush.game.reader(player))
    svg, replay = fromstring(map_svg(BEARTRAP, seen_by(record))), "\n".join(replay_text(record))
    for unit in hidden(truth, "russia"):
        carrier = truth.pieces[unit].carrier
        aboard = svg.find(f".//*[@data-unit='{carrier}']").get("data-aboard")
        assert int(aboard) == len(truth.pieces[carrier].passengers)
        assert svg.find(f".//*[@data-unit='{unit}']") is None
        assert all("not yet seen" in line for line in re.findall(rf".*\b{unit}\b.*", replay))


def test_every_shot_has_a_row_with_its_range_modifiers_dice_and_result(ambush, russian_report):
    shots = facts(ambush.record(EVERYTHING), "fired")
    assert any(shot.get("effect_die") for _, shot in shots)
    numbers = [0, *move_numbers(TITLES["beartrap"], ambush.record("russia").entries)]
    rows = re.findall(
        r" (\d+) \d+ (?:Fire|Indirect) (\d{4}) (.*?(?:Miss|Hit: \w+))", russian_report
    )
    for (seq, shot), (number, hex, row) in zip(shots, rows, strict=True):
        assert (int(number), hex) == (numbers[seq], shot["hex"])
        assert f"range {shot['range']}, CF {shot['cf']}" in row or "off map" in row
        for each in shot["modifiers"]:
            after = row.partition(f"{each['value']:+} {each['reason']}")[2]
            assert re.search(r"\((\d[^ ;]*)\)", after)[1] == each["rule"]
        dice = ", ".join(
            str(shot[die]) for die in ("die", "effect_die") if shot.get(die) is not None
        )
        assert row.endswith(f"{dice} Hit: {shot['result']}" if shot["hit"] else f"{dice} Miss")


def test_the_running_score_is_shown_line_by_line(ambush, russian_report):
    awards = list(victory.awards(ambush.game.state))
    replay = "\n".join(replay_text(ambush.record("russia")))
    assert awards
    for text in russian_report, " ".join(replay.split()):
        assert f"for the Chechens: {victory.total(awards, 'chechens') // 2}" in text
        assert all(f"{each.halves // 2} {each.reason} (11.2)" in text for each in awards)


def test_the_chances_of_each_shot_add_up_and_mark_what_came_of_it(ambush):
    narrator, shots = Narrator(TITLES, ambush.record("russia")), 0
    for moment in narrator:
        if odds := moment.fact and BEARTRAP.presentation.reporting.odds(
            narrator.game.state, moment.fact
        ):
            [came_up] = [each for each in odds.chances if each.happened]
            assert sum(each.share for each in odds.chances) == pytest.approx(1)
            if result := getattr(moment.fact, "result", None):
                assert ("destroyed" if result == "eliminated" else result) in came_up.meaning
                shots += 1
    assert shots
