from dataclasses import replace
from io import BytesIO

import pytest
from pypdf import PdfReader
from rq.utils import import_attribute

from engine.record.file import read_record
from engine.titles import TITLES
from reports.edition import Edition
from reports.pdf import make_report
from service.games import due_work
from service.games.repository import GameRepository
from service.store import keys
from service.store.work import WorkQueue
from service.store.worker import work_off
from tests.service.club import SEATS, game_id, note, of_type, problem
from workers import context


def pages(response):
    assert response.mimetype == "application/pdf"
    return len(PdfReader(BytesIO(response.data)).pages)


def test_a_report_of_a_running_game_is_for_its_asker_alone(club):
    path = club.start()
    missing = club.get("anna", f"{path}/report.pdf")
    assert problem(missing) == (404, "no-report")
    assert f"POST {path}/reports" in missing.json["hint"]
    asked = club.post("anna", f"{path}/reports")
    job = asked.headers["Location"]
    assert (asked.status_code, club.get("anna", job).json["status"]) == (202, "queued")
    work_off(club.store)
    done = club.get("anna", job).json
    assert (done["status"], done["result"]["seq"]) == ("done", club.seq(path))
    club.send("anna", path, {"type": "note", "text": "Since the report."})
    assert pages(older := club.get("anna", done["result"]["url"]))
    assert older.headers["X-Last-Entry"] == str(done["result"]["seq"])
    for other in ("bela", "judit"):
        assert problem(club.get(other, job)) == (404, "no-such-job")
        assert problem(club.get(other, f"{path}/report.pdf")) == (404, "no-report")


def test_the_final_report_is_made_without_asking_even_if_its_job_is_lost(club, monkeypatch):
    path = club.start()
    work_off(club.store)
    with monkeypatch.context() as dying:
        dying.setattr(WorkQueue, "hand_out", lambda *_: None)
        club.send("anna", path, {"type": "resign"})
    assert club.store.work.backlog() == 0
    work_off(club.store)
    assert all(pages(club.get(name, f"{path}/report.pdf")) for name in ("anna", "bela", "judit"))
    assert club.store.redis.zcard(keys.DUE) == 0


def test_a_job_tells_its_progress(club, monkeypatch):
    path = club.start()
    job, seen = club.post("anna", f"{path}/reports").headers["Location"], []
    tell = context.progress

    def watched(stage, share):
        tell(stage, share)
        seen.append(club.get("anna", job).json["progress"])

    monkeypatch.setattr(context, "progress", watched)
    assert club.get("anna", job).json["progress"]["percent"] == 0
    work_off(club.store)
    assert any(each["stage"] == "Laying out the pages" and each["percent"] > 20 for each in seen)
    assert club.get("anna", job).json["progress"] == {"stage": "Done", "percent": 100}


def test_each_edition_is_kept_apart(club):
    path = club.start()
    assert problem(club.post("judit", f"{path}/reports", {"dispute": 0}))[0] == 422
    assert problem(club.post("judit", f"{path}/reports", {"paper": "a5"}))[0] == 422
    raised = club.seq(path) + 1
    club.send("bela", path, {"type": "dispute", "seq": 4, "text": "Too soon."})
    asked = club.post("judit", f"{path}/reports", {"dispute": 0, "paper": "letter"})
    work_off(club.store)
    url = club.get("judit", asked.headers["Location"]).json["result"]["url"]
    assert url == f"{path}/report.pdf?paper=letter&dispute={raised}"
    first = PdfReader(BytesIO(club.get("judit", url).data)).pages[0]
    assert first.mediabox.width == 612
    assert "Too soon." in first.extract_text()
    assert problem(club.get("judit", f"{path}/report.pdf")) == (404, "no-report")
    assert problem(club.get("anna", url)) == (404, "no-report")


def test_an_edition_that_spells_out_its_defaults_is_the_same_edition(club):
    path = club.start()
    club.post("anna", f"{path}/reports", {"paper": "a4", "log": True})
    work_off(club.store)
    pdf = club.get("anna", f"{path}/report.pdf?log=true").data
    assert pdf == make_report(
        read_record(club.get("anna", f"{path}/record").data), Edition(log=True)
    )


def test_a_report_of_a_result_that_was_amended_is_never_served(club):
    path = club.start()
    club.send("anna", path, {"type": "resign"})
    work_off(club.store)
    club.send("anna", path, {"type": "note", "text": "Well played."})
    assert pages(club.get("anna", f"{path}/report.pdf"))
    club.send("judit", path, {"type": "award", "winner": "russia", "reasons": "A slip."})
    assert problem(club.get("anna", f"{path}/report.pdf")) == (404, "no-report")
    work_off(club.store)
    assert pages(club.get("anna", f"{path}/report.pdf"))


def test_an_audit_sees_what_its_asker_sees(club):
    path = club.start()
    title = club.service.titles["visegrad"]
    player, secret = club.play_until(path, lambda command: title.read_command(command).secret)
    club.send(player, path, secret)
    [other] = set(SEATS.values()) - {player}
    jobs = {
        name: club.post(name, f"{path}/audits").headers["Location"] for name in (other, "judit")
    }
    work_off(club.store)
    verdicts = [club.get(name, job).json["result"]["verdict"] for name, job in jobs.items()]
    assert verdicts == ["unconfirmed", "sound"]


def test_an_audit_is_made_though_the_rules_raise(club, monkeypatch):
    def broken(play):
        raise ZeroDivisionError

    path = club.start()
    job = club.post("anna", f"{path}/audits").headers["Location"]
    title = replace(TITLES["visegrad"], proceed=broken)
    monkeypatch.setattr("engine.titles.visegrad.title.TITLE", title)
    work_off(club.store)
    done = club.get("anna", job).json
    [finding] = done["result"]["findings"]
    assert (done["status"], finding["seq"], finding["code"]) == ("done", 4, "cannot-replay")
    assert "ZeroDivisionError" in finding["message"]


@pytest.mark.parametrize(
    "path",
    ["due.perform", "report.report", "audit.audit", "publishing.book", "publishing.archive"],
)
def test_a_job_that_an_earlier_release_queued_still_has_its_function(path):
    assert callable(import_attribute(f"workers.{path}"))


def test_a_job_that_raises_has_failed(club):
    path = club.start()
    job = club.post("anna", f"{path}/reports").headers["Location"]
    club.store.redis.delete(keys.log(game_id(path)))
    work_off(club.store)
    failed = club.get("anna", job).json
    assert (failed["status"], failed["result"]) == ("failed", None)


def test_a_rebuilt_snapshot_spares_a_cold_server_the_replay(club, monkeypatch):
    monkeypatch.setattr(due_work, "SNAPSHOT_EVERY", 2)
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    before = club.get(player, path).json["state"]
    club.send(player, path, move)
    club.store.redis.delete(club.store.work.queues["play"].key)
    club.send(player, path, note(), note())
    work_off(club.store)
    club.send(player, path, note())
    warm = club.get(player, path).json

    club.restart()
    monkeypatch.setattr(
        GameRepository, "replay", lambda *_: pytest.fail("it replayed the whole log")
    )
    assert club.get(player, path).json == warm
    club.send(player, path, {"type": "take-back"})
    assert club.get(player, path).json["state"] == before
