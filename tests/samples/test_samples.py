"""Files that commit bb33604 wrote, with format version 1. Never replace one."""

import lzma
from pathlib import Path

import pytest

from engine.record.file import read_record, write_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.edition import unwatched
from reports.text import replay_text
from reports.tournament.checking import verify_archive

SAMPLES = Path(__file__).parent


@pytest.mark.parametrize("title", ["visegrad", "beartrap", "freeform"])
def test_a_record_of_version_1_has_no_fault_and_is_written_as_it_was(title):
    content = lzma.decompress((SAMPLES / f"record-1-{title}.hexlog.jsonl.xz").read_bytes())
    record = read_record(content)
    # Into a Bear Trap's rules have changed since, so today's cannot confirm all of that game.
    doubts = {"other-rules", "not-confirmed"} if title == "beartrap" else set()
    findings = verify(record, TITLES).findings
    assert {(each.code, each.fault) for each in findings} == {(code, False) for code in doubts}
    assert write_record(record) == content
    assert f"== The position after entry {len(record.entries)} ==" in replay_text(record)


def test_an_archive_of_version_1_passes_every_check_but_that_of_its_wording():
    verdict = verify_archive(SAMPLES / "archive-1.zip", None, [], unwatched)
    assert {finding.code for finding in verdict.findings} == {"other-pages"}
    assert all("printed by another version" in each.message for each in verdict.findings)
    assert [verdict.checks[name] for name in ("log", "games", "standings", "bag")] == ["passed"] * 4
