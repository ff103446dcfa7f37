"""ETags, and If-None-Match."""

import re

import pytest

from service.hosting.folder import DataFolder
from tests.service.club import note
from tests.service.every_title import moves, start
from tests.service.furnished import Furnished


def again(club, player, path, tag):
    return club.app.test_client().get(path, headers=club.headers(player) | {"If-None-Match": tag})


def test_every_read_has_a_tag_that_another_process_knows(real_store, tmp_path, monkeypatch):
    world = Furnished(real_store, tmp_path, monkeypatch)
    club, tags = world.club, {}
    for rule in club.app.url_map.iter_rules():
        if "GET" in rule.methods and rule.rule.startswith("/v1/"):
            path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule).format(**world.values(rule.rule))
            if (answer := club.get("judit", path)).status_code == 200:
                tags[path] = answer.headers["ETag"]
    assert {f"{world.game}/map.svg", f"{world.cup.path}/archive.zip"} <= tags.keys()
    club.restart(DataFolder(tmp_path).signer())
    for path, tag in tags.items():
        answer = again(club, "judit", path, tag)
        assert (answer.status_code, answer.data, answer.headers["ETag"]) == (304, b"", tag), path


@pytest.mark.parametrize("form", ["{}", "W/{}", '"other", {}'])
def test_a_tag_holds_until_the_game_changes(club, form):
    path = club.start(clock={"answer": "3d"})
    tag = form.format(club.get("anna", path).headers["ETag"])
    assert again(club, "anna", path, tag).status_code == 304
    club.send("bela", path, note())
    assert again(club, "anna", path, tag).json == club.get("anna", path).json


def test_a_tag_is_one_readers_and_opens_no_door(club):
    path = start(club, "beartrap")
    for player, command in moves(club, path, 3):
        club.send(player, path, command)
    for read in path, f"{path}/events":
        tag = club.get("judit", read).headers["ETag"]
        statuses = {again(club, player, read, tag).status_code for player in ("anna", "bela")}
        assert 200 in statuses
        assert again(club, "sam", read, tag).status_code == 403
        assert again(club, None, read, "*").status_code == 401
        assert "ETag" not in club.get("sam", read).headers
