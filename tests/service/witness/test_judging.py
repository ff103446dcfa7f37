"""What a judge is told of who signed, who witnessed, and what the host could have done."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from engine.record.signatures import fingerprint
from engine.table.narration.explanation import explain
from engine.titles import TITLES
from reports.edition import Edition
from reports.judging import explanation_text
from reports.pdf import make_report
from reports.text import verdict_text
from tests.service.club import note
from tests.service.witness.cheating import Cheat
from tests.service.witnessed import roll, ruling


def dispute(club, path, seq):
    club.play("bela", path, {"type": "dispute", "seq": seq, "text": "I never sent that."})
    return club.get("judit", f"{path}/dispute").json


def told(club, path, seq):
    """By the dispute view, an explanation, the report and the dispute's report."""
    file, record = dispute(club, path, seq), club.record(path)
    reports = (make_report(record, each) for each in (Edition(), Edition(dispute=seq)))
    texts = [
        " ".join([file["authorship"], *file["trust"]]),
        " ".join(explanation_text(explain(TITLES, record, seq))),
        *(" ".join(p.extract_text() for p in PdfReader(BytesIO(each)).pages) for each in reports),
    ]
    return [" ".join(text.split()) for text in texts]


def test_each_names_the_keys_the_witness_and_what_the_host_could_do(club, witness):
    path = club.start(signed=False)
    club.send("anna", path, note())
    seq = club.play("bela", path, roll())["entries"][0]["seq"]
    key = fingerprint(club.signers["bela"].key)
    texts = told(club, path, seq)
    for text in *texts, " ".join(verdict_text(club.verdict(path)).split()):
        assert "anna: 1 order unsigned, on the host's word alone." in text
        assert f"bela: 2 orders signed by the key {key}." in text
        assert f"{witness.url}, with the key {fingerprint(witness.signer.key)}" in text
        assert "The host could read hidden units" in text
        assert "neither could alone" in text
    for text in texts[0], texts[1], texts[3]:
        assert f"Signed by the key that bela had in this game, {key}." in text


def test_an_unsigned_order_is_only_the_hosts_word(club):
    path = club.start(signed=False)
    Cheat(club, path).log("bela", note("I give up."))
    answer = dispute(club, path, club.table(path).seq)["authorship"]
    assert answer == "Not signed: only the host's word says that bela sent it."


@pytest.mark.parametrize("forgery", ["false", "replayed"])
def test_none_vouches_for_a_signature_that_does_not_hold_there(club, forgery):
    path = club.start()
    body = club.sign("bela", path, note("Yes."))
    club.submit("bela", path, body)
    Cheat(club, path).log_signed("bela", body, command=note("No.") if forgery == "false" else None)
    texts = told(club, path, club.table(path).seq)
    assert "only the host's word says that bela sent it" in texts[0]
    for text in texts:
        assert "The record is unsound" in text
        assert "igned by the key" not in text
        assert "neither could alone" not in text


def test_an_order_that_differs_from_what_was_signed_is_shown_with_that(club):
    path = club.start()
    body = club.sign("bela", path, note("Yes."))
    Cheat(club, path).log_signed("bela", body, command=note("No."), sent=note("Yes."))
    assert '"text":"Yes."' in dispute(club, path, club.table(path).seq)["authorship"]


def test_rolls_after_the_witness_was_dismissed_are_not_called_safe(club):
    path = club.start()
    club.play("judit", path, ruling("set-witness"))
    club.play("anna", path, {"type": "make-cup", "cup": "cards", "items": ["Ace", "King"]})
    club.play("anna", path, {"type": "draw", "cup": "cards", "secretly": True})
    said = " ".join(club.verdict(path, "bela").trust.sentences)
    assert "For part of the game the dice had no witness" in said
    assert "neither could alone" not in said
