"""What is derived from a log never outranks the log."""

from io import BytesIO

import pytest

from service.admin.maintenance import renew_dice
from service.games import repository
from service.store import keys
from tests.service.club import game_id, note


@pytest.mark.parametrize("damage", ["an item", "the bytes"])
def test_a_later_audit_replaces_a_sound_one(club, damage):
    path = club.start(title="freeform")
    for _ in range(3):
        club.send("anna", path, note())
    id, redis = game_id(path), club.store.redis
    assert club.service.judging.audit_all(id).verdict == "sound"
    items = redis.xrange(keys.log(id))
    redis.delete(keys.log(id))
    for n, (item, fields) in enumerate(items):
        if n != 4 or damage == "the bytes":
            redis.xadd(keys.log(id), fields | ({b"entries": b"x"} if n == 4 else {}), item)
    assert club.service.judging.audit_all(id).verdict == "unsound"
    assert club.get("judit", f"{path}/audit").json["verdict"] == "unsound"


def test_the_latest_wins_and_of_equals_the_last(store):
    for seq, content in (2, b"zz"), (2, b"aa"), (1, b"old"):
        store.reports.put("g", "final", seq, content)
        store.downloads.put("t", "archive", seq, BytesIO(content))
    assert store.reports.get("g", "final") == b"aa"
    assert b"".join(store.downloads.get("t", "archive").pieces) == b"aa"


@pytest.mark.parametrize("packed", [False, True])
def test_a_damaged_snapshot_is_passed_over(club, packed):
    path = club.start()
    id, version = game_id(path), repository.code_version()
    club.store.redis.zadd(keys.derived("snapshot", id, version), {b"rubbish": 1})
    if packed:
        club.store.snapshots.put(id, version, 2, b"rubbish")
    club.restart()
    assert club.service.repository.as_of(id, 1).table.seq == 1
    player, command = club.bot_move(path)
    assert club.send(player, path, command).status_code == 200


def test_a_game_that_keeps_its_old_dice_is_named(club):
    good, bad = game_id(club.start()), game_id(club.start())
    club.store.redis.xadd(keys.log(bad), {"hash": "x", "entries": "x"}, "999-0")
    assert renew_dice(club.service, "a test") == ([good], [bad])
