import json
import stat
from pathlib import Path
from random import Random
from threading import Event, Thread

import pytest
from click.testing import CliRunner
from fakeredis import FakeRedis, FakeServer

from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.admin.backups import VERSION, back_up, restore
from service.admin.maintenance import rebuild
from service.cli import main
from service.errors import CannotHost
from service.hosting.folder import DataFolder
from service.players import registration
from service.settings import Settings
from service.store import Store, keys
from service.store.dumps import Dumps
from service.store.worker import work_off
from service.wiring import Service
from tests.bench.stores import play
from tests.service.club import game_id, note, of_type
from tests.service.cup import Cup
from tests.service.processes import hexlog
from tests.service.receivers import text_of

FIXTURES = Path(__file__).parents[1] / "backups"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path / "data"))
    return DataFolder(tmp_path / "data")


def empty():
    return Store(FakeRedis(server=FakeServer()))


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_backup_of_every_release_opens_continues_and_verifies(version, real_store, folder):
    file = FIXTURES / f"version-{version}.zip"
    expected = json.loads(file.with_suffix(".json").read_text())
    held = restore(real_store, folder, file)
    service, found = Service(real_store, folder.signer(), Settings()), set()
    assert (held["games"], held["unreadable"]) == (len(expected["hashes"]), 0)
    assert all(service.registry.identify(token) == who for who, token in expected["tokens"].items())
    for id, hash in expected["hashes"].items():
        with service.repository.open(id) as game:
            seats, before, title = game.table.created.seats, game.table.status, game.title.id
        found.add((title, before))
        player, start = next(iter(seats.values())), real_store.logs.head(id)
        if before != "ended":
            for side, who in seats.items():
                service.setup.join(id, who, side=side, seed="anew", invitation=None)
            play(service, id, Random(1), until=start + 120)
            assert real_store.logs.head(id) > start + 100
            if service.queries.game(id, player).status != "ended":
                service.submissions.submit(id, player, real_store.logs.head(id), "resign", None)
        record = read_record(service.queries.record(id, player))
        assert hash in (entry.hash for entry in record.entries)
        assert not [each for each in verify(record, TITLES, service.key).findings if each.fault]
        found |= record.attachments.keys()
    assert found >= {(title, status) for title in TITLES for status in ("playing", "ended")}
    assert expected["file"] in found
    cup = service.tournament_commands.command(
        expected["tournament"], "first", {"type": "start-round"}, False
    )
    assert [row.points for row in cup.standings] == [1, 1, 0, 0]


def test_a_restored_game_has_new_dice_loses_no_time_and_tells_its_players(
    club, folder, tmp_path, post_office, monkeypatch
):
    club.restart(folder.signer())
    path = club.start(clock={"answer": "1h"})
    club.store.contacts.change("bela", email="bela@example.org")
    club.send("anna", path, note(), key="once")
    after = club.seq(path)
    registration.invite(club.store, days=1)
    primary = Dumps(club.store.redis).primary()
    back_up(club.store, folder, file := tmp_path / "backup.zip")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    old_dice = club.store.logs.dice(game_id(path))
    club.store.redis.flushall()
    monkeypatch.setattr("service.games.writer.now", lambda: "2099-01-01T00:00:00Z")
    restore(club.store, folder, file)

    assert Dumps(club.store.redis).primary() == primary
    assert 0 < club.store.redis.ttl(*club.store.redis.keys(keys.admission("*"))) <= 86_400
    game = club.get("anna", path).json
    assert (game["seq"], game["waiting_for"]) == (after + 1, ["russia", "allies"])
    assert game["time"]["russia"]["left"] > 3000
    assert club.store.logs.dice(game_id(path))[:-1] == old_dice
    assert (
        club.send("anna", path, note(), after=after - 1, key="once").json["receipt"]["seq"] == after
    )
    assert club.send("anna", path, {"type": "take-back"}).json["code"] == "not-started"
    for name, value in post_office.environment.items():
        monkeypatch.setenv(name, value)
    work_off(club.store)
    (mail,) = post_office.to("bela@example.org", "Your game has new dice")
    assert "restored from a backup" in text_of(mail)
    for side, player in game["seats"].items():
        club.post(player, f"{path}/join", {"side": side, "seed": "anew"})
    club.play_until(path, of_type("cyber"))
    verdict = verify(read_record(club.get("judit", f"{path}/record").data), TITLES)
    assert (verdict.verdict, [each.code for each in verdict.remarks]) == ("sound", ["new-dice"])


def test_a_backup_taken_during_play_is_whole(club, folder, tmp_path):
    club.restart(folder.signer())
    stop, sent = Event(), []

    def write():
        while not stop.is_set():
            path = club.start()
            sent.extend(club.send("anna", path, note(), key=str(n)) for n in range(5))

    (writer := Thread(target=write)).start()
    try:
        while len(sent) < 15:
            back_up(club.store, folder, tmp_path / "backup.zip")
            restore(copy := empty(), folder, tmp_path / "backup.zip")
            for id in copy.logs.ids():
                kinds = [each.body.get("command", {}).get("type") for each in copy.logs.read(id)]
                assert copy.redis.hlen(keys.answers(id)) == kinds.count("note")
                assert len(copy.logs.dice(id)) == 2
    finally:
        stop.set()
        writer.join()


def test_restore_overwrites_nothing_and_writes_nothing_of_a_damaged_file(club, folder, tmp_path):
    (whole := tmp_path / "whole.zip").write_bytes(
        content := (FIXTURES / "version-1.zip").read_bytes()
    )
    with pytest.raises(CannotHost, match="not empty"):
        restore(club.store, folder, whole)
    store, middle = empty(), len(content) * 9 // 10
    for damaged in content[:middle], content[:middle] + b"\0" * 9 + content[middle + 9 :]:
        (tmp_path / "bad.zip").write_bytes(damaged)
        with pytest.raises(CannotHost, match="damaged"):
            restore(store, folder, tmp_path / "bad.zip")
    folder.signer()
    with pytest.raises(CannotHost, match="another signing key"):
        restore(store, folder, whole)
    assert store.redis.dbsize() == 0


def test_rebuild_remakes_all_that_is_derived(real_store, folder):
    cup = Cup(real_store, folder.path, title="freeform", clock={"answer": "3d"})
    club, (game,) = cup.club, cup.start()
    cup.lose(game, "bela")
    cup.join(*cup.start())
    cup.work()
    routes = "games", "games?waiting=me", "tournaments?player=me", f"games/{game['id']}/report.pdf"

    def seen():
        alarms = real_store.redis.zrangebyscore(keys.DUE, "-inf", "+inf")
        timed = {name for name in alarms if name.startswith(b"time-out")}
        # The last, since an alarm that a later move has outdated is not set again.
        timed = max(name for name in timed if game["id"].encode() not in name)
        return timed, [club.get(who, f"/v1/{r}").data for who in ("anna", "sam") for r in routes]

    before = seen()
    real_store.redis.delete(keys.DUE, *Dumps(real_store.redis).derived())
    real_store.redis.zadd(keys.inbox("sam", keys.GAMES), {"2030_nonsense": 0})
    assert rebuild(club.service) == []
    cup.work()
    assert before[0] and seen() == before


@pytest.mark.long
def test_the_operator_restores_and_a_player_who_lost_a_move_must_accept_it(serve, tmp_path):
    def run(*arguments, status=0):
        home = "--home", str(tmp_path / "anna")
        result = CliRunner().invoke(main, [*map(str, arguments), *home])
        assert result.exit_code == status, result.output
        return result.output

    server = serve("--workers", "0")
    run("register", "anna", "--server", server.url)
    run("new", "freeform")
    assert "1 player, 1 game" in hexlog("backup", tmp_path / "b.zip", "--data", server.data).stdout
    (tmp_path / "orders.txt").write_text("note Lost.\nnote So is this.")
    run("send", tmp_path / "orders.txt")
    assert "Another hexlog" in hexlog("restore", tmp_path / "b.zip", "--data", server.data).stderr
    server.stop()
    assert hexlog("restore", tmp_path / "b.zip", "--data", tmp_path / "new").returncode == 0
    server = serve("--workers", "0", "--port", server.url.rpartition(":")[2], data=tmp_path / "new")
    assert "was put back to entry 2" in run("show", status=4)
    run("join")
    assert "new dice" in run("log")
    assert len(list(tmp_path.glob("anna/games/*/lost/*.json"))) == 1
    assert "new dice: 1." in hexlog("renew-dice", "--data", server.data).stdout
    assert "a replica was promoted" in run("log")
