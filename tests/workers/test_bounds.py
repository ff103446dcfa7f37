"""What a game's report and audit may cost the workers."""

import time

import pytest

from service.games.judging import Judging
from service.store import keys
from service.store.work import Due
from service.store.worker import work_off
from tests.service.club import game_id, note, problem
from workers import limits, report


def spin(*_):
    for _ in range(10**9):
        pass


def swell(*_):
    """Far enough to pass any earlier peak of this process."""
    held = []
    for _ in range(int(limits._peak_megabytes()) + 200):
        held.append(b"x" * 2**20)
    spin()


@pytest.mark.parametrize(
    ("work", "limit", "value", "why"),
    [(spin, "MAX_SECONDS", 0.3, "0.3 seconds"), (swell, "MAX_MEGABYTES", 20, "20 MB")],
)
def test_a_report_past_a_limit_fails_once_and_says_why(club, monkeypatch, work, limit, value, why):
    path, tries = club.start(title="freeform"), []
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr(report, "make_report", lambda *_: tries.append(1) or work())
    job = club.post("anna", f"{path}/reports").headers["Location"]
    work_off(club.store)
    failed = club.get("anna", job).json
    assert (failed["status"], len(tries)) == ("failed", 1) and why in failed["failure"]


def test_a_final_report_past_a_limit_waits_a_day_and_is_not_promised(club, monkeypatch):
    path = club.start(title="freeform")
    club.send("anna", path, {"type": "resign"})
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.3)
    monkeypatch.setattr(report, "make_report", spin)
    work_off(club.store)
    due = Due("final-report", game_id(path), club.seq(path))
    assert club.store.redis.zscore(keys.DUE, due.name) > time.time() + 23 * 3600
    answer = club.get("anna", f"{path}/report.pdf")
    assert problem(answer) == (404, "no-report") and "could not be made" in answer.json["detail"]


@pytest.fixture
def made(monkeypatch):
    """What has been printed and audited, with the number of its last entry."""
    made, audit_all = [], Judging.audit_all

    def audit(self, id):
        made.append(("audit", (verdict := audit_all(self, id)).entries))
        return verdict

    def make_report(record, *_):
        made.append(("report", record.entries[-1].seq))
        return b"%PDF"

    monkeypatch.setattr(Judging, "audit_all", audit)
    monkeypatch.setattr(report, "make_report", make_report)
    return made


def test_notes_after_the_end_share_one_later_report_and_audit(club, made):
    path = club.start(title="freeform")
    club.send("anna", path, {"type": "resign"})
    work_off(club.store)
    ended = club.seq(path)
    assert sorted(made) == [("audit", ended), ("report", ended)]
    made.clear()
    for _ in range(10):
        assert club.send("anna", path, note()).status_code == 200
    assert club.get("anna", f"{path}/report.pdf").data == b"%PDF"
    waiting = dict(club.store.redis.zrange(keys.DUE, 0, -1, withscores=True))
    # Two of each, if the notes straddle the time for which they are gathered.
    assert len(waiting) in (2, 4) and not club.store.work.backlog()
    assert max(waiting.values()) <= time.time() + 600
    club.store.redis.zadd(keys.DUE, dict.fromkeys(waiting, 0))
    work_off(club.store)
    assert sorted(made) == [("audit", ended + 10), ("report", ended + 10)]


def test_of_the_reports_and_audits_that_wait_for_one_game_one_is_made(club, made):
    path = club.start(title="freeform")
    club.send("anna", path, {"type": "resign"})
    for winner in "russia", "allies", "russia":
        award = {"type": "award", "winner": winner, "reasons": "On second thoughts."}
        assert club.send("judit", path, award).status_code == 200
    work_off(club.store)
    assert sorted(made) == [("audit", club.seq(path)), ("report", club.seq(path))]
