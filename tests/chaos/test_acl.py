"""The ACL in docs/redis-acl.txt. Every other test in this folder runs under it too."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import NoPermissionError, ResponseError

from service.store import Store, keys
from tests.chaos.own_redis import OwnRedis
from tests.service.club import Club, game_id
from tests.service.cup import Cup
from tests.service.processes import eventually
from tests.workers.test_backdrops import store_set

_DESTRUCTIVE = """
    DEL {}; UNLINK {}; XDEL {} 1-0; XTRIM {} MAXLEN 0; XSETID {} 999-0; EXPIRE {} 0; PEXPIREAT {} 1;
    SET {} x; GETDEL {}; RENAME {} rq:x; RENAME rq:x {}; COPY rq:x {} REPLACE; MOVE {} 1;
    RESTORE {} 0 x REPLACE; ZUNIONSTORE {} 1 rq:x; SORT rq:x STORE {}; LPOP {}; LTRIM {} 1 0;
    LSET {} 0 x; LMOVE {} rq:x LEFT LEFT; FLUSHALL; FLUSHDB; SWAPDB 0 1; SHUTDOWN;
    CONFIG SET appendonly no; ACL SETUSER hexlog +@all"""


@pytest.fixture
def redis(tmp_path):
    with OwnRedis(tmp_path) as own:
        yield own


def test_logs_and_dice_secrets_cannot_be_removed(redis):
    club = Club(Store.at(redis.url))
    id, client = game_id(club.start()), club.store.redis
    for key in keys.log(id), keys.dice(id), keys.log(id, keys.TOURNAMENTS):
        for command in _DESTRUCTIVE.split(";"):
            with pytest.raises(NoPermissionError):
                client.execute_command(*command.format(key).split())
        with pytest.raises(ResponseError, match=r"can't (run|access)|ACL|[Pp]ermission"):
            client.register_script("redis.call('DEL', KEYS[1])")([key])


def test_a_tournament_and_its_jobs_need_nothing_that_is_denied(redis, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    cup = Cup(Store.at(redis.url), tmp_path, ("anna", "bela"), title="freeform")
    club, [game] = cup.club, cup.start()
    path = cup.join(game)
    assert club.post("anna", f"{path}/attachments", b"A sketch.").status_code == 201
    assert store_set(club, "anna").status_code == 201
    club.post("anna", f"{path}/reports", {"paper": "letter"})
    club.post("judit", f"{cup.path}/archives")
    club.service.setup.reissue_token("sam")
    club.store.players.admit("code", 60)
    assert club.store.players.add("newcomer", "token", "code")
    cup.send("bela", game, type="resign")
    cup.work()
    assert cup.get("/archive.zip").data.startswith(b"PK")
    assert club.get(None, "/healthz").status_code == 200
    assert not redis.denials()


def test_a_long_poll_needs_nothing_that_is_denied(redis):
    club = Club(Store.at(redis.url))
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(club.get, "bela", "/v1/games?waiting=me&wait=60")
        eventually(lambda: any("b" in each["flags"] for each in redis.admin.client_list()))
        club.create()
        assert waiting.result(timeout=30).json["games"]
    assert not redis.denials()
