"""Files that commit bb33604 wrote, with format version 1. Never replace one."""

import csv
import json
import lzma
from pathlib import Path

import pytest

from engine.record.chain import chained
from engine.record.file import read_record, write_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.tournament.pairing import status
from reports.edition import unwatched
from reports.text import replay_text
from reports.tournament.checking import verify_archive
from reports.tournament.tables import TABLES
from tests.engine.tournament.events import Event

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


def test_tournaments_of_version_1_keep_their_tables_and_go_on():
    """Events of each format, with draws, stand-ins and withdrawals, at several of their entries."""

    def rows(text):
        return list(csv.DictReader(text.splitlines()))

    for event in json.loads(lzma.decompress((SAMPLES / "tournaments-1.json.xz").read_bytes())):
        entries = [chained(n, "0" * 64, body) for n, body in enumerate(event["bodies"], 1)]
        for length, kept in event["after"].items():
            tournament = Event.resumed(entries[: int(length)])
            assert status(tournament) == kept["status"]
            for name, table in TABLES.items():
                for old, new in zip(
                    rows(kept[name]), rows(table(tournament).decode()), strict=True
                ):
                    assert old.items() <= new.items()
            tournament.play_out()
            assert len(rows(TABLES["results.csv"](tournament).decode())) == len(tournament.fixtures)
