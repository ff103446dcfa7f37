"""However a record is cut, its verdict is that of one audit from start to end."""

import dataclasses
from functools import cache

import pytest

from engine.table.core.commands import Rewind
from engine.table.game import EVERYTHING, PUBLIC
from engine.table.live.selfplay import Selfplay
from engine.table.rules.take_backs import is_move
from engine.table.verify.audit import Rest, audit
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.cli.stretches import seams, verify_in_stretches
from tests.engine.forging import forged
from tests.engine.playing import whole_game


@cache
def play():
    """Of Into a Bear Trap, with secrets, and with a rewind from entry 400 back across both cuts."""
    play = Selfplay(TITLES["beartrap"], 1)
    while play.game.table.seq < 400:
        play.step()
    back = next(e.seq for e in play.game.entries(150) if is_move(e) and not e.audience)
    for side in play.game.table.sides:
        play.send(side, [Rewind("Once more.", back)])
    while play.game.table.seq < 550:
        play.step()
    return play


def cuts(record):
    """Two before the rewind, and one after it."""
    return [
        next(e.seq - 1 for e in record.entries[near:] if e.kind == "command")
        for near in (200, 300, 480)
    ]


def alike(record, seams):
    verdict = verify(record, TITLES)
    assert verify_in_stretches(record, TITLES, seams) == verdict
    return verdict


@pytest.mark.parametrize("reader", [EVERYTHING, PUBLIC, "russia"])
def test_only_the_first_stretch_of_a_faultless_copy_is_audited_here(reader):
    record, title, turns = play().record(reader), TITLES["beartrap"], []

    def proceed(play):
        turns.append(play.state.turn)
        title.proceed(play)

    counting = dataclasses.replace(title, proceed=proceed)
    assert not [*audit(counting, record, rest=Rest(cuts(record)[0], lambda: True))]
    first = len(turns)
    verdict = verify_in_stretches(record, {"beartrap": counting}, cuts(record))
    assert len(turns) == 2 * first
    assert verify(record, {"beartrap": counting}) == verdict
    assert len(turns) > 3 * first
    assert verdict.verdict != "unsound"


def drop(entries, index):
    del entries[index]


def double(entries, index):
    entries.insert(index, entries[index])


def hide(entries, index):
    entries[index] = type(entries[index])(seq=0, audience=["*"], body=entries[index].body, hash="")


def break_form(entries, index):
    entries[index].body["kind"] = ["fact"]


@pytest.mark.parametrize("change", [drop, double, hide, break_form])
@pytest.mark.parametrize("offset", [-1, 0, 1])
@pytest.mark.parametrize("cut", [0, 2])
def test_a_forgery_on_either_side_of_a_seam(change, offset, cut):
    record = play().record()
    seams = cuts(record)
    forgery = forged(record, lambda entries: change(entries, seams[cut] + offset))
    assert alike(forgery, seams).verdict == "unsound"


@pytest.mark.parametrize("stretches", [[0], [1], [2], [3], [1, 3], [0, 2, 3]])
def test_the_first_fault_is_found_whichever_stretches_have_one(stretches):
    record = play().record()
    seams = cuts(record)
    commands = [e.seq for e in record.entries if e.kind == "command"]
    lasts = [max(seq for seq in commands if seq <= end) for end in (*seams, len(record.entries))]

    def change(entries):
        for stretch in stretches:
            entries[lasts[stretch] - 1].body["used"] = 7

    fault = alike(forged(record, change), seams).findings[0]
    assert (fault.seq, fault.code) == (lasts[stretches[0]], "wrong-time")


@pytest.mark.parametrize(("step", "code"), [(1, "other-rules"), (-1, "rules-lowered")])
def test_rules_that_change_just_at_a_seam(step, code):
    record = play().record()
    seams = cuts(record)

    def change(entries):
        for entry in entries[seams[1] :]:
            if entry.kind == "command":
                entry.body["rules"] += step

    found = alike(forged(record, change), seams).findings
    assert (seams[1] + 1, code) in [(each.seq, each.code) for each in found]


def test_a_cut_inside_an_outcome_hides_nothing():
    record = play().record()
    seam = cuts(record)[1]
    forgery = forged(record, lambda entries: drop(entries, seam + 1))
    assert alike(forgery, [seam + 1]).verdict == "unsound"


def test_a_record_is_cut_before_commands_and_only_if_it_is_long():
    entries = whole_game().record().entries
    assert seams(entries, 1) == seams(entries[:1999], 8) == seams(entries[:1], 8) == []
    (seam,) = seams(entries, 8)
    assert entries[seam].kind == "command"
    assert 0.3 < seam / len(entries) < 0.7
    assert seams([entries[0]] * 3000, 8) == []
