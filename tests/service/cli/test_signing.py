"""The command line signs by itself, and stops when the host has cheated."""

import json
from contextlib import ExitStack
from random import Random

import pytest

from engine.record.shares import Terms
from engine.record.signatures import Signer
from engine.table.core.commands import Note
from engine.titles import TITLES
from service.client import remote
from service.hosting.folder import DataFolder
from service.settings import Settings
from service.store import Store
from service.wiring import Service
from tests.service.cli.players import Player
from tests.service.cli.test_playing import write_turn
from tests.service.processes import Server, eventually, hexlog
from tests.service.witnessed import WitnessServer

NAMES = (f"player{n}" for n in range(1000))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    signer = DataFolder(data).signer()
    with ExitStack() as running:
        witnesses = [running.enter_context(WitnessServer(bytes([n]) * 32)) for n in (1, 2)]
        for witness in witnesses:
            witness.restart(witness.store, witness_for=frozenset([signer.key]))
        listed = {"HEXLOG_WITNESSES": ",".join(each.url for each in witnesses)}
        server = Server(data, (), listed)
        running.callback(server.stop)
        store = Store.at(f"unix://{server.ready().data}/redis.sock")
        running.callback(store.redis.close)
        server.witness, server.spare = witnesses
        server.inside = Service(store, signer, Settings.read(listed))
        yield server


@pytest.fixture
def players(host, tmp_path):
    host.witness.fault = None
    return [Player(next(NAMES), tmp_path, host) for _ in range(2)]


def start(players, *options, title="freeform"):
    first, second = players
    id = first.json("new", title, "--against", second.name, *options)["id"]
    second.run("join", id)
    return id


def witnessed(host):
    return "--signed", "--witness", host.witness.url


def cheat(host, id, change):
    """With the host's own key and store."""
    writer = host.inside.writer

    def write(game):
        seq, follows = game.table.seq, game.table.hash
        change(writer.umpire(game))
        writer.append(game, follows, game.entries(seq))

    writer.update(id, write)


def verdict(player):
    record, *_ = player.json("download", "--out", player.home)["files"]
    return json.loads(hexlog("verify", record, "--json").stdout)


def test_a_game_by_invitation_is_signed_and_witnessed_at_no_cost(host, players):
    anna, bela = players
    said = anna.run("new", "freeform", *witnessed(host)).stdout
    joined = bela.run(*said.splitlines()[-1].split()[1:]).stdout
    for told in said, joined:
        assert "can read hidden units" in told and f"the witness, {host.witness.url}" in told
    assert anna.send("roll 2d6 for a\nroll 1d6 for b\npass")["accepted"] == 3
    assert bela.send("note x\n\npass\nclaim", status=1)["refused"]["line"] == 4
    assert anna.send("\n\nclaim", status=1)["line"] == 3
    bela.send("resign")
    found = verdict(anna)
    assert found["verdict"] == "sound"
    assert [(sum(o["signed"].values()), o["unsigned"]) for o in found["trust"]["orders"]] == [
        (3, 0),
        (3, 0),
    ]


@pytest.mark.long
@pytest.mark.parametrize("title", ["visegrad", "beartrap"])
def test_a_whole_game_by_order_files(host, players, title):
    start(players, *witnessed(host), title=title)
    seats, rng = dict(zip(TITLES[title].sides, players, strict=True)), Random(1)
    for player in players:
        player.send("standing defaults")
    while not (game := players[0].game()).table.result:
        player = seats[side := game.waiting_for[0]]
        player.send(write_turn(player, player.game(), side, rng))
    assert verdict(players[0])["verdict"] == "sound"


def test_an_order_that_the_host_logs_in_a_players_name_is_shown(host, players):
    _, bela = players
    id = start(players)
    bela.send("note mine")
    assert bela.json("show")["not_sent"] == []
    cheat(host, id, lambda umpire: umpire.execute(bela.name, Note("I concede.")))
    bela.send("note again")
    shown = bela.run("show").stdout
    assert "WARNING" in shown and 'note "I concede."' in shown


def test_in_a_signed_game_it_stops_both_players_but_not_the_judge(host, players, tmp_path):
    judge = Player(next(NAMES), tmp_path, host)
    id = start(players, "--signed", "--judge", judge.name)
    cheat(host, id, lambda umpire: umpire.execute(players[1].name, Note("I concede.")))
    for player in players:
        assert "had to sign it" in player.send("note x", status=4)["detail"]
        player.run("accept", status=1)
        assert list(player.home.glob("games/*/disputed-*"))
    ruling = 'award draw because "The host forged an order."'
    assert judge.send(ruling, status=4)["code"] == "unaccepted"
    judge.run("accept")
    assert judge.send(ruling)["accepted"] == 1


@pytest.mark.parametrize("swapped", ["seed", "key"])
def test_another_seed_or_key_than_was_sent_stops_the_client(host, players, monkeypatch, swapped):
    anna, bela = players
    id, send = anna.json("new", "freeform", "--against", bela.name)["id"], remote.Remote.send

    def swap(self, method, path, body=None, key=None):
        return send(self, method, path, body | {swapped: Signer(bytes(32)).key}, key)

    with monkeypatch.context() as patch:
        patch.setattr(remote.Remote, "send", swap)
        bela.run("join", id, status=4)
    assert f"does not hold the {swapped} that you sent" in bela.run("show", status=4).stderr


def test_an_outcome_against_the_rules_is_not_signed_for(host, players):
    anna, bela = players
    id = start(players, "--signed")
    anna.send("note before")

    def give_time(umpire):
        fact = {"type": "time-given", "side": umpire.game.table.sides[0], "seconds": 1}
        umpire._append([({"kind": "fact", "fact": fact}, None)])

    cheat(host, id, give_time)
    assert bela.send("note x", status=4)["code"] == "unaccepted"
    bela.run("accept")
    bela.send('dispute 5 "Where did that time come from?"')


def test_a_gap_stops_the_client_until_it_is_accepted(host, players):
    anna, _ = players
    id = start(players, *witnessed(host))
    signer = DataFolder(host.data).signer()
    host.witness.service.share_giver.give(Terms(signer.key, id, 1, "0" * 64).request(signer))
    assert "may have seen 1 share" in anna.send("roll 1d6 for a", status=4)["detail"]
    for player in players:
        player.run("show", status=4)
        player.run("accept")
        player.run("show")


def test_a_witness_that_gives_another_key_or_none(host, players):
    anna, bela = players
    id = anna.json("new", "freeform", "--against", bela.name, *witnessed(host))["id"]
    real, host.witness.app = host.witness.app, host.spare.app
    assert bela.json("join", id, status=4)["code"] == "false-witness"
    host.witness.app, host.witness.fault = real, "down"
    assert "cannot be compared" in bela.run("join", id, status=4).stderr
    bela.run("accept")
    bela.run("join", id)


def test_a_roll_waits_and_the_old_witness_is_asked_before_another_is_agreed(host, players):
    anna, bela = players
    start(players, *witnessed(host))
    host.witness.fault = "down"
    said = anna.run("send", anna.file("roll 1d6 for a\npass")).stdout
    assert "waits for the witness" in said and "These orders are kept" in said
    for player in players:
        ruling = f'set-witness {host.spare.url} because "It has gone."'
        assert "cannot say whether" in player.send(ruling, status=4)["detail"]
        player.run("accept")
        player.send(ruling)
    eventually(lambda: not bela.json("show")["pending"])
    anna.run("send", "--kept")


def test_keys_move_with_the_token_and_can_be_replaced(host, players, tmp_path):
    anna, bela = players
    start(players, "--signed")
    text, first = anna.run("account", "--export").stdout, anna.home
    anna.home = tmp_path / "token alone"
    assert "another key" in anna.run("login", "--server", host.url, input=text.split()[0]).stdout
    assert anna.send("note x", status=1)["code"] == "key-missing"
    anna.run("login", input="\ufeff" + text.replace("\n", "\r\n"))
    anna.send("note from the laptop")
    assert "has your new key" in anna.run("account", "--rotate-key").stdout
    anna.send("note under the new key")
    anna.home = first
    assert "Your key in this game was changed" in anna.run("show", status=4).stderr
    anna.run("accept")
    assert "did not send them" in anna.run("show").stdout
    assert "has not taken" in anna.run("account", "--rotate-key").stdout
    for player in players:
        player.send(f'replace-key {anna.name.upper()} because "The laptop is lost."')
    anna.send("resign")
    assert [each["code"] for each in verdict(bela)["findings"]] == ["key-replaced"] * 2


def test_a_private_key_is_never_sent_as_a_token(players):
    anna, _ = players
    key = anna.run("account", "--export").stdout.split()[1]
    for typed in key, key.partition(":")[2]:
        assert "not a token" in anna.run("login", input=typed, status=1).stderr
