import json
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from engine.record.canon import canon
from engine.record.chain import entry_digest
from engine.record.dice import CHAIN_LENGTH, DiceSecret, mix
from engine.record.entries import seen_by
from engine.record.file import Unreadable, read_receipt, read_record, write_record
from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.verify.verdict import verify

VECTORS = json.loads((Path(__file__).parents[1] / "record-vectors.json").read_text())


def as_file(lines, **style):
    return "\n".join(json.dumps(line, **style) for line in lines).encode()


CLEAN = as_file(VECTORS["finished"])
FINISHED = read_record(CLEAN)
WRITTEN = write_record(FINISHED)
RUNNING = read_record(as_file(VECTORS["running_as_seen_by_russia"]))

values = st.recursive(
    st.none() | st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=10,
)


@given(values)
def test_canon_is_rfc_8785(value):
    assert canon(value) == rfc8785.dumps(value)


def test_the_vectors_digests_mix_and_signature():
    digests = [entry_digest(e.body, e.audience, e.sealed).hex() for e in FINISHED.entries]
    assert digests == VECTORS["digests"]
    assert mix("vector", {"russia": "again", "allies": ""}).hex() == VECTORS["mixes"][1]
    signer = Signer(bytes.fromhex(VECTORS["private_key"]))
    assert Receipt.issue(signer, "vector", 19, FINISHED.entries[-1].hash) == FINISHED.receipt


def test_the_vectors_chain_and_dice_verify():
    verdict = verify(FINISHED, {}, receipts=[RUNNING.receipt])
    assert [finding.code for finding in verdict.findings] == ["unknown-title"]
    assert {verdict.checks[name] for name in ("chain", "signature", "receipts", "dice")} == {
        "passed"
    }


def test_sealing_gives_the_vectors_running_view():
    assert seen_by(FINISHED.entries[:9], "russia") == RUNNING.entries
    verdict = verify(RUNNING, {}, receipts=[FINISHED.receipt])
    assert verdict.verdict == "unconfirmed"
    assert {finding.code for finding in verdict.findings} == {
        "sealed",
        "incomplete",
        "unknown-title",
    }


def test_each_link_hashes_to_the_one_before():
    dice = DiceSecret.new(Random(1).randbytes)
    assert dice.link(0).hex() == dice.commitment.open
    for n in 1, 255, 256, 257, CHAIN_LENGTH:
        assert sha256(dice.link(n)).digest() == dice.link(n - 1)


@pytest.mark.parametrize(
    "content",
    [
        WRITTEN,
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"\n", b"\r\n\r\n") + b"\r\n  \r\n",
        as_file(VECTORS["finished"], sort_keys=True, ensure_ascii=False),
    ],
)
def test_a_record_survives_how_it_was_saved(content):
    assert read_record(content) == FINISHED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"[1]", "Line 1 is not the header"),
        (CLEAN[:-40], "Line 21, column"),
        (CLEAN[: CLEAN.rindex(b"\n")], "Line 20 is not the closing receipt"),
        (CLEAN.replace(b'"seq": 3,', b'"seq": 3, "seq": 3,'), "Line 4 .*'seq' stands twice"),
        (CLEAN.replace(b'"value": 7', b'"value": 7.0'), "Line 7 .*7.0 is not a whole number"),
        (CLEAN.replace(b'"again"', b'"\\ud800"'), "Line 12 cannot be read"),
        (WRITTEN.replace(b'"seq":3,', b'"seq":3,"seq":3,'), "Line 4 .*'seq' stands twice"),
        (WRITTEN.replace(b'"value":7', b'"value":7,"value":7'), "Line 7 .*'value' stands twice"),
        (WRITTEN.replace(b'"value":7', b'"value":7.0'), "Line 7 .*7.0 is not a whole number"),
        *(
            (WRITTEN.replace(b'"value":7', b'"value":' + form % 2**53), "Line 7 .*below 2")
            for form in (b"%d", b"-%d", b"[%d]", b"[1,%d]")
        ),
        (WRITTEN.replace(b'"again"', b'"\\ud800"'), "Line 12 cannot be read"),
        (CLEAN.replace(b'"version": 1', b'"version": 4'), "Upgrade hexlog"),
        (CLEAN.decode().encode("utf-16"), "not UTF-8"),
        (b"[" * 100_000, "Line 1 cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_garbled_record_gets_its_line_and_cause(content, message):
    with pytest.raises(Unreadable, match=message):
        read_record(content)


def test_a_receipt_is_read_bare_or_from_a_whole_answer():
    line = VECTORS["finished"][-1]
    answer = json.dumps({"accepted": 1, **line}, indent=2).encode()
    assert read_receipt(answer) == read_receipt(as_file([line["receipt"]])) == FINISHED.receipt
