"""Each limit, at its edge. The largest are lowered first."""

import time
from dataclasses import replace
from datetime import timedelta
from zipfile import ZipFile

import httpx
import pytest
from click.testing import CliRunner

from engine.record.file import Unreadable
from engine.titles import TITLES
from reports.tournament import unpacking
from service.cli import main, records
from service.client import remote
from service.games import attachments, components
from service.limits import log_length, quotas, rates
from service.limits.rates import Throttle
from service.settings import Rate
from service.store.work import Due
from tests.service.club import note, problem
from tests.service.cup import Cup


def configure(club, monkeypatch, **settings):
    for name, value in settings.items():
        monkeypatch.setenv(f"HEXLOG_{name}", value)
    club.restart()


def from_address(club, address, path="/v1/key", method="GET", **request):
    peer = {"REMOTE_ADDR": address}
    return club.app.test_client().open(path, method=method, environ_base=peer, **request)


def test_body_nesting_commands_and_notes(club):
    path = club.start()
    full = b'{"name": "eva"}'.ljust(2**20)
    assert problem(club.post(None, "/v1/players", full + b" ")) == (413, "too-large")
    assert club.post(None, "/v1/players", full).status_code == 201
    for depth, status in (15, 422), (16, 400):
        nested = b'{"name": %b}' % (b"[" * depth + b"]" * depth)
        assert club.post(None, "/v1/players", nested).status_code == status
    for more, status in (0, 200), (1, 422):
        assert club.send("anna", path, *[note()] * (1000 + more)).status_code == status
        assert club.order("anna", path, 'note "x"\n' * (1000 + more)).status_code == status
        assert club.send("anna", path, note("x" * (10_000 + more))).status_code == status


def test_a_bucket_empties_and_fills_again(monkeypatch):
    now = 0
    throttle = Throttle(Rate(3, 30), lambda: now)
    assert [throttle.wait("anna") for _ in range(5)] == [0, 0, 0, 10, 10]
    now = 10
    assert [throttle.wait("anna") for _ in range(2)] == [0, 10]
    now = 1000
    assert [throttle.wait("anna") for _ in range(4)] == [0, 0, 0, 10]
    monkeypatch.setattr(rates, "MAX_CALLERS", 2)
    assert [throttle.wait(each) for each in ("bela", "sam", "anna")] == [0, 0, 0]


def test_the_rate_is_by_player_and_by_address(club, monkeypatch):
    configure(club, monkeypatch, RATE_LIMIT="5/50000")
    assert [club.get("anna", "/v1/me").status_code for _ in range(5)] == [200] * 5
    refused = club.get("anna", "/v1/me")
    assert problem(refused) == (429, "too-many-requests")
    assert 9_000 < int(refused.headers["Retry-After"]) <= 10_000
    assert club.get("bela", "/v1/me").status_code == 200
    for first, second in ("192.0.2.1", "::ffff:192.0.2.1"), ("2001:db8::1", "2001:db8::2"):
        assert from_address(club, first).status_code == 200
        disguise = {"Authorization": "Bearer made-up", "X-Forwarded-For": "192.0.2.9"}
        assert from_address(club, second, headers=disguise).status_code == 429
        assert from_address(club, second, "/healthz").status_code == 200
        with from_address(club, second, "/static/main.js") as script:
            assert script.status_code == 200
    configure(club, monkeypatch, RATE_LIMIT="off")
    assert club.service.settings.rate_limit is None
    assert [club.get(None, "/v1/key").status_code for _ in range(6)] == [200] * 6


def test_only_a_trusted_proxy_names_the_address(club, monkeypatch):
    configure(club, monkeypatch, RATE_LIMIT="5/50000", TRUSTED_PROXIES="1")
    chains = "192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"
    answers = [from_address(club, "127.0.0.1", headers={"X-Forwarded-For": c}) for c in chains]
    assert [each.status_code for each in answers] == [200, 200, 429]


@pytest.mark.parametrize(("waits", "slept"), [([2, 5], [2, 5]), ([40, 40], [40]), ([3600], [])])
def test_the_client_waits_as_it_is_told_up_to_a_minute(monkeypatch, waits, slept):
    kind, body = {"Content-Type": "application/problem+json"}, '{"code": "x", "detail": "Wait."}'
    answers = [
        httpx.Response(429, headers=kind | {"Retry-After": str(n)}, text=body) for n in waits
    ]
    answers.append(httpx.Response(200, json="done"))
    http, pauses = httpx.Client(transport=httpx.MockTransport(lambda _: answers.pop(0))), []
    monkeypatch.setattr(remote, "_http", lambda: http)
    monkeypatch.setattr(remote.time, "sleep", pauses.append)
    try:
        said = remote.Remote("http://127.0.0.1").send("POST", "/v1/games")
    except remote.Declined as declined:
        said = str(declined)
    assert (said, pauses) == ("done" if waits == slept else "Wait.", slept)


def test_registrations_from_one_address(club, monkeypatch):
    configure(club, monkeypatch, REGISTRATIONS_A_DAY="2")
    tries = [("192.0.2.1", name) for name in ("anna", "eva", "fred", "gus")]
    answers = [
        from_address(club, address, "/v1/players", "POST", json={"name": name})
        for address, name in [*tries, ("192.0.2.2", "gus")]
    ]
    assert [each.status_code for each in answers] == [409, 201, 201, 429, 201]


def test_an_entrants_share_of_a_tournaments_log(real_store, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    monkeypatch.setattr(log_length, "ENTRANT_ENTRIES", 2)
    cup = Cup(real_store, tmp_path)
    assert cup.order("anna", "prefer", side="russia").status_code == 200
    assert problem(cup.order("anna", "prefer", side="allies")) == (422, "log-crowded")
    assert cup.order("bela", "prefer", side="russia").status_code == 200
    assert cup.order("anna", "withdraw").status_code == 200


def test_open_jobs(club):
    audits = f"{club.start()}/audits"
    jobs = [club.post("anna", audits).json["id"] for _ in range(quotas.MAX_OPEN_JOBS)]
    assert problem(club.post("anna", audits)) == (429, "too-many-jobs")
    assert club.post("bela", audits).status_code == 202
    club.store.work.queues["reports"].fetch_job(jobs[0]).cancel()
    assert [club.post("anna", audits).status_code for _ in range(2)] == [202, 429]


def test_stored_sets(club, monkeypatch):
    monkeypatch.setattr(components, "SETS", replace(quotas.SETS, most=1))
    table = TITLES["visegrad"].component_format.files["combat.csv"].decode()

    def store(player, result):
        files = {"combat.csv": table.replace(",AE", f",{result}", 1)}
        return club.post(player, "/v1/components", {"title": "visegrad", "files": files})

    assert [store("anna", "DE").status_code for _ in range(2)] == [201, 201]
    assert problem(store("anna", "AT")) == (429, "too-many-sets")
    assert store("bela", "AT").status_code == 201


def test_attachments_by_size_and_by_seat(club, monkeypatch):
    monkeypatch.setattr(attachments, "MOST_ATTACHMENTS", 4)
    path = f"{club.start(title='freeform')}/attachments"
    assert problem(club.post("anna", path, bytes(2**23 + 1))) == (413, "too-large")
    for content in bytes(2**20), b"two", b"two":
        assert club.post("anna", path, content).status_code == 201
    assert problem(club.post("anna", path, b"three")) == (422, "bad-attachment")
    assert club.post("bela", path, b"three").status_code == 201
    monkeypatch.setattr(attachments, "MOST_BYTES", 20)
    assert problem(club.post("bela", path, b"sixsix")) == (422, "bad-attachment")
    assert club.post("bela", path, b"five5").status_code == 201


def test_large_requests_in_a_day(club, monkeypatch):
    monkeypatch.setattr(quotas, "UPLOADS", replace(quotas.UPLOADS, most=10_000))
    path = club.start(title="freeform")
    assert club.post("anna", f"{path}/attachments", bytes(10_001)).status_code == 429
    assert club.post("anna", f"{path}/attachments", bytes(10_000)).status_code == 201
    assert problem(club.send("anna", path, note("x" * 5000))) == (429, "too-many-bytes")
    assert club.send("anna", path, {"type": "resign"}).status_code == 200


def test_the_largest_file_that_is_verified(club, tmp_path, monkeypatch):
    record = club.get("judit", f"{club.start()}/record").data
    monkeypatch.setattr(records, "MAX_FILE", len(record))
    for content, refused in (record, False), (record + b"\n", True), (b"%PDF-" + record, True):
        (file := tmp_path / "file").write_bytes(content)
        result = CliRunner().invoke(main, ["verify", str(file)])
        assert (result.exit_code == 2, "over the limit" in result.stderr) == (refused, refused)


@pytest.mark.parametrize(("limit", "edge"), [("FILES", 2), ("UNPACKED", 30), ("FILE", 20)])
def test_the_largest_archive_that_is_unpacked(tmp_path, monkeypatch, limit, edge):
    with ZipFile(archive := tmp_path / "a.zip", "w") as packed:
        packed.writestr("bagit.txt", bytes(10))
        packed.writestr("more", bytes(20))
    monkeypatch.setattr(unpacking, f"MAX_{limit}", edge)
    with unpacking.unpacked(archive) as bag:
        assert (bag / "more").exists()
    monkeypatch.setattr(unpacking, f"MAX_{limit}", edge - 1)
    with pytest.raises(Unreadable, match="would unpack to"), unpacking.unpacked(archive):
        pass


def test_health_tells_how_long_work_has_waited(club):
    def behind():
        health = club.get(None, "/healthz").json
        return health["queued"], health["overdue"], health["lag_seconds"] // 1000

    work = club.store.work
    work.make_due(Due("time-out", "later", 1, at=time.time() + 5000))
    assert behind() == (0, 0, 0)
    work.make_due(Due("time-out", "missed", 1, at=time.time() - 2100))
    assert behind() == (0, 1, 2)
    job = work.queues["reports"].fetch_job(club.post("anna", f"{club.start()}/audits").json["id"])
    job.enqueued_at -= timedelta(seconds=3100)
    job.save()
    assert behind() == (1, 1, 3)
