"""No player can swell a report."""

import re
from importlib import import_module
from io import BytesIO

from pypdf import PdfReader

from engine.table.core.commands import Dispute, Note
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from engine.titles.freeform.commands import Roll
from reports.pdf import abridging, make_report
from tests.reports.games import pages

CUT = "Too long to print."


def test_notes_of_thousands_of_lines_are_cut_to_their_opening():
    play = Selfplay(TITLES["freeform"], 1)
    play.send(play.game.table.sides[0], [Note("x\n" * 5000)] * 20)
    pdf = make_report(play.record())
    assert len(PdfReader(BytesIO(pdf)).pages) < 10
    assert " ".join(pages(pdf)).count(CUT) == 20


def test_a_flood_of_notes_costs_only_its_authors_notes_their_room(monkeypatch):
    monkeypatch.setattr(abridging, "ALL_NOTES", 100)
    play = Selfplay(TITLES["freeform"], 1)
    first, second = play.game.table.sides
    play.send(first, [Note("flood\n" * 50)] * 5)
    play.send(second, [Note("My own words.")])
    play.send(first, [Dispute(4, "My claim.")])
    text = " ".join(pages(make_report(play.record())))
    assert (text.count("flood"), text.count(CUT)) == (100, 3)
    assert "My own words." in text and "My claim." in text


def test_the_ledger_says_where_it_stops(monkeypatch):
    journal = import_module("reports.pdf.journal")
    monkeypatch.setattr(journal, "LONGEST_LEDGER", 25)
    monkeypatch.setattr(journal, "_ROWS_A_TABLE", 10)
    play = Selfplay(TITLES["freeform"], 1)
    play.send(play.game.table.sides[0], [Roll("30d6", "luck")])
    text = " ".join(pages(make_report(play.record())))
    assert len(re.findall(r"1 to 6 \d [^.]{0,20}?luck", text)) == 25
    assert "the first 25 of 30 rolls" in text
