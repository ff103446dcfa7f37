"""Signed and witnessed games, with everyone honest."""

import pytest

from engine.table.verify.verdict import verify
from engine.titles import TITLES
from service.admin.backups import back_up, restore
from service.hosting.folder import DataFolder
from tests.service.club import game_id, note
from tests.service.witness.cheating import Cheat
from tests.service.witnessed import PLAYERS, RESIGN, empty_store, roll, ruling

DEFAULTS = {"type": "standing", "orders": [{"type": "defaults"}]}


def faults_seen_by_a_player(club, path):
    return [f for name in PLAYERS for f in club.verdict(path, name).findings if f.fault]


@pytest.mark.parametrize(
    "title",
    [each if each == "freeform" else pytest.param(each, marks=pytest.mark.long) for each in TITLES],
)
def test_a_whole_game_is_sound(club, title):
    path, sent = club.start(title=title), 0
    while not club.table(path).result:
        sent += club.step(path)["accepted"]
    verdict = club.verdict(path, "bela")
    assert (verdict.verdict, verdict.checks["orders"], verdict.checks["shares"]) == (
        "sound",
        "passed",
        "passed",
    )
    assert sum(sum(each.signed.values()) for each in verdict.trust.orders) == sent
    assert club.record(path).version == 2
    assert club.witness.last(path).n == len(club.entries(path, "share")) > 1


def test_a_roll_by_the_last_join_waits_like_any_other(club, witness):
    path = club.create(title="beartrap", scenario="variant").headers["Location"]
    club.join("anna", path)
    witness.fault = "down"
    joined = club.join("bela", path).json
    assert (joined["pending"], joined["waiting_for"]) == (True, [])
    assert not club.entries(path, "roll")
    witness.fault = None
    club.work()
    assert club.entries(path, "roll")
    club.step(path)
    club.play("anna", path, RESIGN)
    assert club.findings(path) == ["sound"]


@pytest.mark.parametrize("title", ["visegrad", pytest.param("beartrap", marks=pytest.mark.long)])
def test_standing_orders_roll_though_every_share_comes_late(club, witness, title):
    path = club.start(title=title)
    for player in PLAYERS:
        club.play(player, path, DEFAULTS)

    def rolled():
        commands = (entry.body for entry in club.entries(path, "command"))
        return any(each.get("rolls") and each.get("via") == "standing-order" for each in commands)

    while not rolled():
        for _ in range(10):
            witness.fault = "down"
            if club.step(path).get("pending"):
                witness.fault = None
                assert club.service.shares.collect(game_id(path))
    witness.fault = None
    assert not faults_seen_by_a_player(club, path)
    club.play("anna", path, RESIGN)
    assert club.findings(path) == ["sound"]


def test_a_list_is_played_in_step_though_its_end_waits_for_the_draw_of_a_chit(club):
    path = club.start(title="beartrap")
    line = {"type": "on-chit", "chit": "3/131"}
    moves = [{"type": "convoy"}, {"type": "convoy"}]
    lines = [line | {"command": each} for each in moves]
    club.play("anna", path, {"type": "standing", "orders": lines})
    club.play("anna", path, {"type": "plan", "chits": ["3/131"]})
    facts = [entry.body["fact"] for entry in club.entries(path, "fact")]
    assert [each["lines"] for each in facts if each["type"] == "lines-used"] == [[0], [1]]
    assert not faults_seen_by_a_player(club, path)
    club.play("anna", path, RESIGN)
    assert club.findings(path) == ["sound"]


@pytest.mark.parametrize("title", TITLES)
def test_no_view_shows_a_fault_as_its_client_audits_it_bit_by_bit(club, witness, title):
    """Also while a roll is pending, and when each ruling comes while one is."""
    path, audited = club.start(title=title), dict.fromkeys(PLAYERS, 1)

    def audit():
        for name in PLAYERS:
            record = club.record(path, name)
            findings = verify(record, TITLES, audited=audited[name]).findings
            assert [each for each in findings if each.fault] == []
            audited[name] = len(record.entries)

    for named in None, witness.named, None:
        witness.fault = "mute"
        for _ in range(40):
            if club.table(path).result or club.step(path).get("pending"):
                break
        club.play("bela", path, note())
        audit()
        witness.fault = None
        club.play("judit", path, ruling("set-witness", witness=named))
        audit()
    if not club.table(path).result:
        club.play("anna", path, RESIGN)
    assert club.findings(path) == ["sound"]


def test_a_sealed_command_that_rolls_just_after_the_witness_is_dismissed_is_no_fault(club, witness):
    path, witness.fault = club.start(title="beartrap"), "down"
    while (
        not (pending := club.table(path).pending)
        or not club.entries(path)[-1].audience
        or pending.command.command["type"] == "plan"  # Its rolls are secret.
    ):
        witness.fault = None if pending else "down"
        club.service.shares.collect(game_id(path))
        put_back, witness.fault = Cheat(club, path).saved(), "down"
        club.step(path)
    put_back()
    witness.fault = None
    club.play("judit", path, ruling("set-witness"))
    answer = club.play(pending.command.by, path, pending.command.command)
    assert any("link" in entry["body"] for entry in answer["entries"])
    assert not faults_seen_by_a_player(club, path)


def test_the_bot_plays_an_unsigned_game_with_a_witness(club, witness):
    seats = {"russia": "@bot", "chechens": "anna"}
    path = club.create(title="beartrap", seats=seats, signed=False).headers["Location"]
    club.join("anna", path)
    witness.fault = "down"
    club.work()
    assert club.table(path).pending
    witness.fault = None
    while witness.last(path).n < 8:
        club.work()
        club.step(path)
    club.work()
    club.play("anna", path, RESIGN)
    verdict = club.verdict(path)
    assert verdict.verdict == "sound"
    orders = {
        each.player: (bool(each.signed), bool(each.unsigned)) for each in verdict.trust.orders
    }
    assert orders == {"anna": (True, False), "@bot": (False, True)}


@pytest.mark.parametrize("fault", [None, "down", "mute"])
def test_a_resumed_game_numbers_its_shares_on(club, witness, fault):
    path = club.start()
    club.play("anna", path, roll())
    witness.fault = fault
    club.play("anna", path, RESIGN)
    club.play("judit", path, ruling("resume"))
    club.join_all(path)
    witness.fault = None
    club.play("anna", path, roll(), RESIGN)
    assert [entry.body["n"] for entry in club.entries(path, "share")] == [1, 2, 3, 4]
    assert club.findings(path) == ["sound"]


@pytest.fixture
def backup(club, folder, tmp_path):
    """Takes one of the host, and returns what restores it."""

    def put_back():
        club.store.redis.flushall()
        restore(club.store, folder, tmp_path / "host.zip")
        club.restart()

    def take():
        back_up(club.store, folder, tmp_path / "host.zip")
        return put_back

    return take


@pytest.mark.parametrize("lost", [0, 2])
def test_a_restored_host_plays_on_and_the_shares_that_it_lost_show(club, backup, lost):
    path = club.start()
    club.play("anna", path, roll())
    put_back = backup()
    for _ in range(lost):
        club.play("anna", path, roll())
    put_back()
    club.join_all(path)
    club.play("anna", path, roll(), RESIGN)
    found = [each.message for each in club.verdict(path).findings]
    assert ["may have seen 2 shares" in each for each in found] == [True] * bool(lost)


@pytest.mark.parametrize("fault", [None, "down"])
def test_a_restore_makes_a_pending_roll_as_it_fell_before_any_new_dice(
    club, backup, witness, fault
):
    path, witness.fault = club.start(), "down"
    club.play("anna", path, roll())
    put_back, witness.fault = backup(), None
    club.work()
    fell = [entry.body for entry in club.entries(path, "roll")]
    club.play("anna", path, roll())
    witness.fault = fault
    put_back()
    assert bool(club.entries(path, "dice")) == (fault is None)
    witness.fault = None
    club.work()
    assert [entry.body for entry in club.entries(path, "roll")] == fell
    assert [entry.seq for entry in club.entries(path, "dice")] == [club.table(path).seq]
    club.join_all(path)
    club.play("anna", path, RESIGN)
    assert club.findings(path) == ["unconfirmed", "share-gap"]


def test_a_witness_backs_up_its_shares_and_the_game_goes_on_after_its_restore(
    club, witness, tmp_path
):
    path, folder, store = club.start(), DataFolder(tmp_path / "witness"), empty_store()
    folder.adopt(witness.private_key)
    club.play("anna", path, roll())
    back_up(witness.store, folder, tmp_path / "witness.zip")
    kept = witness.last(path)
    club.play("anna", path, roll())
    restore(store, folder, tmp_path / "witness.zip")
    witness.restart(store)
    assert witness.last(path) == kept
    club.play("anna", path, roll(), RESIGN)
    assert club.findings(path) == ["sound"]
