import re

import pytest

from engine.table.core.commands import Note, Resign
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from reports.pdf import make_report
from reports.pdf.story import Story
from tests.reports.games import edited, pages


@pytest.mark.parametrize("title", ["visegrad", "freeform"])
def test_a_note_is_printed_at_what_it_is_about(title):
    play = Selfplay(TITLES[title], 1)
    while len(chapters := Story(play.record()).chapters) < 3:
        for _ in range(15):
            play.step()
    first, second = play.game.table.sides
    entry = chapters[1].first + 1
    play.send(first, [Note("PLAN", turn=1, secret=True), Note("NOW"), Resign()])
    play.send(second, [Note("MOVE", seq=entry), Note("THANKS"), Note("NEVER", turn=99)])
    text = " ".join(pages(make_report(play.record())))
    order = [chapters[1].heading, "MOVE", "PLAN", chapters[2].heading, "NOW", "Post-mortem"]
    assert re.search(".*".join([*order, "THANKS", "NEVER"]), text)
    assert [text.count(each) for each in ("MOVE", "PLAN", "NOW", "THANKS")] == [1] * 4
    name = TITLES[title].presentation.name
    assert f"{second} ({name(second)}) on entry {entry}, after the game [" in text
    assert f"{first} ({name(first)}), in secret, during turn {len(chapters) - 1} [" in text


def test_the_cover_names_the_tournament_and_round():
    record = Selfplay(TITLES["freeform"], 1).record()
    named = edited(record, 1, tournament="t1", tournament_name="Winter <Open>", round=2)
    assert "Winter <Open>, round 2" in pages(make_report(named))[0]
    assert "Tournament t1" in pages(make_report(edited(record, 1, tournament="t1")))[0]
