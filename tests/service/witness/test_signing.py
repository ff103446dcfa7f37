"""Signed submissions, and players' keys."""

import pytest

from engine.record.signatures import Signer, fingerprint
from tests.service.club import note, problem
from tests.service.witnessed import RESIGN, ruling

NEW = Signer(b"n" * 32)
NEW_KEY = {"type": "new-key", "key": NEW.key}
SMALL_ORDER = "01" + "00" * 31


def refusal(club, player, path, *commands, signer=None):
    return problem(club.submit(player, path, club.sign(player, path, *commands, signer=signer)))


def test_a_signed_game_needs_every_key_and_signature(club):
    assert problem(club.create(seats={"first": "anna", "second": "@bot"}))[1] == "bot-cannot-sign"
    assert problem(club.create(judge_key=SMALL_ORDER))[1] == "bad-key"
    path = club.create().headers["Location"]
    assert problem(club.join("anna", path, key=None))[1] == "key-needed"
    assert problem(club.join("anna", path, key=SMALL_ORDER))[1] == "bad-key"
    club.join_all(path)
    assert problem(club.send("anna", path, note())) == (422, "unsigned")
    assert problem(club.order("judit", path, "note Hello")) == (422, "unsigned")
    assert club.send("anna", path, note(), query="?preview=true").status_code == 200


def test_one_bad_signature_stops_the_whole_batch(club):
    path = club.start()
    body, seq = club.sign("anna", path, note("One."), note("Two.")), club.seq(path)
    for wrong in (
        {"signatures": body["signatures"][:1] * 2},
        {"commands": body["commands"][::-1]},
        {"batch": "0" * 32},
    ):
        assert problem(club.submit("anna", path, body | wrong)) == (422, "bad-signature")
    assert problem(club.submit("bela", path, body)) == (422, "bad-signature")
    assert club.seq(path) == seq
    assert club.submit("anna", path, body).status_code == 200
    assert problem(club.submit("anna", path, body)) == (409, "stale")


@pytest.mark.parametrize(
    "wrong",
    [
        *({"batch": batch} for batch in (None, ..., "A" * 32, "a" * 31 + "\n", "a" * 30, 7)),
        *({"signatures": each} for each in (..., [], ["a" * 128] * 2, ["a"], "a" * 128, [None])),
        {"commands": ..., "orders": "note Hello"},
    ],
    ids=str,
)
def test_a_misshapen_signed_submission_is_refused(club, wrong):
    path = club.start(witness=None)
    body = {k: v for k, v in (club.sign("anna", path, note()) | wrong).items() if v is not ...}
    assert problem(club.submit("anna", path, body))[1] == "invalid-request"


@pytest.mark.parametrize("command", [7, note() | {"more": 1}, {"type": "take-back", "count": 1.0}])
def test_nothing_is_kept_as_sent_that_a_record_could_not_hold(club, command):
    path = club.start()
    club.play("anna", path, {"type": "move", "text": "Forward."})
    assert refusal(club, "anna", path, command)[0] == 422


def test_what_was_signed_is_kept_where_the_rules_made_more_of_it(club):
    path = club.start()
    standing = [{"type": "standing", "orders": [{"type": kind}]} for kind in ["defaults"]]
    standing.append({"type": "standing", "orders": [{"type": "results", "answer": "object"}]})
    entries = club.play("anna", path, *standing, note())["entries"]
    assert [each["body"]["signed"].get("sent") for each in entries] == [*standing, None]
    assert len(entries[1]["body"]["command"]["orders"]) == 2
    assert club.findings(path, "bela") == ["unconfirmed", "sealed"]
    assert club.findings(path) == ["sound"]


def test_an_open_game_takes_both_kinds_and_counts_them(club):
    path = club.create(signed=False, witness=None).headers["Location"]
    club.join("anna", path)
    club.join("bela", path, key=None)
    club.play("anna", path, note(), note())
    for player in "anna", "bela":
        assert club.send(player, path, note()).status_code == 200
    assert refusal(club, "bela", path, note())[1] == "bad-signature"
    assert problem(club.send("anna", path, NEW_KEY))[1] == "unsigned"
    assert club.send("bela", path, NEW_KEY).status_code == 200
    club.play("bela", path, note(), signer=NEW)
    verdict = club.verdict(path)
    assert (verdict.verdict, club.record(path).version) == ("sound", 1)
    assert [(each.signed, each.unsigned) for each in verdict.trust.orders] == [
        ({fingerprint(club.signers["anna"].key): 2}, 1),
        ({fingerprint(NEW.key): 1}, 2),
    ]
    assert "on the host's word" in verdict.remarks[0].message


@pytest.mark.parametrize("player", ["bela", "judit"])
def test_a_new_key_is_signed_by_the_old_which_then_signs_nothing(club, player):
    path = club.start()
    assert refusal(club, player, path, NEW_KEY, signer=NEW)[1] == "bad-signature"
    assert refusal(club, player, path, NEW_KEY | {"key": SMALL_ORDER})[1] == "bad-key"
    club.play(player, path, NEW_KEY)
    assert refusal(club, player, path, note())[1] == "bad-signature"
    club.play(player, path, note(), signer=NEW)
    assert club.findings(path) == ["sound"]


def test_a_judge_replaces_a_lost_key(club):
    path, lost = club.start(), ruling("replace-key", player="bela", key=NEW.key)
    assert refusal(club, "bela", path, lost, signer=NEW)[1] == "bad-signature"
    assert refusal(club, "anna", path, lost)[1] == "not-the-judge"
    assert refusal(club, "judit", path, lost | {"player": "Bela"})[1] == "unknown-player"
    club.play("judit", path, lost)
    club.play("bela", path, RESIGN, signer=NEW)
    assert club.findings(path) == ["sound"]


@pytest.mark.parametrize("backers", [("anna", "bela"), ("bela", "anna")])
@pytest.mark.parametrize("owner", ["bela", "judit"])
def test_the_players_replace_a_key_where_no_judge_can(club, owner, backers):
    path = club.start(judge=owner if owner == "judit" else None)
    club.signers[owner] = NEW
    for player in backers:
        club.play(player, path, ruling("replace-key", player=owner, key=NEW.key))
    club.play(owner, path, note())
    assert set(club.findings(path, "anna")) == {"unconfirmed", "key-replaced"}


def test_a_motion_that_nobody_backs_casts_no_doubt_on_the_record(club):
    path = club.start()
    club.play("bela", path, ruling("replace-key", player="judit", key=NEW.key), RESIGN)
    assert club.findings(path) == ["sound"]


@pytest.mark.parametrize(
    ("change", "former"),
    [(ruling("appoint-judge"), "judit"), (ruling("replace-player", side="SECOND"), "bela")],
)
def test_a_newcomer_comes_with_a_key(club, change, former):
    path, change = club.start(), change | {"player": "sam"}
    assert refusal(club, "judit", path, change)[1] == "key-needed"
    club.play("judit", path, change | {"key": club.signers["sam"].key})
    assert refusal(club, "sam", path, note(), signer=club.signers[former])[1] == "bad-signature"
    assert refusal(club, former, path, note())[1] == "not-seated"
    club.play("sam", path, note())
    assert club.findings(path, "sam") == ["sound"]


@pytest.mark.parametrize("writer", ["anna", "judit"])
def test_a_signed_batch_may_hold_a_secret_note(club, writer):
    path = club.start(witness=None)
    club.play(writer, path, note() | {"secret": True}, note("Open.") | {"turn": 1})
    assert club.findings(path, "bela") == ["unconfirmed", "sealed"]
    club.play("bela", path, RESIGN)
    assert club.findings(path, "bela") == ["sound"]
