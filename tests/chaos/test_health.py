"""/healthz and /metrics tell of every kind of trouble, and the operator's commands bear it."""

import socket
import time

import pytest
from click.testing import CliRunner
from fakeredis import FakeRedis, FakeServer
from prometheus_client.parser import text_string_to_metric_families
from redis.exceptions import OutOfMemoryError

from service.admin.backups import restore
from service.admin.maintenance import rebuild
from service.cli import main
from service.hosting.folder import DataFolder
from service.store import Store, keys
from service.store.live_workers import SILENCE_SECONDS, LiveWorker
from service.store.logs import Logs
from service.store.queues import QUEUES
from service.store.work import Due
from service.store.worker import work_off
from tests.chaos.own_redis import OwnRedis
from tests.service.club import Club, problem
from tests.service.processes import eventually
from workers import due as due_work


@pytest.fixture
def redis(tmp_path):
    with OwnRedis(tmp_path) as own:
        yield own
        assert not own.answers() or not own.denials()


@pytest.fixture
def club(redis, tmp_path):
    club = Club(Store.at(redis.url))
    club.restart(DataFolder(tmp_path).signer())
    return club


@pytest.fixture
def run(redis, tmp_path):
    environment = {"HEXLOG_REDIS_URL": redis.url, "HEXLOG_DATA": str(tmp_path)}
    return lambda *arguments: CliRunner().invoke(main, arguments, env=environment)


def health(club):
    return club.get(None, "/healthz").json


def metrics(club):
    """By name, and by queue after a colon."""
    families = text_string_to_metric_families(club.get(None, "/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return {
        ":".join([s.name, *s.labels.values()]).removeprefix("hexlog_"): s.value for s in samples
    }


def state(club):
    found = metrics(club)
    return found["healthy"], found["store_up"], found["store_writable"]


def test_a_redis_that_is_full_a_replica_or_dead(club, redis):
    assert (health(club)["status"], state(club)) == ("ok", (1, 1, 1))
    redis.admin.config_set("maxmemory", 1)
    assert (problem(club.get(None, "/healthz")), state(club)) == ((503, "store-full"), (0, 1, 0))
    redis.admin.config_set("maxmemory", 0)
    with socket.create_server(("127.0.0.1", 0)) as primary:
        redis.admin.replicaof(*primary.getsockname())
        assert problem(club.get(None, "/healthz")) == (503, "store-read-only")
        assert state(club) == (0, 1, 0)
        redis.admin.replicaof("NO", "ONE")
    assert (health(club)["status"], state(club)) == ("ok", (1, 1, 1))
    redis.signal()
    eventually(lambda: not redis.pid("Redis"))
    assert problem(club.get(None, "/healthz")) == (503, "store-unavailable")
    assert state(club) == (0, 0, 0)


def test_work_that_keeps_failing_backs_off_and_is_told_until_it_succeeds(club, monkeypatch):
    def try_now():
        club.store.redis.zadd(keys.DUE, {due.name: 0})
        work_off(club.store)

    due, pauses = Due("time-out", "0123", 1), []
    monkeypatch.setitem(due_work._KINDS, due.kind, lambda *_: 1 / 0)
    for _ in range(9):
        before = time.time()
        try_now()
        again = club.store.redis.zscore(keys.DUE, due.name)
        pauses.append((again - time.time(), again - before))
    wanted = 5, 10, 20, 40, 80, 160, 320, 600, 600
    assert all(least <= pause <= most for (least, most), pause in zip(pauses, wanted, strict=True))
    found, counted = health(club), metrics(club)
    assert (found["status"], found["failing"]) == ("degraded", 1)
    assert found["problems"] == ["Work of the kind time-out is failing. Failed tries in a row: 9."]
    assert (counted["queue_failing:clocks"], counted["queue_failures_total:clocks"]) == (1, 9)
    assert (counted["healthy"], counted["queue_failures_total:reports"]) == (0, 0)

    monkeypatch.setitem(due_work._KINDS, due.kind, lambda *_: None)
    try_now()
    assert (health(club)["status"], health(club)["failing"]) == ("ok", 0)
    assert metrics(club)["queue_failures_total:clocks"] == 9


def test_a_queue_that_no_worker_serves_and_a_worker_that_has_fallen_silent(club, monkeypatch):
    club.store.workers.beat(LiveWorker("one", "host", tuple(set(QUEUES) - {"archives"})))
    assert health(club)["problems"] == ["No worker serves the queue archives."]
    club.store.workers.beat(LiveWorker("two", "host", ("archives",)))
    assert (health(club)["status"], metrics(club)["workers"]) == ("ok", 2)
    later = time.time() + SILENCE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (health(club)["status"], metrics(club)["workers"]) == ("degraded", 0)


def test_a_full_redis_is_backed_up(club, redis, run, tmp_path):
    path = club.start(title="freeform")
    record = club.get("judit", f"{path}/events").json["entries"]
    redis.admin.config_set("maxmemory", 1)
    result = run("backup", str(file := tmp_path / "full.zip"))
    assert result.exit_code == 0 and "4 players, 1 game" in result.output
    club.store = Store(FakeRedis(server=FakeServer()))
    restore(club.store, folder := DataFolder(tmp_path / "new"), file)
    club.restart(folder.signer())
    assert club.get("judit", f"{path}/events").json["entries"][: len(record)] == record


def test_a_rebuild_changes_nothing_in_a_full_redis(club, redis, run):
    club.start(title="freeform")
    assert run("rebuild").exit_code == 0
    before = {key: redis.admin.dump(key) for key in redis.admin.scan_iter()}
    redis.admin.config_set("maxmemory", 1)
    result = run("rebuild")
    assert result.exit_code == 1 and "Redis is full" in result.stderr
    assert {key: redis.admin.dump(key) for key in redis.admin.scan_iter()} == before


def test_the_lists_outlast_a_rebuild_that_fills_redis(club, redis, monkeypatch):
    def relist_and_fill(*arguments):
        relist(*arguments)
        redis.admin.config_set("maxmemory", 1)

    for _ in range(3):
        club.start(title="freeform")
    before, relist = club.get("anna", "/v1/games").data, Logs.relist
    monkeypatch.setattr(Logs, "relist", relist_and_fill)
    with pytest.raises(OutOfMemoryError):
        rebuild(club.service)
    assert club.get("anna", "/v1/games").data == before


def test_a_rebuild_mends_lists_that_are_wrong(club, redis):
    def seen():
        routes = "/v1/games", "/v1/games?waiting=me"
        return [club.get(who, route).data for who in club.tokens for route in routes]

    club.start(title="freeform")
    before, [place] = seen(), redis.admin.zrange(keys.own("anna", keys.GAMES), 0, -1)
    redis.admin.zadd(keys.own("sam", keys.GAMES), {place: 0, b"\xff": 0})
    redis.admin.set(keys.own("bela", keys.GAMES), "of the wrong type")
    redis.admin.hset(keys.cards(keys.GAMES), "stray", "card")
    assert rebuild(club.service) == []
    assert seen() == before and redis.admin.hlen(keys.cards(keys.GAMES)) == 1
