from dataclasses import replace

from click.testing import CliRunner

from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.cli import main
from tests.service.club import game_id
from tests.workers.test_notices import work

WHY = ' because "The log says so."'


def test_a_dispute_reaches_the_judge_with_its_papers(club):
    path = club.start()
    assert club.get("judit", "/v1/games?waiting=me").json["games"] == []
    assert club.order("anna", path, 'dispute 3 "I never got my turn."').status_code == 200
    assert club.order("bela", path, 'answer-dispute "She did."').status_code == 200
    work(club)
    assert len(club.get("judit", "/v1/games?waiting=me").json["games"]) == 1
    papers = club.get("judit", f"{path}/dispute").json
    assert [each["text"] for each in papers["statements"]] == ["I never got my turn.", "She did."]
    assert papers["audit"]["checks"]["chain"] == "passed"
    assert club.get("anna", f"{path}/dispute").json["audit"] is None
    assert club.order("anna", path, "dismiss" + WHY).status_code == 403
    assert club.order("judit", path, "dismiss" + WHY).status_code == 200
    assert club.get("judit", f"{path}/dispute").json["code"] == "no-dispute"


def test_a_resumed_game_has_new_dice(club):
    path = club.start()
    club.order("anna", path, "resign")
    work(club)
    assert club.get("anna", f"{path}/audit").json["verdict"] == "sound"
    assert club.order("judit", path, "resume" + WHY).status_code == 200
    for side, player in (("russia", "anna"), ("allies", "bela")):
        assert club.post(player, f"{path}/join", {"side": side, "seed": "again"}).status_code == 200
    player, command = club.play_until(path, lambda command: command["type"] == "move")
    seq = club.seq(path) + 1
    club.send(player, path, command)
    assert club.get(player, f"{path}/explain/{seq}").json["order"].startswith("move ")
    assert "[position" in club.get(player, f"{path}/explain/{seq}/case.toml").text
    assert club.get(player, f"{path}/explain/999999").status_code == 422
    assert club.get(player, f"{path}/dice").json["dice"]
    club.order("judit", path, "award draw" + WHY)
    verdict = club.service.judging.audit_all(game_id(path))
    assert verdict.verdict == "sound"
    assert [remark.code for remark in verdict.remarks] == ["ruling", "new-dice", "ruling"]


def test_a_game_can_be_left_and_exported_though_its_rules_raise(club, monkeypatch):
    def broken(*arguments):
        raise ZeroDivisionError

    paths = club.start(), club.start()
    player, command = club.bot_move(paths[0])
    with monkeypatch.context() as patch:
        title = replace(TITLES["visegrad"], apply=broken, proceed=broken)
        patch.setattr("engine.titles.visegrad.title.TITLE", title)
        club.restart()
        assert club.send(player, paths[0], command).json["code"] == "rules-failed"
        assert club.order("anna", paths[0], "resign").status_code == 200
        assert club.order("judit", paths[1], "award draw" + WHY).status_code == 200
        files = [club.get("anna", f"{path}/record").data for path in paths]
    assert [verify(read_record(file), TITLES).verdict for file in files] == ["sound", "sound"]


def test_the_operator_audits_every_game(club, redis_url):
    ids = [game_id(club.start()) for _ in range(2)]
    club.order("anna", f"/v1/games/{ids[0]}", "resign")
    club.store.redis.delete(f"hexlog:log:{ids[1]}")
    club.store.redis.xadd(f"hexlog:log:{ids[1]}", {"entries": "[]"})
    result = CliRunner().invoke(main, ["audit"], env={"HEXLOG_REDIS_URL": redis_url})
    assert result.exit_code == 1
    assert f"{ids[0]} sound" in result.stdout and f"{ids[1]} unsound" in result.stdout
