"""While Redis fails, the API answers 503 and acknowledges nothing."""

import signal
import time
from contextlib import ExitStack

import pytest

from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.store import Store, keys
from tests.chaos.own_redis import OwnRedis
from tests.service.club import Club, game_id, note, problem
from tests.service.processes import eventually


class Outage:
    """A game on a Redis of its own."""

    def __init__(self, redis, timeout=5):
        self.redis, self.club = redis, Club(Store.at(redis.url, timeout))
        self.path = self.club.start()
        self.after = self.club.seq(self.path)

    def send(self, text):
        """Two notes, so that half a submission would show."""
        notes = note(text), note(text)
        return self.club.send("anna", self.path, *notes, after=self.after, key=text[:20])

    def is_refused(self, text):
        started, answer = time.monotonic(), self.send(text)
        return problem(answer) == (503, "store-unavailable") and time.monotonic() - started < 4

    def notes(self):
        record = read_record(self.club.get("judit", f"{self.path}/record").data)
        assert verify(record, TITLES).verdict == "sound"
        commands = [entry.body["command"] for entry in record.entries if entry.kind == "command"]
        return [command["text"] for command in commands if command["type"] == "note"]


@pytest.fixture
def outage(tmp_path):
    with ExitStack() as stack:
        yield lambda timeout=5, **options: Outage(
            stack.enter_context(OwnRedis(tmp_path, **options)), timeout
        )


def test_redis_is_killed(outage):
    game = outage()
    assert game.send("before").status_code == 200
    game.redis.signal()
    eventually(lambda: not game.redis.pid("Redis"))
    assert game.is_refused("during")
    assert problem(game.club.get(None, "/healthz"))[0] == 503
    eventually(game.redis.revived)
    assert game.send("after").status_code == 200
    assert game.notes() == ["before", "before", "after", "after"]


def test_redis_is_stopped(outage):
    game = outage(timeout=1)
    game.redis.signal(signal.SIGSTOP)
    try:
        assert game.is_refused("during")
    finally:
        game.redis.signal(signal.SIGCONT)
    assert game.notes() == []


def test_an_append_that_timed_out_and_then_ran_is_not_doubled(outage, monkeypatch):
    game = outage(timeout=1)
    append = game.club.store.logs.append

    def stop_and_append(new):
        game.redis.signal(signal.SIGSTOP)
        try:
            append(new)
        finally:
            game.redis.signal(signal.SIGCONT)

    with monkeypatch.context() as patch:
        patch.setattr(game.club.store.logs, "append", stop_and_append)
        assert game.is_refused("late")
    eventually(game.notes)
    assert game.send("late").status_code == 200
    assert game.notes() == ["late", "late"]


def fill(game):
    """Send until Redis fails. Returns the notes that were acknowledged, and the one that wasn't."""
    acknowledged = []
    for number in range(1000):
        if game.send(text := f"{number} {'x' * 1500}").status_code != 200:
            return acknowledged, text
        acknowledged += [text, text]
    raise AssertionError("It never filled up.")


def test_redis_runs_out_of_memory(outage):
    """The limit is crossed inside a script, which Redis lets finish once it has written."""
    game = outage()
    admin = game.redis.admin
    assert game.send("first").status_code == 200
    admin.config_set("maxmemory", admin.info("memory")["used_memory"] + 300_000)
    acknowledged, _ = fill(game)
    admin.config_set("maxmemory", 1)
    before = {key: admin.dump(key) for key in admin.scan_iter()}
    assert acknowledged and game.is_refused("full")
    assert problem(game.club.create())[0] == 503
    assert problem(game.club.post(None, "/v1/players", {"name": "late"}))[0] == 503
    assert {key: admin.dump(key) for key in admin.scan_iter()} == before
    assert game.notes() == ["first", "first", *acknowledged]
    assert admin.hlen(keys.answers(game_id(game.path))) == 1 + len(acknowledged) // 2
    admin.config_set("maxmemory", 0)
    assert game.send("full").status_code == 200


def test_redis_runs_out_of_disk(outage, tmp_path):
    """A write past the limit on a file's size is cut short, as on a full disk."""
    (full := tmp_path / "full").touch()
    game = outage(before="trap '' XFSZ; test -e full && ulimit -f 200")
    acknowledged, refused = fill(game)
    assert acknowledged and game.is_refused(refused)
    assert "AOF write error" in (tmp_path / "redis.log").read_text()
    full.unlink()
    eventually(game.redis.revived)
    assert game.notes() == acknowledged
    assert game.send(refused).status_code == 200
    assert game.notes() == [*acknowledged, refused, refused]
