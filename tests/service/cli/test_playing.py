"""Two players with nothing but the command line and files of orders, against a real service."""

import json
import stat
from random import Random

import httpx
import pytest

from engine.table.live.actions import bot_player
from engine.table.live.recorders import WouldBeFinal
from engine.table.live.umpire import Previewer
from engine.table.order_text import write_order
from engine.table.rules import dispatch
from engine.titles import TITLES
from service.client import remote
from service.store import keys
from tests.engine.table.live.test_submission import SET_UP
from tests.service.cli.players import Player, start
from tests.service.processes import eventually, hexlog
from tests.service.receivers import text_of


@pytest.fixture
def post_office(server):
    return server.post_office


@pytest.fixture
def hook(server):
    return server.hook


@pytest.fixture
def store(server):
    return server.store


@pytest.fixture
def players(server, tmp_path):
    return Player("anna", tmp_path, server), Player("bela", tmp_path, server)


def write_turn(player, game, side, rng):
    """As many orders as can be written without seeing a die or a hidden piece."""
    game, lines = game.fork(side), []
    umpire = Previewer(game)
    while side in game.waiting_for:
        command = bot_player(game, side, rng)
        lines.append(write_order(game.title, command))
        try:
            umpire.execute(player.name, dispatch.check(game, player.name, command))
            umpire.answer_automatically()
        except WouldBeFinal:
            break
    return "\n".join(lines)


@pytest.mark.long
@pytest.mark.parametrize(
    ("title", "turns"), [("visegrad", 3), pytest.param("beartrap", 2, marks=pytest.mark.long)]
)
def test_several_turns_by_order_files_with_mail(players, post_office, title, turns):
    for player in players:
        player.run("account", "--email", player.address)
        code = eventually(lambda player=player: post_office.code_for(player.address))
        assert player.json("account", "--confirm", code)["email"] == player.address
    id, rng, seats = (
        start(players, title),
        Random(1),
        dict(zip(TITLES[title].sides, players, strict=True)),
    )
    for player in players:
        player.send("standing defaults")
    game, handed = players[0].game(), dict.fromkeys(seats, 0)
    while game.state.turn <= turns:
        side = game.waiting_for[0]
        player, game = seats[side], seats[side].game()
        assert [each["id"] for each in player.json("inbox")["games"]] == [id]
        while side in game.waiting_for:
            assert player.send(write_turn(player, game, side, rng))["unplayed"] == ""
            game = player.game()
        handed[game.waiting_for[0]] += 1
    assert min(handed.values()) >= 2
    handed["russia"] += 1  # When the last seat was taken.
    for side, player in seats.items():
        eventually(
            lambda p=player, s=side: len(post_office.to(p.address, "Your move")) >= handed[s]
        )
        assert len(post_office.to(player.address, "Your move")) == handed[side]
    assert "Since you last saw the game" in text_of(post_office.mail[-1])
    players[1].send("resign")
    record, receipt, *_ = players[0].json("download", "--out", players[0].home)["files"]
    assert hexlog("verify", record, "--receipt", receipt).returncode == 0


def test_three_attacks_on_a_defender_without_standing_orders_lose_nothing(players):
    anna, bela = players
    start(players)
    anna.send(SET_UP.replace("UA-1 UA-17 UA-24 in 2513", "UA-1 UA-17 UA-24 in 2108") + "cyber 0")
    bela.send("cyber 0")
    entering = "RU-17 RU-18 RU-19 to 0903, RU-136 RU-205 RU-9 to 1003, "
    entering += "RU-4 RU-5 RU-6 to 1103, RU-336 to 1203"
    anna.send(
        "end replacement\n"
        + "".join(f"move {each}\n" for each in entering.split(", "))
        + "end movement\nend combat"
    )
    bela.send("buy 4 cas\nend replacement\nmove CZ-4 to 2623\nend movement\nend combat\ncyber 0")
    anna.send("cyber 0\nend replacement")
    bela.send("end interdiction")
    entering = "RU-7 RU-15 RU-21 to 1303, RU-23 RU-28 RU-32 to 1403, "
    entering += "RU-35 RU-74 RU-120 to 1503, RU-385 to 1603"
    turn = (
        "".join(f"move {each}\n" for each in entering.split(", "))
        + """
        move RU-25 RU-138 to 1619
        move BY-38 BY-103 to 1615
        end movement
        attack 1620 with RU-25 RU-138 advance none
        attack 1716 with BY-38 BY-103 advance none
        attack 2015 with BY-6 BY-11 BY-120 advance none
        end combat
    """
    )
    assert len(anna.send(turn)["remaining"]) == 3
    while (game := anna.game()).state.side == "russia":
        player = anna if game.waiting_for == ["russia"] else bela
        if game.decisions[0].kind == "combat":
            assert "hexlog send --kept" in anna.run("inbox").stdout
            anna.run("send", "--kept")
        else:
            player.send(player.json("actions")["orders"][-1])
    attacked = [
        e.body["fact"]["hex"]
        for e in game.entries()
        if e.body and e.body.get("fact", {}).get("type") == "attacked"
    ]
    assert attacked == ["1620", "1716", "2015"]
    assert anna.json("show")["kept"] == ""


def test_a_lost_answer_is_never_played_twice(players, monkeypatch):
    anna, _ = players
    start(players)
    request = remote._http().request

    def lose_answers(method, url, **more):
        response = request(method, url, **more)
        if url.endswith("/commands"):
            raise httpx.ReadTimeout("lost")
        return response

    with monkeypatch.context() as patch:
        patch.setattr(remote._http(), "request", lose_answers)
        patch.setattr(remote, "_PAUSES", (0, 0))
        assert anna.send("note once", status=1)["code"] == "unreachable"
    assert anna.send("note once")["accepted"] == 1
    assert anna.run("log").stdout.count("| once") == 1


def test_a_changed_history_stops_the_client(players, store):
    anna, bela = players
    id = start(players)
    anna.send("note the first story")
    redis = store.redis
    kept = redis.xrange(keys.log(id))[:-1]
    redis.delete(keys.log(id))
    for item, fields in kept:
        redis.xadd(keys.log(id), fields, item)
    assert "STOP" in anna.run("show", status=4).stderr
    bela.send("note another story")
    assert "The log was changed" in anna.send("resign", status=4)["detail"]
    assert bela.json("show")["status"] == "playing"
    assert list(anna.home.glob("games/*/disputed-*"))


def test_tokens_are_private_can_be_rotated_and_reissued(players, server):
    anna, bela = players
    start(players)
    account = anna.home / "account.json"
    assert stat.S_IMODE(account.stat().st_mode) == 0o600
    before = account.read_text()
    anna.run("account", "--rotate-token")
    assert account.read_text() != before and anna.json("inbox")["games"]
    token = hexlog("reissue", "anna", "--data", server.data).stdout
    assert anna.json("inbox", status=1)["code"] == "bad-token"
    anna.run("login", input=token)
    assert anna.json("inbox")["games"]
    assert "gave anna a new token" in bela.run("log").stdout
    assert "holds the account of anna" in anna.run("register", "eve", status=1).stderr


def test_an_invitation_a_preview_mistakes_and_a_forfeit_that_nobody_watches(players):
    anna, bela = players
    invitation = anna.run("new", "visegrad", "--answer", "4s", "--timeout", "forfeit").stdout
    bela.run(*invitation.splitlines()[-1].split()[1:])
    assert "Nothing was sent" in anna.run("send", anna.file(SET_UP), "--preview").stdout
    assert (
        "Line 1: There is no order 'depoy'" in anna.run("send", anna.file("depoy"), status=1).stderr
    )
    (wide := anna.home / "wide.txt").write_text("resign", "utf-16")
    assert "not UTF-8" in anna.run("send", wide, status=1).stderr
    result = eventually(lambda: bela.json("show")["result"])
    assert (result["winner"], result["reason"]) == ("allies", "timeout")


def test_an_attack_that_waits_for_a_table_is_previewed_with_its_odds(players):
    anna, bela = players
    start(players)
    anna.send(SET_UP.replace("UA-1 UA-17 UA-24 in 2513", "UA-1 UA-17 UA-24 in 2108") + "cyber 4")
    bela.send("cyber 1")
    anna.send("end replacement")
    listed = anna.run("actions", "--unit", "ru4").stdout
    assert listed.count("move RU-4 to") == 1 and " 0903 " in listed
    assert "RU-336" in anna.run("actions", "--unit", "RU-44", status=1).stderr
    turn = """
        move RU-17 RU-18 RU-19 to 0903
        move RU-136 RU-205 RU-9 to 1003
        move RU-4 RU-5 RU-6 to 1103
        move RU-336 to 1203
        end movement
        attack 2015 with BY-6 BY-11 BY-120
    """
    for more, table in ("end combat", "assault"), ("table cyber", "cyber"):
        seen = anna.json("send", anna.file(turn + more), "--preview")["forecast"]
        assert (seen["hex"], seen["attack"], seen["table"]) == ("2015", 16, table)


def test_a_webhook_may_go_without_maps(players, hook):
    url, anna = f"http://{hook.host}/", players[0]
    anna.run("account", "--no-map", status=2)
    assert anna.json("account", "--webhook", url, "--no-map")["webhook_map"] is False


def test_every_seat_is_told_how_to_join(players):
    anna, _ = players
    said = anna.run("new", "freeform", "--seat", "A", "--seat", "B=bela", "--seat", "C").stdout
    named, invited = said.splitlines()[-2:]
    assert len(named.split()) == 3 and "--side C --invitation" in invited
    twice = anna.run("new", "freeform", "--seat=A", "--seat=A=bela", "--seat=C", status=1)
    assert "Two seats have the same name" in twice.stderr


def test_the_inbox_tells_of_a_win_that_can_be_claimed(players):
    anna, bela = players
    id = start(players, "visegrad", "--answer", "1s")
    assert [game["id"] for game in eventually(lambda: bela.json("inbox")["games"])] == [id]
    assert "send claim" in bela.run("inbox").stdout
    assert "send claim" not in anna.run("inbox").stdout
    bela.send("claim")
    assert "No game waits" in bela.run("inbox").stdout


def test_a_dispute_is_shown_and_settled_by_agreement(players):
    anna, bela = players
    start(players, "visegrad")
    bela.send('dispute 3 "I never got my turn."')
    assert "  | I never got my turn." in anna.run("dispute").stdout
    anna.send('award draw because "Peace."')
    assert 'award draw because "..."' in bela.run("inbox").stdout
    bela.send('award draw because "Agreed."')
    assert "No game waits" in bela.run("inbox").stdout


def test_print_shows_a_jobs_progress_and_saves_its_pdf(players, tmp_path):
    start(players)
    pdf = tmp_path / "game.pdf"
    said = players[0].run("print", "-o", pdf, "--paper", "letter", "--log")
    assert said.stderr.startswith("  0% Waiting for a worker\n")
    assert said.stderr.endswith("100% Done\n")
    assert json.loads(hexlog("verify", pdf, "--json").stdout)["checks"]["pages"] == "passed"
    assert "no dispute" in players[0].run("print", "--dispute", status=1).stderr
    players[0].send('note secret "A feint."')
    assert "A feint." not in players[1].run("show").stdout
    assert players[1].send("note Well?")["accepted"] == 1
    players[0].run("print", "-o", pdf, "--public")
    assert b"Well?" in pdf.read_bytes() and b"A feint." not in pdf.read_bytes()


def test_a_question_is_answered_in_words_before_the_unit_is_there(players):
    id, anna = start(players), players[0]
    said = anna.run("ask", "path", "RU-AB", "from", "1318", "to", "1418").stdout
    assert id in said and "1  into 1418: flying (rule 9.0)" in said
    assert anna.json("ask", "path RU-AB from 1318 1418")["path"]["cost"] == 1
    assert "Did you mean odds?" in anna.run("ask", "ods", status=1).stderr


def test_the_client_reads_a_short_name_from_its_own_copy_of_the_log(players):
    start(players)
    [mistake] = players[0].send("deploy 25th and 9A at Wasraw", status=1)["mistakes"]
    assert mistake["nearest"] == "Warsaw"


def test_players_bid_for_sides_and_neither_client_objects(players):
    anna, bela = players
    start(players, "visegrad", "--bids", "sealed", "--bid-ties", "1", "--signed", "--answer", "3d")
    anna.send("bid 2 for allies\nnote Good luck.")
    assert "bidding against anna" in bela.run("show").output
    bela.send("bid 1 for the Allies")
    for player in players:
        shown = player.run("show").output
        assert "the Allies gave Russia 2 points on the victory roll" in shown
        assert "WARNING" not in shown and "did not send" not in shown
    assert anna.json("show")["seats"] == {"russia": "bela", "allies": "anna"}
    assert anna.send("standing defaults")["accepted"] == bela.send("resign")["accepted"] == 1
