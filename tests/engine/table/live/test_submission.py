import pytest

from engine.table.core.types import Refusal
from engine.table.game import Game
from engine.table.live.selfplay import Selfplay
from engine.table.live.submission import Stale, preview, submit
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.playing import VISEGRAD, commands, logged, send, until

SET_UP = """
deploy RU-27 RU-25 RU-138 in 1318
deploy RU-9A RU-288 in 1417
deploy UA-1 UA-17 UA-24 in 2513
deploy UA-79 in 2514
deploy BY-6 BY-11 BY-120 in 2014
deploy BY-38 BY-103 in 1513
"""


@pytest.fixture
def play():
    return Selfplay(VISEGRAD, 1)


def test_a_refusal_with_nothing_final_before_it_leaves_nothing(play):
    before = play.game.snapshot()
    with pytest.raises(Refusal) as refused:
        send(play, "russia", "deploy RU-25 in 1318\nnote hello\ndeploy RU-27 in 2017")
    assert (refused.value.index, refused.value.rule) == (2, "3.0")
    assert play.game.snapshot() == before


def test_a_refusal_keeps_all_through_the_last_final_command(play):
    outcome = send(play, "russia", SET_UP + "note dropped\ncyber 7\nnote never read")
    assert (outcome.accepted, outcome.refused.index, outcome.remaining) == (14, 15, ())
    assert logged(outcome.entries) == ["deploy"] * 14
    assert sum(entry.kind == "roll" for entry in outcome.entries) == 4
    assert outcome.entries[-1].seq == play.game.table.seq


def test_what_must_wait_comes_back(play):
    outcome = send(play, "russia", SET_UP + "cyber 3\nbuy 8 cas\nend replacement")
    assert (outcome.accepted, outcome.refused) == (15, None)
    assert outcome.remaining == commands(play, "buy 8 cas\nend replacement")
    assert play.game.waiting_for == ["allies"]


def test_an_order_for_another_phase_is_refused_not_kept():
    play = until("replacement")
    with pytest.raises(Refusal) as refused:
        send(play, "russia", "buy 1 cas\nmove RU-4 to 1004")
    assert (refused.value.code, refused.value.index) == ("not-due", 1)


def test_out_of_turn(play):
    with pytest.raises(Refusal) as refused:
        send(play, "allies", "cyber 1")
    assert refused.value.code == "not-your-turn"


def test_decisions_with_one_answer_are_taken_but_an_active_phase_stays_open():
    play = until("replacement")
    assert logged(send(play, "russia", "restore RU-27 RU-9A\nbuy 8 cas").entries) == [
        "restore",
        "restore",
        "buy",
    ]
    outcome = send(play, "russia", "end replacement")
    assert logged(outcome.entries) == ["end", "end/forced", "end/forced"]
    assert play.game.state.phase == "movement"


def test_a_sender_may_spell_out_what_would_be_forced():
    play = until("replacement")
    outcome = send(play, "russia", "end replacement\nend interception\nmove RU-4 to 1004")
    assert logged(outcome.entries) == ["end", "end/forced", "end", "move"]


def test_notes_and_sealed_entries_do_not_make_a_submission_stale():
    play = until("cyber")
    seen = play.game.table.seq
    send(play, "russia", "note good luck\ncyber 3")
    assert play.game.positions["allies"].forces["russia"].sealed is None
    assert submit(play.umpire, "allies", seen, commands(play, "cyber 2")).accepted == 1
    for after in seen, play.game.table.seq + 1:
        with pytest.raises(Stale):
            submit(play.umpire, "russia", after, commands(play, "buy 1 cas"))


def test_a_preview_stops_before_the_dice_and_changes_nothing(play):
    before = play.game.snapshot()
    outcome = preview(play.game, "russia", play.game.table.seq, commands(play, SET_UP))
    assert (outcome.accepted, len(outcome.remaining)) == (13, 1)
    assert {entry.kind for entry in outcome.entries} == {"command", "fact"}
    assert play.game.snapshot() == before


def test_a_preview_cannot_open_the_enemys_seal():
    play = until("cyber")
    send(play, "russia", "cyber 3")
    outcome = preview(play.game, "allies", play.game.table.seq, commands(play, "cyber 2"))
    assert (outcome.accepted, outcome.entries) == (0, [])


def test_a_take_back_is_a_new_entry_that_restores_the_position():
    play = until("movement")
    start = Game.replay(VISEGRAD, play.game.board, play.game.entries()).positions
    send(play, "russia", "move RU-4 to 1004\nmove RU-6 to 0905\nmove RU-5 to 0906")
    send(play, "allies", "note take your time")
    length = play.game.table.seq
    send(play, "russia", "take-back")
    assert play.game.state.moved == ["RU-4", "RU-6"]
    with pytest.raises(Refusal, match="take back 2 of"):
        send(play, "russia", "take-back 3")
    send(play, "russia", "take-back 2")
    assert play.game.positions == start
    assert play.game.table.seq == length + 4
    assert verify(play.finish().record(), TITLES).verdict == "sound"


def test_a_snapshot_from_before_a_take_back_fetches_the_history():
    play = until("movement")
    send(play, "russia", "move RU-4 to 1004")
    game, seq, snapshot = play.game, play.game.table.seq, play.game.snapshot()
    send(play, "russia", "take-back\nmove RU-4 to 0905")
    resumed = Game.restore(VISEGRAD, game.board, snapshot, game.entries)
    resumed.extend(game.entries(seq))
    assert resumed.positions == game.positions


def test_a_roll_cannot_be_taken_back_nor_can_another_sides_command(play):
    send(play, "russia", "deploy RU-25 in 1318")
    with pytest.raises(Refusal, match="take back none"):
        send(play, "allies", "take-back")
    send(play, "russia", "take-back\n" + SET_UP)
    with pytest.raises(Refusal, match="take back none"):
        send(play, "russia", "take-back")


def test_resigning_ends_and_opens_the_game_and_notes_may_follow():
    play = until("cyber")
    send(play, "russia", "cyber 3")
    outcome = send(play, "russia", "resign\ncyber 2")
    assert (play.game.table.result.winner, len(outcome.remaining)) == ("allies", 1)
    assert outcome.entries[-1].kind == "opened"
    with pytest.raises(Refusal, match="over"):
        send(play, "allies", "cyber 1")
    send(play, "allies", "note thanks")
    record = play.record("allies")
    assert all(entry.body for entry in record.entries)
    assert verify(record, TITLES).verdict == "sound"


def test_a_take_back_past_the_dice_takes_consent_and_brings_new_rolls(play):
    rolled = send(play, "russia", SET_UP).entries
    last = max(entry.seq for entry in rolled if entry.kind == "command")
    send(play, "russia", "offer-take-back")
    for side, seq in ("russia", last), ("allies", last - 2):
        with pytest.raises(Refusal, match=f"for entry {last}"):
            send(play, side, f"accept-take-back {seq}")
    send(play, "allies", f"accept-take-back {last}")
    assert play.game.state.waiting("russia") == ["BY-103"]
    assert (play.game.waiting_for, play.game.table.waiting) == (
        ["russia"],
        {"russia": "deployment"},
    )
    again = send(play, "russia", "deploy BY-103 in 1513").entries
    assert [entry.body["n"] for entry in again if entry.kind == "roll"] == [5, 6, 7, 8]
    assert play.game.entries()[last - 1 : rolled[-1].seq] == rolled[last - rolled[0].seq :]
    assert verify(play.finish().record(), TITLES).verdict == "sound"


@pytest.mark.parametrize("answer", ["decline-take-back", "cyber 1"])
def test_an_offer_ends_when_it_is_declined_or_play_goes_on(play, answer):
    send(play, "russia", SET_UP + "offer-take-back")
    seq = play.game.table.offer.seq
    send(play, "allies", answer)
    with pytest.raises(Refusal, match="No take-back is on offer"):
        send(play, "allies", f"accept-take-back {seq}")


def test_an_offer_must_name_a_move(play):
    send(play, "russia", SET_UP)
    with pytest.raises(Refusal, match="the nearest is entry"):
        send(play, "russia", "offer-take-back 1")
