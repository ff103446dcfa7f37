import dataclasses
from copy import deepcopy

import pytest

from engine.record.file import Record
from engine.table.live.selfplay import Selfplay
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.forging import first, forged
from tests.engine.playing import whole_game


@pytest.fixture(scope="module")
def record():
    return whole_game().record()


def codes(record, **held):
    return [finding.code for finding in verify(record, TITLES, **held).findings]


def test_an_edit_breaks_the_chain_there(record):
    edited = deepcopy(record)
    edited.entries[99].body["extra"] = 1
    (finding,) = verify(edited, TITLES).findings
    assert (finding.seq, finding.code) == (100, "bad-hash")


def test_changed_components_and_a_cut_log(record):
    components = record.components | {"rivers": []}
    assert codes(Record(components, record.entries, record.receipt)) == ["bad-components"]
    assert "bad-receipt" in codes(Record(record.components, record.entries[:-1], record.receipt))


def test_a_faithful_copy_under_another_key_needs_the_true_key_or_a_receipt(record):
    copy = forged(record, lambda entries: None)
    assert codes(copy) == []
    assert codes(copy, key=record.created.key) == ["other-key"]
    assert codes(copy, receipts=[record.receipt]) == ["receipt-key"]


def edit(kind, type=None, **fields):
    return lambda entries: first(entries, kind, type).body.update(fields)


def edit_inside(kind, type, **fields):
    return lambda entries: first(entries, kind, type).body[kind].update(fields)


def flip_roll(entries):
    roll = first(entries, "roll").body
    roll["value"] = roll["value"] % 6 + 1


def leave_sealed(entries):
    secret = next(entry for entry in entries if entry.audience)
    entries[secret.seq - 1] = secret.seen_by(None)


def lower_rules(entries):
    for entry in entries:
        if entry.kind == "command":
            entry.body["rules"] = 0


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (flip_roll, "bad-roll"),
        (lambda entries: entries.remove(first(entries, "roll")), "bad-roll"),
        (edit("roll", purpose="weather"), "wrong-outcome"),
        (edit_inside("command", "deploy", hex="2017"), "illegal-command"),
        (edit("command", "deploy", by="allies"), "wrong-player"),
        (edit("command", "deploy", via="forced"), "not-automatic"),
        (edit("command", "deploy", rules=0), "rules-lowered"),
        (edit_inside("fact", "combat-rolled", attack=99), "wrong-outcome"),
        (edit_inside("fact", "ended", winner=None), "wrong-outcome"),
        (edit("joined", player="mallory"), "bad-seat"),
        (lambda entries: entries.insert(60, first(entries, "fact", "reduced")), "wrong-outcome"),
        (leave_sealed, "left-sealed"),
        (lambda entries: entries.pop(), "not-opened"),
    ],
)
def test_a_forger_who_signs_again_is_caught(record, change, code):
    verdict = verify(forged(record, change), TITLES)
    assert verdict.verdict == "unsound"
    assert code in [finding.code for finding in verdict.findings]


def test_another_rules_version_is_never_sound(record):
    assert verify(forged(record, lower_rules), TITLES).verdict == "unconfirmed"


@pytest.mark.parametrize(("today", "verdict"), [(0, "unsound"), (1, "unconfirmed")])
def test_rules_that_raise_confirm_nothing_of_an_older_version(today, verdict):
    play = Selfplay(TITLES["freeform"], 1).finish()
    title = TITLES["freeform"]
    broken = dataclasses.replace(title, rules=title.rules + today, proceed=lambda play: 1 / 0)
    assert verify(play.record(), {"freeform": broken}).verdict == verdict
