"""Nothing is missed at the command line, and nothing stale is played."""

import os
import pty
import subprocess
import sys

import pytest

from service.client.wording import legal_orders
from service.hosting.folder import DataFolder
from service.hosting.in_memory import hosted_in_memory
from tests.engine.table.live.test_submission import SET_UP
from tests.service.cli.players import Player, start


@pytest.fixture
def players(tmp_path):
    with hosted_in_memory(DataFolder(tmp_path), settings={}) as server:
        yield Player("anna", tmp_path, server), Player("bela", tmp_path, server)


def test_show_tells_what_came_before_the_players_own_roll_and_tells_it_once(players):
    anna, bela = players
    id = start(players, "freeform")
    anna.send('move "I take Libya"')
    assert "Libya" in bela.run("send", bela.file("roll d6 for luck")).stdout
    anna.send("pass")
    assert "Libya" in bela.run("show").stdout
    again = bela.run("show").stdout
    assert "Libya" not in again and f"hexlog log {id} --after" in again


def test_orders_for_a_position_that_has_changed_since_a_look_are_kept(players):
    anna, bela = players
    id = start(players, "freeform")
    bela.run("show")
    anna.send('move "I take Libya"\npass')
    orders = bela.file('move "I hold Libya"')
    stopped = bela.run("send", orders, status=1).stderr
    assert "I take Libya" in stopped and id in stopped
    assert "I hold" not in anna.run("log").stdout
    assert bela.json("send", "--kept")["accepted"] == 1
    assert bela.send("pass")["accepted"] == 1
    seq = anna.json("send", anna.file("pass"), "--after", bela.json("show")["seq"])["receipt"][
        "seq"
    ]
    assert bela.send("pass", status=1)["code"] == "stale"
    assert bela.send("pass")["entries"][0]["seq"] == seq + 1
    assert bela.json("show")["kept"] == ""


def test_a_note_stops_no_orders_and_stays_in_the_inbox_until_it_is_shown(players):
    anna, bela = players
    start(players, "freeform")
    anna.run("show")
    bela.send('note "Is Libya in Africa?"')
    assert "in Africa" in anna.run("send", anna.file('move "Yes"\nnote "It is."')).stdout
    assert "A note, file or sealed order has come" in bela.run("inbox").stdout
    assert "It is." in bela.run("show").stdout
    assert bela.json("inbox")["games"] == []


def test_kept_orders_lapse_when_others_take_their_place(players):
    anna, bela = players
    id = start(players)
    assert anna.send(SET_UP + "cyber 0\nbuy 8 cas\nend replacement")["unplayed"]
    anna.send("note A note replaces nothing.")
    bela.send("cyber 0")
    assert "buy 8 cas" in anna.json("inbox")["games"][0]["kept"]
    assert "They are dropped" in anna.run("send", anna.file("buy 2 cas")).stdout
    assert anna.json("send", "--kept", status=1)["detail"] == "No orders are kept."
    assert "buy 8 cas" in (anna.home / "games" / id / "lapsed-orders.txt").read_text()


def test_kept_orders_lapse_when_their_decision_is_answered_elsewhere(players):
    anna, bela = players
    id = start(players, "freeform")
    anna.send('pass\nmove "Old plan"')
    bela.send("pass")
    anna.api().send(
        "POST", f"/v1/games/{id}/commands", {"after": bela.json("show")["seq"], "orders": "pass"}
    )
    assert anna.json("send", "--kept", status=1)["code"] == "kept-orders-lapsed"


def test_output_names_its_game_and_a_terminal_is_asked_before_resigning(players):
    anna, bela = players
    id, other = start(players, "freeform"), start(players, "freeform")
    anna.run("send", anna.file("pass"), "--game", other)
    for command in ["actions"], ["log"], ["send", anna.file("pass"), "--preview"]:
        assert id in anna.run(*command).stdout.splitlines()[0]
        assert anna.json(*command)["game"] == id
    assert id in anna.run("send", anna.file("nonsense"), status=1).stderr
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    command = [sys.executable, "-m", "service.cli", "send", "-", "--home", anna.home]
    assert subprocess.run(command, input=b"resign", stdout=terminal, timeout=60).returncode == 1
    assert f"Resign game {id} (freeform, first against bela)?" in os.read(keyboard, 999).decode()
    os.close(keyboard), os.close(terminal)
    assert id in anna.run("send", "-", input="resign").stdout
    assert bela.run("games").stdout.splitlines() == [
        f"{other}  freeform, second against anna: YOUR MOVE",
        f"{id}  freeform, second against anna: you won (resignation)",
    ]


def test_an_invited_player_declines(players):
    anna, bela = players
    start(players, "freeform")
    id = anna.json("new", "freeform", "--against", "bela", "--signed")["id"]
    assert bela.run("cancel").stdout == f"Game {id} is cancelled.\n"
    assert "called off" in anna.run("show", id).stdout


def test_show_and_actions_are_enough_to_plan(players):
    anna, bela = players
    start(players)
    anna.send(SET_UP + "cyber 0")
    bela.send("cyber 0")
    anna.send("end replacement")
    anna.send(anna.json("actions", "--unit", "BY-6")["orders"][0])
    rows = {
        word: line
        for line in anna.run("show").stdout.splitlines()
        if "movement " in line
        for word in line.split()
    }
    counters = anna.game().board.counters
    assert f"movement 0 left of {counters['BY-6'].movement}" in rows["BY-6"]
    assert f"movement {counters['BY-11'].movement} left" in rows["BY-11"]
    assert f"{counters['RU-4'].type}, printed factors {counters['RU-4'].full}" in rows["RU-4"]
    assert "due now" in rows["RU-4"]


def test_a_move_has_one_number(players, tmp_path):
    anna, _ = players
    start(players, "freeform")
    (file := tmp_path / "turn.vlog").write_bytes(b"log")
    seq = anna.json("attach", file, "My move")["entries"][0]["seq"]
    assert f" {seq}  first moved" in anna.run("log").stdout
    assert f"-{seq}-turn.vlog" in anna.run("download", "--out", tmp_path).stdout


def test_orders_that_differ_only_in_a_hex_are_grouped():
    hexes = [f"10{row:02}" for row in range(1, 21)]
    orders = [f"place C-1 in {hex}{level}" for hex in hexes for level in ("", " upper")]
    first, *others, upstairs, last = legal_orders([*orders, "end arrivals"])
    assert (first, last) == ("place C-1 in 1001", "end arrivals")
    assert [word for line in others for word in line.split() if word.isdigit()] == hexes[1:]
    assert upstairs == "place C-1 in 1001 upper  # or as for: place C-1 in 1001"


def test_a_deck_comes_from_a_file_and_a_defender_posts_a_file_out_of_turn(players, tmp_path):
    anna, bela = players
    start(players, "freeform")
    (cards := tmp_path / "cards.csv").write_text('Name;Ops\n"Talks, #1";3\n', "utf-8-sig")
    anna.run("deck", "Early", cards)
    anna.run("deck", "early", "-", "--add", input="Thaw, at last\n")
    assert anna.game().state.cups["early"].items == ["Talks, #1", "Thaw, at last"]
    anna.run("show")
    assert bela.json("attach", cards, "My retreat")["accepted"] == 1
    assert "has come" in anna.run("inbox").stdout
