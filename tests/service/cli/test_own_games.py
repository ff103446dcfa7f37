"""An owner's components, and freeform games, as their users meet them."""

import json
from hashlib import sha256
from io import BytesIO
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from engine.record.file import read_record
from reports.pdf import make_report
from service.cli import main
from tests.service.cli.players import Player
from tests.service.club import of_type, problem
from tests.service.processes import eventually, hexlog

VLOG = b"PK\x03\x04" + bytes(range(256))


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages).split())


@pytest.mark.long
def test_a_table_saved_by_a_european_excel_decides_a_combat_that_verifies_elsewhere(club, tmp_path):
    assert hexlog("components", "export", "visegrad", tmp_path).returncode == 0
    clean = hexlog("components", "check", tmp_path).stdout.strip()
    header, *rows = [line.split(",") for line in (tmp_path / "combat.csv").read_text().splitlines()]
    lines = [
        "Kampftabelle;;;;;;;",
        ";".join(header),
        *(";".join([*r[:2], *["de"] * 6]) for r in rows),
    ]
    (tmp_path / "combat.csv").write_text("\n".join(lines), "utf-8-sig", newline="\r\n")
    digest = hexlog("components", "check", tmp_path).stdout.strip()
    files = {"combat.csv": (tmp_path / "combat.csv").read_bytes().decode()}
    stored = club.post("anna", "/v1/components", {"title": "visegrad", "files": files}).json
    assert stored["digest"] == digest != clean and "combat" not in stored["stand_ins"]

    path = club.start(components=digest)
    club.order("bela", path, "standing defaults")
    club.order("anna", path, "standing defaults")
    player, attack = club.play_until(path, of_type("attack"))
    entries = club.send(player, path, attack).json["entries"]
    facts = [entry["body"].get("fact", {}) for entry in entries]
    assert [fact["result"] for fact in facts if fact.get("type") == "combat-rolled"] == ["DE"]
    club.order("anna", path, "resign")
    (record := tmp_path / "game.jsonl").write_bytes(club.get("anna", f"{path}/record").data)
    assert hexlog("verify", record, cwd=tmp_path).returncode == 0
    assert "hexlog stand-ins, edited" in text_of(make_report(read_record(record.read_bytes())))


def test_faults_and_sets_of_another_title_are_refused(club, tmp_path):
    bad = club.post(
        "anna", "/v1/components", {"title": "visegrad", "files": {"combat.csv": "odds"}}
    )
    assert problem(bad) == (422, "bad-components") and bad.json["faults"][0]["file"] == "combat.csv"
    other = club.create(title="beartrap", seats={"russia": "anna", "chechens": "bela"})
    for digest in other.json["components"], "0" * 64:
        assert problem(club.create(components=digest)) == (422, "unknown-components")
    (tmp_path / "turns.csv").write_text("turn;time;night\n1;Dawn;\n3;Dusk;maybe\n")
    checked = hexlog("components", "check", tmp_path)
    assert checked.returncode == 1
    assert "turns.csv, row 3, column night" in checked.stdout and "turn 2" in checked.stdout


def test_a_set_is_drawn_and_an_export_overwrites_nothing(tmp_path):
    hexlog("components", "export", "beartrap", tmp_path)
    units = tmp_path / "units.csv"
    units.write_text(units.read_text().replace("Kalin", "<Kalin & Co>"))
    assert hexlog("components", "export", "beartrap", tmp_path).returncode == 1
    assert hexlog("components", "draw", tmp_path).returncode == 0
    assert "<Kalin & Co>" in ElementTree.parse(tmp_path / "counters.svg").getroot().itertext()
    assert "1913" in ElementTree.parse(tmp_path / "map.svg").getroot().itertext()


def test_attachments_are_held_by_hash_and_travel_in_the_record(club, tmp_path):
    path, hash = club.start(title="freeform"), sha256(VLOG).hexdigest()
    order = f'attach {hash} turn-1.vlog "See the log"'
    assert problem(club.order("anna", path, order)) == (422, "unknown-attachment")
    assert problem(club.post("judit", f"{path}/attachments", VLOG)) == (403, "not-seated")
    assert club.post("anna", f"{path}/attachments", bytes(2**23 + 1)).status_code == 413
    assert club.post("anna", f"{path}/attachments", VLOG).json["sha256"] == hash
    assert club.get("bela", f"{path}/attachments/{hash}").status_code == 404
    club.order("anna", path, order)
    assert club.get("bela", f"{path}/attachments/{hash}").data == VLOG
    header, *rest = club.get("bela", f"{path}/record").text.splitlines()
    for files, status in (json.loads(header)["attachments"], 0), ({hash: "AAAA"}, 1), ({}, 3):
        changed = json.dumps(json.loads(header) | {"attachments": files})
        (file := tmp_path / "game.jsonl").write_text("\n".join([changed, *rest]))
        assert hexlog("verify", file).returncode == status


def test_three_players_play_a_freeform_game_by_the_client_and_it_prints(server, tmp_path):
    anna, bela, cyril = (Player(name, tmp_path, server) for name in ("anna", "bela", "cyril"))
    made = anna.run("new", "freeform", "--seat", "Axis", "--seat", "West=bela", "--seat", "East")
    bela.run("join")
    cyril.run(*made.stdout.splitlines()[-1].split()[1:])
    (vlog := tmp_path / "Ход 1.vlog").write_bytes(VLOG)
    anna.run("attach", vlog, "<b>Natarcie</b> na Łódź")
    anna.send("roll 2d6+1 for the crossing\ndeck events with Rain x3, Sun\npass")
    cyril.send("seal dawn Hold the line")
    bela.send("draw from events secretly\npropose winner west")
    assert "Hold the line" not in anna.run("show").stdout
    anna.send("agree")
    cyril.send("agree")
    files = eventually(lambda: (f := bela.json("download", "--out", tmp_path)["files"])[4:] and f)
    assert (tmp_path / files[3]).read_bytes() == VLOG and files[3].endswith("-Ход 1.vlog")
    assert CliRunner().invoke(main, ["verify", files[4]]).exit_code == 0
    report = text_of((tmp_path / files[4]).read_bytes())
    for part in "a win for West", "<b>Natarcie</b> na Łódź", "Hold the line", "Dice statistics":
        assert part in report
    assert report.count("the crossing") == 3  # In the journal, and each die in the ledger.
