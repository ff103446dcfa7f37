"""Submissions: previews, take-backs, retries, races, secrets and restarts."""

from concurrent.futures import ThreadPoolExecutor

import msgspec

from engine.record.file import read_record
from engine.record.receipts import Receipt
from engine.record.signatures import Signer
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.store import keys
from tests.service.club import SEATS, game_id, note, of_type, problem


def verdict(club, player, path):
    return verify(read_record(club.get(player, f"{path}/record").data), TITLES)


def test_a_client_that_knows_no_rules_plays_from_the_lists(club):
    path = club.start()
    key = club.get(None, "/v1/key").json["key"]
    for _ in range(40):
        player = SEATS[club.get("anna", path).json["waiting_for"][0]]
        listed = club.get(player, f"{path}/actions").json
        for unit in listed["units"][:1]:
            listed = club.get(player, f"{path}/actions?unit={unit}").json
        answer = club.send(player, path, listed["commands"][0], after=listed["seq"]).json
        assert (answer["accepted"], answer["refused"], answer["remaining"]) == (1, None, [])
        assert answer["entries"][0]["seq"] == listed["seq"] + 1
        assert answer["receipt"]["hash"] == answer["entries"][-1]["hash"]
        assert msgspec.convert(answer["receipt"], Receipt).signed_by(key)
    assert verdict(club, "judit", path).verdict != "unsound"


def test_a_move_is_previewed_made_and_taken_back(club):
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    before, stored = club.get(player, path).json, club.contents()
    preview = club.send(player, path, move, query="?preview=true").json
    assert (preview["accepted"], preview["receipt"]) == (1, None)
    assert all(entry.keys() == {"seq", "body"} for entry in preview["entries"])
    assert club.contents() == stored
    made = club.send(player, path, move).json
    assert made["entries"][1]["body"] == preview["entries"][1]["body"]
    assert club.get(player, path).json["state"] != before["state"]
    assert club.get(player, f"{path}?at={before['seq']}").json == before
    assert problem(club.send(player, path, move, after=before["seq"])) == (409, "stale")
    club.restart()
    assert club.send(player, path, {"type": "take-back"}).json["accepted"] == 1
    assert club.get(player, path).json["state"] == before["state"]


def test_an_attack_is_rolled_once_however_often_it_is_sent(club):
    path = club.start()
    player, attack = club.play_until(path, of_type("attack"))
    after = club.seq(path)
    with ThreadPoolExecutor(4) as pool:
        sent = pool.map(lambda _: club.send(player, path, attack, after=after, key="k"), range(4))
        [first] = {(answer.status_code, answer.data) for answer in sent}
    assert first[0] == 200
    assert club.seq(path) == msgspec.json.decode(first[1])["receipt"]["seq"]
    club.send(player, path, note())
    club.restart()
    assert club.send(player, path, attack, after=after, key="k").data == first[1]


def test_an_idempotency_key_belongs_to_one_player_and_one_body(club):
    path = club.start()
    after = club.seq(path)
    club.send("anna", path, note("one"), after=after, key="k")
    reused = club.send("anna", path, note("two"), after=after, key="k")
    assert problem(reused) == (422, "idempotency-key-reused")
    assert club.send("bela", path, note("two"), after=after, key="k").status_code == 200
    assert club.seq(path) == after + 2


def test_what_follows_the_end_comes_back_as_remaining_also_on_a_retry(club):
    path = club.start()
    player, command = club.bot_move(path)
    after = club.seq(path)
    first = club.send(player, path, {"type": "resign"}, command, after=after, key="k").json
    assert (first["accepted"], first["remaining"]) == (1, [command])
    assert club.send(player, path, {"type": "resign"}, command, after=after, key="k").json == first


def test_a_refusal_after_a_final_command_keeps_that_command(club):
    path = club.start()
    answer = club.send("anna", path, {"type": "resign"}, note(), {"type": "resign"}).json
    assert answer["accepted"] == 1
    assert (answer["refused"]["index"], answer["refused"]["code"]) == (2, "game-over")
    assert club.seq(path) == answer["receipt"]["seq"]
    assert verdict(club, "bela", path).verdict == "sound"


def test_racing_notes_all_land_and_racing_moves_land_once(club):
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    after = club.seq(path)
    with ThreadPoolExecutor(6) as pool:
        notes = pool.map(lambda n: club.send("bela", path, note(f"{n}"), after=after), range(12))
        assert sorted(each.json["receipt"]["seq"] - after for each in notes) == [*range(1, 13)]
        moves = pool.map(lambda _: club.send(player, path, move, after=after), range(6))
        assert sorted(each.status_code for each in moves) == [200] + [409] * 5
    assert verdict(club, "judit", path).verdict != "unsound"


def test_a_secret_is_sealed_for_others_until_the_game_ends(club):
    path = club.start(public=True)
    player, secret = club.play_until(path, lambda c: TITLES["visegrad"].read_command(c).secret)
    [other] = set(SEATS.values()) - {player}
    assert "salt" not in club.send(player, path, secret, query="?preview=true").text
    seq = club.send(player, path, secret).json["entries"][0]["seq"]

    def opens(reader):
        [entry] = club.get(reader, f"{path}/events?after={seq - 1}&limit=1").json["entries"]
        filed = read_record(club.get(reader, f"{path}/record").data).entries[seq - 1]
        assert filed.body == entry.get("body")
        now = club.get(reader, path).json
        assert club.get(reader, f"{path}?at={now['seq']}").json == now
        return "body" in entry

    readers = [player, "judit", other, "sam", None]
    assert [opens(reader) for reader in readers] == [True, True, False, False, False]
    assert verdict(club, other, path).verdict == "unconfirmed"
    club.send(other, path, {"type": "resign"})
    assert all(opens(reader) for reader in readers)


def test_a_cached_game_does_not_outlive_its_log(club):
    path = club.start()
    log, before = keys.log(game_id(path)), club.seq(path)
    backup = club.store.redis.dump(log)
    club.send("anna", path, note())
    club.store.redis.restore(log, 0, backup, replace=True)
    assert club.seq(path) == before


def test_a_server_with_another_key_reads_but_does_not_sign(club):
    path = club.start()
    club.restart(Signer(bytes(32)))
    assert problem(club.send("anna", path, note())) == (503, "wrong-key")
    assert verdict(club, "anna", path).checks["signature"] == "passed"
