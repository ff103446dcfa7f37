"""A command whose roll has to wait, because the host or the witness has failed."""

import socket
import time
from collections import Counter
from threading import Thread

import pytest

from engine.table.core.time_used import seconds, stamp
from service.games import submissions, writer
from service.outbound.http import NoAnswer, call
from service.store import keys
from service.store.logs import Logs
from service.store.work import WorkQueue
from service.witness import asking
from tests.service.club import game_id, note, problem
from tests.service.witnessed import RESIGN, roll, ruling

PASS = {"type": "pass"}


class Killed(BaseException):
    """Nothing in the service catches it."""


def kinds(answer):
    return [entry["body"]["kind"] for entry in answer["entries"]]


def counts(club, path):
    found = Counter(entry.kind for entry in club.entries(path))
    return found["share"], found["roll"]


def ends_sound(club, path):
    club.play("anna", path, RESIGN)
    return club.findings(path) == ["sound"]


@pytest.fixture
def path(club):
    return club.start(clock={"bank": "1d"})


@pytest.fixture
def pending(club, path):
    """The entry of anna's roll, which waits for a witness that is down."""
    club.witness.fault = "down"
    return club.play("anna", path, roll())["entries"][0]["seq"]


@pytest.mark.parametrize("after_it", [False, True])
@pytest.mark.parametrize(
    ("owner", "step", "nth"),
    [
        *((Logs, "append", nth) for nth in (1, 2, 3)),
        *((asking.Witnesses, "ask", nth) for nth in (1, 2)),
        (WorkQueue, "done", 1),
    ],
)
def test_the_host_is_killed_at_each_step(club, path, monkeypatch, owner, step, nth, after_it):
    real, calls = getattr(owner, step), iter(range(1, 100))

    def dying(*arguments):
        if next(calls) != nth:
            return real(*arguments)
        if after_it:
            real(*arguments)
        raise Killed

    body = club.sign("anna", path, roll("2d6"), roll("3d6"))
    monkeypatch.setattr(submissions, "PATIENCE_SECONDS", 0.3)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(owner, step, dying)
        club.submit("anna", path, body, key="once")
    stored = club.entries(path)
    club.restart()
    club.work()
    again = club.submit("anna", path, body, key="once").json
    assert not again.get("pending")
    assert (again["accepted"], kinds(again).count("roll")) in ((1, 2), (2, 5))
    assert again["receipt"]["seq"] == club.table(path).seq
    if again["remaining"]:
        club.play("anna", path, *again["remaining"])
    assert club.entries(path)[: len(stored)] == stored
    assert (counts(club, path), club.witness.last(path).n) == ((2, 5), 2)
    assert ends_sound(club, path)


@pytest.mark.parametrize("fault", ["down", "mute"])
def test_the_witness_is_killed_before_or_after_it_stores_the_share(club, path, witness, fault):
    body, witness.fault = club.sign("anna", path, note(), roll(), PASS), fault
    first = club.submit("anna", path, body, key="once").json
    assert (first["pending"], first["accepted"], first["remaining"]) == (True, 2, [PASS])
    assert kinds(first) == ["command", "command"]
    assert club.get("bela", path).json["pending"]
    assert club.findings(path) == ["unconfirmed", "roll-pending"]
    club.work()
    assert club.submit("anna", path, body, key="once").json == first
    witness.restart(witness.store)
    witness.fault = None
    club.play("bela", path, note("Any news?"))
    club.work()
    later = club.submit("anna", path, body, key="once").json
    assert (later.get("pending", False), later["remaining"]) == (False, [PASS])
    assert kinds(later).count("roll") == 6
    assert problem(club.submit("anna", path, body)) == (409, "stale")
    assert not club.store.redis.zscan(keys.DUE, match="share:*")[1]
    assert (counts(club, path), witness.last(path).n) == ((1, 6), 1)
    assert ends_sound(club, path)


def test_a_batch_plays_on_after_each_share(club, path):
    answer = club.play(
        "anna", path, roll("1d6"), roll("1d6"), PASS, {"type": "reveal", "label": "x"}
    )
    assert (answer["accepted"], answer["refused"]["index"]) == (3, 3)
    assert counts(club, path) == (2, 2)
    assert answer["receipt"]["seq"] == answer["entries"][-1]["seq"] == club.table(path).seq
    assert ends_sound(club, path)


def test_twins_and_a_worker_at_once_make_each_roll_once(club, path):
    body, answers = club.sign("anna", path, *[roll("1d6")] * 5), []
    acts = [lambda: answers.append(club.submit("anna", path, body, key="once").json)] * 2
    acts.append(lambda: [club.service.shares.collect(game_id(path)) for _ in range(20)])
    threads = [Thread(target=act) for act in acts]
    for step in Thread.start, Thread.join:
        list(map(step, threads))
    [accepted] = {answer["accepted"] for answer in answers}
    assert (counts(club, path), club.witness.last(path).n) == ((accepted, accepted), accepted)
    assert ends_sound(club, path)


def test_no_clock_runs_until_the_share(club, path, pending, monkeypatch):
    table = club.table(path)
    left, late = table.times["first"].left, stamp(seconds(table.at) + 3 * 86_400)
    monkeypatch.setattr(writer, "now", lambda: late)
    club.play("bela", path, note("Three days."))
    assert problem(club.submit("bela", path, club.sign("bela", path, {"type": "claim"})))
    club.witness.fault = None
    club.service.shares.collect(game_id(path))
    assert club.table(path).deadlines() == {"first": seconds(late) + left}
    assert ends_sound(club, path)


def test_meanwhile_the_game_takes_only_notes_keys_and_tokens(club, path, pending):
    for player, command in [
        ("anna", PASS),
        ("anna", RESIGN),
        ("bela", roll()),
        ("anna", {"type": "take-back"}),
        ("bela", {"type": "standing", "orders": []}),
        ("bela", note() | {"secret": True}),
        ("bela", {"type": "dispute", "seq": pending, "text": "Slow."}),
        ("judit", ruling("rewind", seq=pending)),
        ("judit", ruling("award")),
    ]:
        refused = club.submit(player, path, club.sign(player, path, command))
        assert problem(refused)[1] == "roll-pending", command
    spare = club.signers["sam"]
    club.play("bela", path, note(), {"type": "new-key", "key": spare.key})
    club.play("judit", path, ruling("replace-key", player="bela", key=club.signers["bela"].key))
    club.service.setup.reissue_token("judit")
    club.witness.fault = None
    club.work()
    club.play("anna", path, RESIGN)
    assert club.findings(path, "bela") == ["sound"]
    explained = club.get("bela", f"{path}/explain/{pending}").json
    assert len(explained["dice"]) == 6


@pytest.mark.parametrize("to_none", [False, True])
def test_a_ruling_frees_a_game_from_a_witness_that_has_gone(
    club, path, pending, other_witness, to_none
):
    answer = club.play(
        "judit", path, ruling("set-witness", witness=None if to_none else other_witness.url)
    )
    assert kinds(answer).count("roll") == 6
    assert ("unwitnessed" if to_none else "share") in kinds(answer)
    club.play("anna", path, roll(), RESIGN)
    assert other_witness.last(path).n == (0 if to_none else 3)
    assert club.findings(path) == ["unconfirmed", "no-closing-share"]


@pytest.mark.parametrize(("then", "doubts"), [(None, []), ("closed", ["no-closing-share"])])
@pytest.mark.parametrize("to_none", [False, True])
def test_a_share_that_the_old_witness_did_give_is_used(
    club, path, witness, other_witness, to_none, then, doubts
):
    witness.fault = "mute"
    club.play("anna", path, roll())
    given, witness.fault = witness.last(path).share, then
    club.play(
        "judit", path, ruling("set-witness", witness=None if to_none else other_witness.named)
    )
    assert club.entries(path, "share")[0].body["share"] == given
    club.play("anna", path, roll(), RESIGN)
    assert club.findings(path)[1:] == doubts


def test_with_no_judge_the_players_change_the_witness_together(club, witness, other_witness):
    path, change = club.start(judge=None), ruling("set-witness", witness=other_witness.named)
    club.play("anna", path, roll(), change, roll())
    assert other_witness.last(path).n == 0
    for player in "anna", "bela":
        club.play(player, path, change)
    club.play("anna", path, roll(), RESIGN)
    assert (witness.last(path).n, other_witness.last(path).n) == (3, 5)
    verdict = club.verdict(path, "anna")
    assert (verdict.verdict, len(verdict.trust.witnesses)) == ("sound", 2)


def test_a_former_witness_that_hangs_does_not_hold_up_the_game(
    club, path, pending, other_witness, monkeypatch
):
    monkeypatch.setattr("service.games.shares.PATIENCE_SECONDS", 0)  # The old one has used it up.
    club.play("judit", path, ruling("set-witness", witness=other_witness.named))
    assert counts(club, path) == (1, 6)


def test_a_worker_gets_a_closing_share_that_was_missed(club, path, witness):
    witness.fault = "down"
    assert not club.play("anna", path, RESIGN).get("pending")
    assert club.findings(path) == ["unconfirmed", "no-closing-share"]
    witness.fault = None
    club.work()
    opened, closing = club.entries(path)[-2:]
    assert (opened.kind, closing.body["for"]) == ("opened", opened.seq)
    assert club.findings(path) == ["sound"]


def test_the_limit_is_on_the_whole_call():
    """Each read is answered in time, and the answer never ends."""

    def drip(listener):
        with listener.accept()[0] as peer:
            try:
                peer.sendall(b"HTTP/1.1 200 OK\r\ncontent-length: 9999\r\n\r\n")
                for _ in range(100):
                    time.sleep(0.02)
                    peer.sendall(b" ")
            except OSError:
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        (server := Thread(target=drip, args=[listener])).start()
        with pytest.raises(NoAnswer, match="TimeoutError"):
            call("GET", f"http://127.0.0.1:{listener.getsockname()[1]}/", 0.2)
        server.join()


def test_a_witness_that_hangs_leaves_the_roll_pending(club, path, witness, monkeypatch):
    monkeypatch.setattr(asking, "CALL_SECONDS", 0.05)
    monkeypatch.setitem(witness.app.before_request_funcs, "witness", [lambda: time.sleep(0.2)])
    assert club.play("anna", path, roll())["pending"]
    monkeypatch.setattr(asking, "CALL_SECONDS", 5)
    club.work()
    assert counts(club, path) == (1, 6)
    assert ends_sound(club, path)
