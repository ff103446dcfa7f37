"""Why a unit died for want of a retreat."""

import lzma
from pathlib import Path

from engine.record.file import read_record
from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.table.game import fact_of
from engine.table.narration.explanation import explain
from engine.titles import TITLES
from engine.titles.visegrad.facts import Eliminated
from reports.judging import explanation_text

SAMPLE = Path(__file__).parents[3] / "samples" / "record-1-visegrad.hexlog.jsonl.xz"
CASE = """
title = "visegrad"
ask = "russia combat"
[position.units]
PL-9.hex = "2120"
RU-4.hex = "2020"
PL-1.hex = "2220"
PL-2.hex = "2220"
PL-7.hex = "2220"
"""


def test_each_hex_has_its_own_reason():
    title = TITLES["visegrad"]
    state = adjudicate(title, read_cases(CASE)[0]).start
    found = title.presentation.workings(state, Eliminated("PL-9", "2120", "11.1"))
    reasons = {each.value: (each.rule, each.reason.partition(": ")[2]) for each in found}
    assert reasons["2020"] == ("9.2", "the enemy is there, with RU-4")
    assert reasons["2220"][0] == "6.0" and "the stack there is full" in reasons["2220"][1]
    assert reasons["2019"] == ("11.1", "it is in the zone of control of RU-4 in 2020")


def test_a_record_of_the_first_release_is_explained_hex_by_hex():
    record = read_record(lzma.decompress(SAMPLE.read_bytes()))
    facts = ((entry.seq, fact_of(entry) or {}) for entry in record.entries)
    seq, death = next(
        (seq, f) for seq, f in facts if (f.get("type"), f.get("rule")) == ("eliminated", "11.1")
    )
    found = explain(TITLES, record, seq)
    own = [each for each in found.workings if f"no retreat for {death['unit']}:" in each.reason]
    grid = TITLES["visegrad"].board(record.components).grid
    assert tuple(each.value for each in own) == grid.neighbours[death["hex"]]
    assert not [each for each in own if "open" in each.reason]
    assert f"{own[0].reason} (rule {own[0].rule})" in "\n".join(explanation_text(found))
