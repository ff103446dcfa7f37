"""No player can use up what another needs, and nobody's clock runs while they cannot move."""

from dataclasses import replace

import pytest

from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.games import submissions
from service.limits import log_length, quotas
from tests.service.club import SEATS, game_id, note, of_type, problem

FLOOD = "roll 100d6 for x\n" * 1000
CROWDED = 422, "log-crowded"


def lower(monkeypatch, **limits):
    for name, value in limits.items():
        monkeypatch.setattr(log_length, name, value)


def later(monkeypatch):
    monkeypatch.setattr("service.games.writer.now", lambda: "2099-01-01T00:00:00Z")


def test_a_flood_out_of_turn_costs_only_its_sender(club, monkeypatch):
    path = club.start(title="freeform", clock={"answer": 50})
    first = club.order("bela", path, FLOOD).json
    assert first["refused"]["code"] == "log-crowded"
    assert len(first["entries"]) < log_length.AT_ONCE + 103
    lower(monkeypatch, SHARE=5200, FULL=100)
    assert club.order("bela", path, FLOOD).json["accepted"] == 1
    for text in FLOOD, "note x", "standing defaults":
        assert problem(club.order("bela", path, text)) == CROWDED
        assert problem(club.order("bela", path, text, "?preview=true")) == CROWDED
    assert club.order("anna", path, 'dispute 9 "A flood."\nmove x\npass').json["accepted"] == 3
    assert club.order("bela", path, 'answer-dispute "No."\nmove y\npass').json["accepted"] == 3
    rewind = f'rewind {first["entries"][0]["seq"]} because "A flood."'
    assert club.order("judit", path, rewind).status_code == 200


def test_past_the_reserve_a_player_can_still_end_turns_and_so_stays_on_the_clock(club, monkeypatch):
    path = club.start(title="freeform", clock={"answer": 50})
    lower(monkeypatch, SHARE=10, RESERVE=10)
    club.order("anna", path, FLOOD)
    for text in "move x", 'dispute 9 "Why?"':
        assert problem(club.order("anna", path, text)) == CROWDED
    assert club.order("anna", path, "pass", "?preview=true").status_code == 200
    later(monkeypatch)
    assert club.order("bela", path, "claim").status_code == 200


def test_moving_to_and_fro_is_rationed_and_playing_on_is_not(club, monkeypatch):
    path = club.start()
    mover, move = club.play_until(path, of_type("move"))
    assert club.send(mover, path, move, {"type": "take-back"}).status_code == 200
    lower(monkeypatch, SHARE=1, RESERVE=0)
    assert problem(club.send(mover, path, move, {"type": "take-back"})) == CROWDED
    assert club.send(mover, path, move).status_code == 200


@pytest.mark.parametrize(("player", "end"), [("anna", "resign"), ("judit", "award draw because x")])
def test_in_a_full_log_no_clock_runs_and_the_game_can_end(club, monkeypatch, player, end):
    path = club.start(title="freeform", clock={"answer": 50, "timeout": "forfeit"})
    for each in SEATS.values():
        club.order(each, path, "pass")
    lower(monkeypatch, SHARE=1, RESERVE=0, FULL=1)
    later(monkeypatch)
    assert problem(club.order("anna", path, "pass")) == (422, "log-full")
    assert problem(club.order("bela", path, "claim")) == (422, "illegal-command")
    assert club.order(player, path, end).status_code == 200
    assert verify(read_record(club.get("anna", f"{path}/record").data), TITLES).verdict == "sound"


def test_what_a_small_body_stores_is_counted_across_games(club, monkeypatch):
    monkeypatch.setattr(submissions, "STORED", replace(quotas.STORED, most=30_000))
    club.restart()
    one, other = club.start(title="freeform"), club.start(title="freeform")
    assert club.order("anna", one, "roll 100d6 for x\n" * 2).status_code == 200
    assert problem(club.send("anna", other, note())) == (429, "too-many-bytes")
    assert club.send("bela", other, note()).status_code == 200
    assert club.order("anna", other, "pass").status_code == 200


def test_games_and_tournaments_in_a_day(club, monkeypatch):
    monkeypatch.setenv("HEXLOG_GAMES_A_DAY", "2")
    monkeypatch.setattr(
        "service.tournaments.creation.TOURNAMENTS", replace(quotas.TOURNAMENTS, most=1)
    )
    club.restart()
    assert club.create(title="chess").status_code == 422
    assert [club.create().status_code for _ in range(3)] == [201, 201, 429]
    assert club.create("bela").status_code == 201
    terms = {"name": "Cup", "title": "freeform"}
    assert [club.post("anna", "/v1/tournaments", terms).status_code for _ in range(2)] == [201, 429]


def test_one_creator_cannot_fill_anothers_inbox(club, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_SEATS_KEPT", 2)
    paths = [club.create().headers["Location"] for _ in range(2)]
    assert problem(club.create(seats={"russia": None, "allies": "BELA"})) == (429, "too-many-games")
    assert club.create("sam").status_code == 201
    club.post("bela", f"{paths[0]}/join", {"side": "allies", "seed": "x"})
    assert [club.create().status_code for _ in range(2)] == [201, 429]


def test_only_a_record_reads_attachments(club, monkeypatch):
    path = club.start(title="freeform")
    hash = club.post("anna", f"{path}/attachments", b"A map.").json["sha256"]
    club.order("anna", path, f"attach {hash} map.txt Mine.")
    assert read_record(club.get("bela", f"{path}/record?fresh=1").data).attachments
    monkeypatch.setattr(club.store.attachments, "get", lambda *_: pytest.fail(game_id(path)))
    for route in "story", "dice", "explain/4", "explain/7/case.toml", "record?attachments=false":
        assert club.get("bela", f"{path}/{route}").status_code in (200, 422)
