"""A report marks what the page strikes out, and nothing else."""

import re

from engine.table.live.selfplay import Selfplay
from engine.table.narration.narrator import Narrator
from engine.titles import TITLES
from reports.edition import Edition
from reports.pdf import make_report
from reports.spectating import steps
from tests.engine.playing import send
from tests.reports.games import pages


def test_only_undone_play_is_marked_and_each_request_has_its_answer():
    play = Selfplay(TITLES["freeform"], 1, seats=["Red", "Blue"])
    send(play, "Red", 'roll d6 for "weather"')
    send(play, "Blue", 'seal plan "Ambush."')
    send(play, "Blue", "take-back")
    slip = send(play, "Red", 'roll d6 for "morale"').entries[0].seq
    send(play, "Red", "offer-take-back")
    send(play, "Blue", "decline-take-back")
    send(play, "Blue", f'dispute {slip} "Too soon."')
    for side in "Red", "Blue":
        send(play, side, f'rewind {slip} because "Upheld."')
    for reader in "Red", "Blue":
        record = play.record(reader)
        lines = [line for step in steps(Narrator(TITLES, record)) for line in step.lines]
        struck = [line.text for line in lines if line.undone]
        assert struck[0] == "Blue sealed an order, labelled plan."
        assert struck[-1].startswith("Red rolled d6 for “morale”")
        assert len(struck) == {"Red": 2, "Blue": 3}[reader]
        text = " ".join(pages(make_report(record, Edition())))
        assert text.count("[Taken back]") == len(struck)
        assert all(f"[Taken back] {each}" in text for each in struck)
        order = "Take-backs and rulings", "asked to take back", "declined the", "disputed", "RULING"
        assert re.search(".*".join(order), text)
