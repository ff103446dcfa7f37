"""The checks of Redis at start-up."""

import pytest
from redis import Redis

from service.errors import CannotHost
from service.hosting.redis_checks import check_redis
from tests.chaos.own_redis import OwnRedis
from tests.service.processes import hexlog


@pytest.fixture
def redis(tmp_path):
    with OwnRedis(tmp_path) as own:
        yield own


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["worker"]])
def test_a_redis_that_can_evict_is_refused(redis, tmp_path, command):
    redis.admin.config_set("maxmemory-policy", "volatile-lru")
    refused = hexlog(*command, "--data", tmp_path, HEXLOG_REDIS_URL=redis.url)
    assert refused.returncode == 1 and "Set maxmemory-policy to noeviction" in refused.stderr


def test_redis_6_is_refused(redis, monkeypatch):
    info = redis.admin.info() | {"redis_version": "6.2.14"}
    monkeypatch.setattr(redis.admin, "info", lambda: info)
    with pytest.raises(CannotHost, match=r"Redis 7 or later, and this one is 6\.2\.14"):
        check_redis(redis.admin)


def test_a_redis_that_may_lose_moves_is_warned_of(redis, caplog):
    check_redis(redis.admin)
    assert not caplog.messages
    for name, value, warning in [
        ("no-appendfsync-on-rewrite", "yes", "no-appendfsync-on-rewrite yes"),
        ("appendfsync", "everysec", "appendfsync everysec"),
        ("appendonly", "no", "does not persist"),
    ]:
        redis.admin.config_set(name, value)
        check_redis(redis.admin)
        assert warning in caplog.text


def test_config_may_be_denied_but_not_info(redis, caplog):
    client = Redis.from_url(redis.url)
    check_redis(client)
    assert "see for yourself" in caplog.text
    redis.admin.execute_command("ACL", "SETUSER", "hexlog", "-info")
    with pytest.raises(CannotHost, match="refuses INFO"):
        check_redis(client)
