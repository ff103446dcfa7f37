"""Clocks across outages and new dice, and as they stood in the past."""

import pytest

from engine.record.file import read_record
from engine.table.core.time_used import seconds, stamp
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.admin.maintenance import renew_dice
from service.store.work import Due, Later
from tests.service.club import game_id, problem
from workers import clocks

START = seconds("2030-01-01T00:00:00Z")


@pytest.fixture
def at(monkeypatch):
    def set_time(second):
        for module in "writer", "setup":
            monkeypatch.setattr(f"service.games.{module}.now", lambda: stamp(START + second))

    set_time(0)
    return set_time


def beats(club, *spans):
    for first, last in spans:
        for second in range(first, last + 1):
            club.store.uptime.beat(START + second)


def deadline(club, path, side):
    return seconds(club.get("anna", path).json["time"][side]["deadline"]) - START


def sound(club, path, reader="judit"):
    record = read_record(club.get(reader, f"{path}/record").data)
    return verify(record, TITLES).verdict == "sound"


def test_an_outage_is_charged_to_nobody(club, at):
    path = club.start(title="freeform", clock={"bank": 50, "timeout": "forfeit"})
    beats(club, (0, 10), (100, 110), (200, 205))
    for second in 205, 208:
        at(second)
        assert club.order("bela", path, "note Still there?").status_code == 200
        assert deadline(club, path, "russia") == 230
        beats(club, (206, 240))
    assert "it was down for 1 minute and 30 seconds" in club.get("bela", f"{path}/story").text
    at(230)
    assert problem(club.order("anna", path, "pass")) == (409, "stale")
    assert club.get("anna", path).json["result"]["winner"] == "allies" and sound(club, path)


def test_time_that_ran_out_before_an_outage_stays_out(club, at):
    path = club.start(title="freeform", clock={"answer": 5})
    beats(club, (0, 10), (100, 100))
    at(100)
    assert club.order("bela", path, "claim").status_code == 200 and sound(club, path)


def test_a_worker_calls_no_time_while_no_api_is_up(club):
    path = club.start(title="freeform", clock={"answer": 5})
    club.store.uptime.beat(1000)
    with pytest.raises(Later):
        clocks.call_time(club.service, Due("time-out", game_id(path), 1005))


def test_a_seat_that_will_not_join_again_loses_on_time(club, at):
    path = club.start(title="freeform", clock={"answer": 50})
    at(40)
    renew_dice(club.service, "a test")
    club.post("anna", f"{path}/join", {"side": "russia", "seed": "again"})
    time = club.get("anna", path).json["time"]
    assert time["russia"]["deadline"] is None and deadline(club, path, "allies") == 90
    at(90)
    assert club.order("anna", path, "claim").status_code == 200 and sound(club, path)


def test_play_goes_on_without_the_seed_of_a_seat_that_has_left(club, at):
    seats = {"a": "anna", "b": "bela", "c": "sam"}
    path = club.create(title="freeform", seats=seats, clock={"answer": 50}).headers["Location"]
    for again in False, True:
        for side, player in list(seats.items())[: 3 - again]:
            club.post(player, f"{path}/join", {"side": side, "seed": player})
        if not again:
            renew_dice(club.service, "a test")
    at(60)
    assert club.order("bela", path, "claim").status_code == 200
    assert deadline(club, path, "a") == 110
    assert club.order("anna", path, "roll 2d6 for x").status_code == 200 and sound(club, path)


def test_the_past_has_the_clocks_that_the_game_had(club, at):
    path, seen = club.start(clock={"bank": "30d"}), {}
    for hour in range(1, 25):
        at(hour * 3600)
        player, command = club.bot_move(path)
        club.order("bela", path, "standing defaults")
        club.send(player, path, command)
        seen[club.seq(path)] = club.get("anna", path).json["time"]
    assert any("sealed" in entry for entry in club.get("anna", f"{path}/events").json["entries"])
    for reader in "anna", "bela":
        assert {seq: club.get(reader, f"{path}?at={seq}").json["time"] for seq in seen} == seen


@pytest.mark.parametrize("timeout", ["forfeit", "claim"])
def test_an_accepted_take_back_gives_back_the_time_that_it_was_open(club, at, timeout):
    path = club.start(title="freeform", clock={"answer": 12, "timeout": timeout})
    at(1)
    club.order("anna", path, "roll d6 for luck\noffer-take-back")
    at(late := 11 if timeout == "forfeit" else 40)
    offer = club.get("bela", path).json["take_back"]["seq"]
    assert club.order("bela", path, f"accept-take-back {offer}").status_code == 200
    assert deadline(club, path, "russia") == late + 11
    assert club.get("anna", path).json["time"]["russia"]["used"] == 1 and sound(club, path)


def test_a_declined_take_back_stops_no_clock(club, at):
    path = club.start(title="freeform", clock={"answer": 12})
    club.order("anna", path, "roll d6 for luck\noffer-take-back")
    at(10)
    club.order("bela", path, "decline-take-back")
    assert deadline(club, path, "russia") == 12


def half_joined(club, **terms):
    path = club.create(title="freeform", **terms).headers["Location"]
    club.post("anna", f"{path}/join", {"side": "russia", "seed": "a"})
    return path


def test_the_time_to_join_is_not_charged_to_the_game(club, at):
    path = half_joined(club, clock={"bank": 50})
    at(30)
    club.order("anna", path, "note Where are you?")
    assert deadline(club, path, "allies") == 50
    joined = club.post("bela", f"{path}/join", {"side": "allies", "seed": "b"}).json
    assert [(each["used"], each["left"]) for each in joined["time"].values()] == [(0, 50), (0, 50)]
    assert sound(club, path)


@pytest.mark.parametrize("timeout", ["forfeit", "claim"])
def test_a_seat_that_is_not_taken_in_time_ends_the_game_with_no_winner(club, at, timeout):
    path = half_joined(club, clock={"answer": 50, "timeout": timeout})
    at(49)
    assert club.order("anna", path, "note Talk renews no clock.").status_code == 200
    assert problem(club.order("anna", path, "claim")) == (422, "illegal-command")
    at(50)
    club.order("anna", path, "claim")
    result = club.get("anna", path).json["result"]
    assert (result["winner"], result["reason"]) == (None, "no-show") and sound(club, path)
    assert club.get("bela", "/v1/games?waiting=me").json["games"] == []


def test_a_seat_that_lost_on_time_has_left_and_is_in_nobodys_inbox(club, at):
    seats = {"Red": "anna", "Blue": "bela", "Green": "judit"}
    made = club.create(title="freeform", seats=seats, judge=None, clock={"answer": 50})
    path = made.headers["Location"]
    for side, player in seats.items():
        club.post(player, f"{path}/join", {"side": side, "seed": player})
    at(50)
    club.order("bela", path, "claim")
    assert club.get("judit", path).json["left"] == ["Red"]
    inboxes = [club.get(each, "/v1/games?waiting=me").json["games"] for each in seats.values()]
    assert list(map(len, inboxes)) == [0, 1, 0]


def test_talk_renews_no_clock_of_a_seat_that_must_join_again(club, at):
    path = club.start(title="freeform", clock={"answer": 50})
    renew_dice(club.service, "restored")
    at(40)
    club.order("bela", path, "note In a moment.")
    assert deadline(club, path, "allies") == 50


def test_a_late_player_who_has_moved_cannot_be_claimed_against(club, at):
    path = club.start(title="freeform", clock={"answer": 50})
    at(60)
    club.order("anna", path, "note Sorry.")  # It finds the time-out.
    assert club.order("anna", path, "pass").status_code == 200
    assert problem(club.order("bela", path, "claim")) == (422, "illegal-command")
    assert club.order("bela", path, "pass").status_code == 200
    assert deadline(club, path, "russia") == 110 and sound(club, path)
