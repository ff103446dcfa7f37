"""Secret notes and the public edition, through the API and the workers."""

from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.edition import without_secrets
from reports.pdf import make_report
from reports.pdf.archival import source_of
from service.store import keys
from service.store.worker import work_off
from tests.reports.games import pages
from tests.service.club import SEATS, of_type, problem


def record(club, player, path):
    return read_record(club.get(player, f"{path}/record").data)


def test_a_secret_note_troubles_nobody_and_opens_at_the_end(club):
    path = club.start()
    player, move = club.play_until(path, of_type("deploy"))
    [other] = set(SEATS.values()) - {player}
    club.send(player, path, move)
    work_off(club.store)
    seen, told = club.seq(path), club.store.deliveries.of(path.rpartition("/")[2])
    assert club.order(other, path, 'note secret "Feint north"').status_code == 200
    assert club.order("judit", path, 'note secret turn 0 "Rash"').status_code == 200
    assert club.store.redis.zcard(keys.DUE) == 0
    assert club.store.deliveries.of(path.rpartition("/")[2]) == told
    assert not club.get(player, path).json["unanswered"]
    assert [each.body for each in record(club, player, path).entries[seen:]] == [None, None]
    assert [bool(each.body) for each in record(club, other, path).entries[seen:]] == [True, False]
    assert club.send(player, path, {"type": "take-back"}, after=seen).status_code == 200
    verdicts = [verify(record(club, n, path), TITLES).verdict for n in (player, other, "judit")]
    assert verdicts == ["unconfirmed", "unconfirmed", "sound"]

    club.send(player, path, {"type": "resign"})
    assert problem(club.order(other, path, 'note secret "Late"'))[1] == "game-over"
    assert verify(record(club, player, path), TITLES).verdict == "sound"
    work_off(club.store)
    text = " ".join(pages(club.get(player, f"{path}/report.pdf").data))
    assert f"judit (the judge), in secret [{seen + 2}] Rash" in text
    assert f"in secret [{seen + 1}] Feint north" in text


def test_a_judge_gets_a_dispute_report_that_the_parties_may_see(club):
    path = club.start(title="freeform")
    club.order("anna", path, 'note secret "Feint north"')
    club.order("bela", path, 'dispute 4 "Too soon."')
    asked = [
        club.post("judit", f"{path}/reports", {"dispute": 0, "public": n}) for n in (False, True)
    ]
    work_off(club.store)
    urls = [club.get("judit", job.headers["Location"]).json["result"]["url"] for job in asked]
    own, public = (club.get("judit", url).data for url in urls)
    assert "DO NOT PASS THIS FILE ON" in pages(own)[0]
    assert b"Feint north" in own
    assert "Public edition" in pages(public)[0]
    assert "Too soon." in pages(public)[0]
    assert b"Feint north" not in public
    assert club.get("bela", urls[1]).data == public
    offline = without_secrets(record(club, "judit", path))
    assert make_report(offline, source_of(public).edition) == public


def test_a_spectator_needs_no_account_and_cannot_flood_the_queue(club):
    private = club.start(title="freeform")
    assert problem(club.get(None, f"{private}/report.pdf?public=true"))[0] == 401
    path = club.start(title="freeform", public=True)
    club.order("anna", path, 'note secret "Feint north"')
    work_off(club.store)
    for _ in range(5):
        assert problem(club.get(None, f"{path}/report.pdf")) == (404, "no-report")
    assert club.store.work.backlog() == 1
    work_off(club.store)
    first = club.get(None, f"{path}/report.pdf").data
    assert "Public edition" in pages(first)[0]
    assert b"Feint north" not in first

    club.order("anna", path, "note Later")
    work_off(club.store)
    assert club.get(None, f"{path}/report.pdf").data == first
    assert club.store.work.backlog() == 0
    club.store.redis.delete(*club.store.redis.keys(keys.count("reprints", "*")))
    assert problem(club.get(None, f"{path}/report.pdf")) == (404, "no-report")
    work_off(club.store)
    assert "Later" in " ".join(pages(club.get(None, f"{path}/report.pdf").data))


def test_the_public_editions_of_all_games_are_bounded_together(club):
    path = club.start(title="freeform", public=True)
    club.store.counts.add("reports", "all", 3600, 60)
    assert problem(club.get(None, f"{path}/report.pdf?paper=letter")) == (429, "too-many-reports")
    assert club.post("sam", f"{path}/reports", {"paper": "letter"}).status_code == 202
