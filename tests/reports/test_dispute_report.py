import json

import pytest
from click.testing import CliRunner

from engine.record.file import write_record
from engine.table.core.commands import Dispute
from engine.table.live.selfplay import Selfplay
from engine.titles.visegrad.commands import Cyber
from reports.edition import Edition
from reports.pdf import make_report
from service.cli import main
from tests.reports.games import VISEGRAD, disputed, edited, pages, played_to


@pytest.fixture(scope="module")
def quarrel():
    play = Selfplay(VISEGRAD, 1)
    return play, disputed(play)


def test_it_holds_the_claims_the_maps_the_explanation_the_audit_and_the_ruling(quarrel):
    play, seq = quarrel
    text = " ".join(pages(make_report(play.record(), Edition(dispute=seq))))
    position = 0
    for words in (
        "Dispute report",
        "Those odds are wrong.",
        "They are right.",
        "Before entry",
        "After entry",
        "Costs and modifiers",
        "HMAC-SHA-256",
        "The record is sound",
        "We counted again.",
        play.game.table.hash,
    ):
        position = text.index(words, position)


def test_its_audit_finds_a_forgery(quarrel):
    play, seq = quarrel
    forged = edited(play.record(), 2, player="somebody")
    assert "The record is unsound" in " ".join(pages(make_report(forged, Edition(dispute=seq))))


def test_an_open_dispute_over_a_sealed_entry():
    play = played_to("cyber")
    play.send("russia", [Cyber(3)])
    sealed = next(entry.seq for entry in play.game.entries() if entry.audience)
    play.send("allies", [Dispute(sealed, "What is in it?")])
    text = " ".join(pages(make_report(play.record("allies"), Edition(dispute=sealed))))
    assert f"Entry {sealed} is sealed in this view" in text
    assert "The dispute is still open." in text


def test_verify_confirms_the_pages_of_any_edition(quarrel, tmp_path):
    record, pdf = tmp_path / "game.jsonl", tmp_path / "game.pdf"
    record.write_bytes(write_record(quarrel[0].record()))

    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)))

    assert run("report", record, "-o", pdf, "--paper", "Letter", "--dispute").exit_code == 0
    assert json.loads(run("verify", pdf, "--json").stdout)["checks"]["pages"] == "passed"
    refused = run("report", record, "-o", pdf, "--dispute", 2)
    assert (refused.exit_code, f"entries: {quarrel[1]}." in refused.stderr) == (2, True)
    pdf.write_bytes(pdf.read_bytes() + b"\n% An update could redraw any page.")
    assert run("verify", pdf).exit_code == 3
