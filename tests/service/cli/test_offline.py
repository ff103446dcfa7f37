"""The commands that need no service."""

import json
import subprocess
import sys

import msgspec
import pytest
from click.testing import CliRunner
from pypdf import PdfReader, PdfWriter

from engine.record.file import write_record
from engine.table.core.commands import Note, Resign
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from service.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def played():
    play = Selfplay(TITLES["visegrad"], 1)
    for _ in range(30):
        play.step()
    early = play.record()
    play.send("russia", [Note("Dobrý večer \x1b[2J"), Resign()])
    return early, play.record()


@pytest.fixture
def record(played, tmp_path):
    file = tmp_path / "game.hexlog.jsonl"
    file.write_bytes(write_record(played[1]))
    return file


def test_a_sound_record_exits_with_0(record, played):
    result = run("verify", record, "--json", "--key", played[1].created.key.upper())
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (0, "sound")


def test_a_changed_record_or_another_key_exits_with_1(record, tmp_path):
    assert run("verify", record, "--key", "0" * 64).exit_code == 1
    record.write_bytes(record.read_bytes().replace(b"Dobr", b"Mokr"))
    result = run("verify", record, "--json")
    assert (result.exit_code, json.loads(result.stdout)["findings"][0]["code"]) == (1, "bad-hash")
    for arguments in (["replay"], ["report", "-o", tmp_path / "r.pdf"]):
        result = run(*arguments, record)
        assert result.exit_code == 1 and "is unsound" in result.stderr


def test_an_unreadable_file_exits_with_2(record, tmp_path):
    assert run("verify", record, "--key", "xyz").exit_code == 2
    assert run("verify", record, "--receipt", record).exit_code == 2
    assert run("verify", tmp_path / "missing").exit_code == 2
    record.write_bytes(record.read_bytes()[:-40])
    for arguments in (["verify"], ["replay"], ["report", "-o", tmp_path / "r.pdf"]):
        result = run(*arguments, record)
        assert result.exit_code == 2 and "Line " in result.stderr


def test_a_record_that_ends_before_a_receipt_exits_with_3(record, played, tmp_path):
    receipt = tmp_path / "answer.json"
    receipt.write_bytes(msgspec.json.encode({"receipt": played[1].receipt}))
    assert run("verify", record, "--receipt", receipt).exit_code == 0
    record.write_bytes(write_record(played[0]))
    assert run("verify", record, "--receipt", receipt).exit_code == 3


def test_report_writes_a_pdf_but_never_over_the_record(record, tmp_path):
    assert run("report", record, "-o", tmp_path / "r.pdf").exit_code == 0
    assert PdfReader(tmp_path / "r.pdf").pages
    assert (
        json.loads(run("verify", tmp_path / "r.pdf", "--json").stdout)["checks"]["pages"]
        == "passed"
    )
    content = record.read_bytes()
    assert run("report", record, "-o", record).exit_code == 2
    assert run("report", record, "-o", tmp_path / "no" / "r.pdf").exit_code == 2
    assert record.read_bytes() == content


def test_replay_stops_where_told_and_keeps_notes_as_text(record, played):
    whole = run("replay", record).stdout
    assert "Dobrý večer" in whole and "\x1b" not in whole
    assert "Dobrý" not in run("replay", record, "--at", len(played[0].entries)).stdout
    assert run("replay", record, "--at", 10**6).exit_code == 2


def test_selfplay_prints_the_result_of_each_seed_and_the_wins():
    lines = run("selfplay", "freeform", "--seed", 7, "--games", 2).stdout.splitlines()
    assert lines == [
        "Seed 7: nobody won (agreed) after 198 entries and 10 hand-overs.",
        "Seed 8: nobody won (agreed) after 198 entries and 10 hand-overs.",
        "Mean hand-overs: 10.0.",
        "Wins in 2: first 0, second 0, nobody 2.",
    ]
    first = run("selfplay", "visegrad", "--seed", 7).stdout.splitlines()[0]
    assert first == "Seed 7: allies won (victory-roll) after 2282 entries and 135 hand-overs."
    unknown = run("selfplay", "chess")
    assert unknown.exit_code == 2 and "visegrad" in unknown.stderr


def test_starting_up_imports_nothing_heavy():
    probe = "import sys, service.cli; print({'flask', 'redis', 'engine'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-P", "-c", probe], text=True) == "set()\n"


def test_verify_loads_no_title_but_the_records(record):
    probe = """
import atexit, sys, service.cli
atexit.register(lambda: print([name for name in sys.modules if name.endswith(".title")]))
service.cli.main()
"""
    said = subprocess.check_output([sys.executable, "-P", "-c", probe, "verify", record], text=True)
    assert "titles.visegrad" in said and "beartrap" not in said and "freeform" not in said


def test_a_move_becomes_a_case_that_can_be_changed(record, played, tmp_path):
    move = next(e for e in played[1].entries if e.body.get("command", {}).get("type") == "deploy")
    assert "deploy " in run("explain", record, move.seq).stdout
    assert run("explain", record, 99999).exit_code == 2
    case, text = tmp_path / "case.toml", run("explain", record, move.seq, "--case").stdout
    for old, new, status in ("", "", 0), (": deploy", ": end movement #", 1), ("title", "?", 2):
        case.write_text(text.replace(old, new))
        assert run("adjudicate", case).exit_code == status
    assert "not whether they were fair" in run("dice", record).stdout


def test_doctored_pages_around_a_sound_record_are_not_confirmed(record, tmp_path):
    pdf = tmp_path / "r.pdf"
    run("report", record, "-o", pdf)
    whole = pdf.read_bytes()
    assert run("replay", pdf).stdout == run("replay", record).stdout
    doctored = PdfWriter(clone_from=pdf)
    doctored.remove_page(0)
    doctored.write(pdf)
    result = run("verify", pdf)
    assert result.exit_code == 3 and "not what this hexlog prints" in result.stdout
    bare = PdfWriter()
    bare.add_blank_page(10, 10)
    bare.write(pdf)
    assert "does not carry one record" in run("verify", pdf).stderr
    pdf.write_bytes(whole[:5000])
    assert "damaged" in run("verify", pdf).stderr


def test_only_hosting_needs_unix(record, tmp_path):
    """As on Windows, where these modules are missing."""
    commands = [["verify", str(record)], ["report", str(record), "-o", "r"], ["serve"], ["demo"]]
    probe = f"""
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "gunicorn", "rq"]))
from click.testing import CliRunner
import service.client, reports
from service.cli import main
for package in service.client, reports:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
for words in {commands}:
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    print(result.exit_code, "use WSL" in result.stderr)
"""
    said = subprocess.check_output([sys.executable, "-P", "-c", probe], text=True, cwd=tmp_path)
    assert said.splitlines() == ["0 False", "0 False", "1 True", "1 True"]
