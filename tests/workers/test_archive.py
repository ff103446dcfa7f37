"""One small tournament, archived, and then tampered with."""

import csv
import json
import re
import shutil
import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import bagit
import pytest
from click.testing import CliRunner
from fakeredis import FakeRedis, FakeServer

from engine.record.file import read_record
from engine.titles import TITLES
from reports.aids import aid_text
from reports.edition import unwatched
from reports.pdf import covers
from reports.pdf.archival import PRODUCER
from reports.tournament.checking import verify_archive
from service.cli import main
from service.store import Store
from tests.reports.games import pages
from tests.service.club import problem
from tests.service.cup import Cup


@pytest.fixture(scope="module")
def event(tmp_path_factory):
    """The cup, and its archives: in the first round, and at the end."""
    folder = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXLOG_DATA", str(folder))
        cup = Cup(Store(FakeRedis(server=FakeServer())), folder, title="freeform")
        (first,) = cup.start()
        cup.join(first)
        cup.send("bela", first, type="seal", label="plan", text="Round the left flank.")
        assert problem(cup.club.post("anna", f"{cup.path}/archives")) == (403, "not-the-director")
        cup.club.post("judit", f"{cup.path}/archives", {"paper": "letter"})
        cup.work()
        early = cup.get("/archive.zip", None).data
        cup.send("bela", first, type="resign")
        (final,) = cup.start()
        cup.order("judit", "award", game=final["id"], winner="sam", reasons="Anna never came.")
        cup.order("judit", "write-up", text="A <i>fine</i> event, Łukasz said.")
        assert problem(cup.get("/archive.zip")) == (404, "no-archive")
        cup.work()
        return cup, first["id"], final["id"], early, cup.get("/archive.zip", None).data


@pytest.fixture
def bag(event, tmp_path):
    ZipFile(BytesIO(event[-1])).extractall(tmp_path)
    return next(tmp_path.iterdir())


def verify(path, *options):
    result = CliRunner().invoke(main, ["verify", str(path), "--json", *options])
    return result.exit_code, json.loads(result.stdout) if result.stdout else result.stderr


def faults(bag):
    """Of a bag whose forger has made the manifests anew."""
    bagit.Bag(str(bag)).save(manifests=True)
    status, verdict = verify(bag)
    assert verdict["checks"]["bag"] == "passed"
    return status, [(each["code"], each["message"]) for each in verdict["findings"]]


def test_the_archive_verifies_zipped_and_unpacked(event, bag, tmp_path):
    (tmp_path / "a.zip").write_bytes(event[-1])
    status, verdict = verify(tmp_path / "a.zip", "--key", event[0].club.service.key)
    assert (status, verdict["key_trusted"], verdict["checks"]["pages"]) == (0, True, "passed")
    assert "Anna never came." in verdict["remarks"][0]["message"]
    (bag / "data/games/.DS_Store").write_bytes(b"\0")
    assert verify(bag)[0] == 0
    assert verify(bag, "--key", "0" * 64)[0] == 1
    assert verify(bag / "data/book.pdf")[0] == verify(bag / "data/tournament.hexlog.jsonl")[0] == 3


def test_an_archive_of_a_running_event_gives_no_secret_away(event, tmp_path):
    (tmp_path / "a.zip").write_bytes(event[3])
    packed = ZipFile(tmp_path / "a.zip")
    assert not any(b"left flank" in packed.read(name) for name in packed.namelist())
    status, verdict = verify(tmp_path / "a.zip")
    assert (status, verdict["checks"]["pages"]) == (3, "passed")


def test_the_book_reports_the_event(event, bag):
    text = " ".join(pages((bag / "data/book.pdf").read_bytes()))
    final = read_record((bag / f"data/games/{event[2]}.hexlog.jsonl").read_bytes())
    for words in (
        *(
            "Winter <b>Cup",
            "sam won.",
            "Players 3",
            "Games 1 played, 1 never begun",
            "Sonneborn-Berger",
        ),
        *("A <i>fine</i> event, Łukasz said.", "Anna never came.", final.entries[-1].hash),
    ):
        assert words in text
    assert "Preferred side" not in text


@pytest.mark.parametrize("damaged", [(), (1,), (2,), (1, 2)])
def test_games_checked_side_by_side_have_the_verdict_of_one_after_another(event, bag, damaged):
    for game in damaged:
        file = bag / f"data/games/{event[game]}.hexlog.jsonl"
        file.write_bytes(file.read_bytes().replace(b'"at":"2', b'"at":"1'))
    one, two = (verify_archive(bag, None, [], unwatched, cores) for cores in (1, 2))
    assert one == two
    assert one.checks["games"] == ("failed" if damaged else "passed")


def test_a_missing_game_is_named(event, bag):
    (bag / f"data/games/{event[1]}.hexlog.jsonl").unlink()
    assert verify(bag)[1]["checks"]["bag"] == "failed"
    message = f"Game {event[1]}, bela against sam: The archive lacks its record."
    assert faults(bag) == (1, [("missing-game", message)])


def test_a_swapped_game_is_named(event, bag):
    for suffix in ".hexlog.jsonl", ".pdf":
        shutil.copy(bag / f"data/games/{event[2]}{suffix}", bag / f"data/games/{event[1]}{suffix}")
    status, [(code, message)] = faults(bag)
    assert (status, code, event[1] in message) == (1, "swapped-game", True)


def test_a_sound_record_that_stops_before_its_result_is_named(event, bag):
    for name in (packed := ZipFile(BytesIO(event[3]))).namelist():
        if event[1] in name:
            (bag.parent / name).write_bytes(packed.read(name))
    status, found = faults(bag)
    assert status == 1
    assert {"incomplete", "other-result"} <= {code for code, _ in found}


def test_changed_standings_a_changed_log_and_a_changed_book_are_found(bag):
    def changed(name, old, new):
        file = bag / "data" / name
        content = file.read_bytes()
        file.write_bytes(content.replace(old, new))
        status, found = faults(bag)
        file.write_bytes(content)
        return status, [code for code, _ in found]

    assert changed("standings.csv", b"1,sam", b"1,bob") == (1, ["other-standings"])
    assert changed("results.csv", b"awarded", b"agreed") == (1, ["other-standings"])
    assert changed("tournament.hexlog.jsonl", b"Winter", b"Summer") == (1, ["bad-hash"])
    assert changed("book.pdf", b"%%EOF", b"%%EOF\n") == (1, ["altered-pages"])
    assert changed("standings.csv", b"\r\n", b"\n") == (0, [])


def test_a_damaged_or_swollen_zip_is_unreadable(event, tmp_path):
    file = tmp_path / "a.zip"
    file.write_bytes(event[-1][:5000])
    assert verify(file)[0] == 2
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        packed.writestr("t/bagit.txt", bytes(20_000_000))
    status, message = verify(file)
    assert (status, "would unpack to" in message) == (2, True)


def test_games_with_no_map_share_a_page(event, bag):
    book = pages((bag / "data/book.pdf").read_bytes())
    assert max(page.count("judged by") for page in book) == 2


def test_an_event_that_nobody_entered_is_archived(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    cup = Cup(Store(FakeRedis(server=FakeServer())), tmp_path, [], title="freeform")
    cup.order("judit", "write-up", text="Nobody" * 2000)
    cup.order("judit", "close", reasons="Nobody came.")
    cup.work()
    ZipFile(BytesIO(cup.get("/archive.zip").data)).extractall(tmp_path / "unpacked/again")
    assert verify(tmp_path / "unpacked")[0] == 0


def test_pages_that_were_issued_pass_with_any_version_and_altered_ones_with_none(
    event, bag, monkeypatch
):
    monkeypatch.setattr(covers, "TRUST_HEADING", "Another version's heading")
    report = bag / f"data/games/{event[1]}.pdf"
    for file in bag, report:
        status, verdict = verify(file)
        assert status == 0 and "rests on the service's word" in verdict["trust"]["sentences"][-1]
    genuine = report.read_bytes()
    report.write_bytes(genuine.replace(b"/PageMode", b"/PageMood"))
    assert verify(report)[0] == faults(bag)[0] == enclosed_check(bag)[0] == 1
    report.write_bytes(re.sub(rb"(?<=Signature \()\w+", b"0" * 128, genuine))
    assert verify(report)[0] == faults(bag)[0] == enclosed_check(bag)[0] == 3


def enclosed_check(bag):
    """With hexlog out of reach."""
    hide = "import runpy, sys; sys.modules.update(engine=None, reports=None, msgspec=None)"
    run = f"{hide}; runpy.run_path('verify.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-OBc", run], cwd=bag / "data", capture_output=True)
    assert done.stderr == b""
    return done.returncode, done.stdout.decode()


def test_the_enclosed_script_checks_the_archive_without_hexlog(event, bag, tmp_path):
    status, said = enclosed_check(bag)
    assert (status, said.count("no fault")) == (0, 4)
    record = bag / f"data/games/{event[1]}.hexlog.jsonl"
    record.write_bytes(record.read_bytes().replace(b"left flank", b"right flank"))
    assert "The bag: FAULT" in enclosed_check(bag)[1]
    bagit.Bag(str(bag)).save(manifests=True)
    status, said = enclosed_check(bag)
    assert status == 1 and f"Game {event[1]}: FAULT, entry" in said
    ZipFile(BytesIO(event[3])).extractall(tmp_path / "early")
    assert enclosed_check(tmp_path / "early" / bag.name)[0] == 3


def test_the_archive_explains_itself(event, bag):
    data = bag / "data"
    assert (bag / "bagit.txt").read_text().startswith("BagIt-Version: 1.0\n")
    assert PRODUCER in (bag / "bag-info.txt").read_text()
    for pdf in data.rglob("*.pdf"):
        assert PRODUCER in " ".join(pages(pdf.read_bytes()))
    index = (data / "index.html").read_text()
    assert "Winter &lt;b&gt;Cup" in index and "bela against sam" in index
    files = {each.relative_to(data).as_posix() for each in data.rglob("*") if each.is_file()}
    assert set(re.findall('href="(.*?)"', index)) == files - {"index.html"}
    readme = (data / "README.txt").read_text()
    assert all(each.name in readme for each in data.glob("*.*") if each.stem != "README")


def test_each_title_has_the_aid_for_every_version_of_its_rules():
    for title in TITLES.values():
        aids = {aid_text(title, rules) for rules in range(1, title.rules + 1)}
        assert len(aids) == title.rules


def test_an_event_whose_people_and_pairings_changed_is_archived(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    store, terms = Store(FakeRedis(server=FakeServer())), {"format": "swiss", "rounds": 1}
    cup = Cup(store, tmp_path, title="freeform", **terms)
    (void,) = cup.start()
    cup.order("judit", "re-pair", byes=["anna"])
    cup.register("tom")
    cup.order("judit", "hand-over", player="tom")
    view = cup.order("tom", "disqualify", player="bela", reasons="Loaded dice.").json
    assert view["status"] == "ended"
    cup.work()
    ZipFile(BytesIO(cup.get("/archive.zip").data)).extractall(tmp_path / "unpacked")
    (bag,) = (tmp_path / "unpacked").iterdir()
    assert (verify(bag)[0], enclosed_check(bag)[0]) == (0, 0)
    text = " ".join(" ".join(pages((bag / "data/book.pdf").read_bytes())).split())
    for words in "Director tom", "bela was disqualified by tom. Loaded dice.", void["id"]:
        assert words in text


def test_each_hash_comes_with_its_entry(event, bag):
    with (bag / "data/results.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    book = " ".join(" ".join(pages((bag / "data/book.pdf").read_bytes())).split())
    for row in rows:
        game = bag / f"data/games/{row['game'].lstrip(chr(39))}.hexlog.jsonl"
        entries = read_record(game.read_bytes()).entries
        assert entries[int(row["entry"]) - 1].hash == row["hash"].lstrip("'")
        assert f"Hash of entry {len(entries)} {entries[-1].hash}" in book
    assert len(rows) == 2
