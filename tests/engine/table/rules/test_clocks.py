import pytest

from engine.record.entries import Clock
from engine.table.core.time_used import seconds, stamp
from engine.table.core.types import Malformed, Refusal
from engine.table.live.selfplay import Selfplay
from engine.table.live.umpire import Umpire
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.forging import first, forged
from tests.engine.playing import VISEGRAD, send

DAY = 86_400
START = seconds("2000-01-01T00:00:00Z")


def game(**clock):
    return Selfplay(VISEGRAD, 1, clock=Clock(**clock) if clock else None)


def on_day(play, day):
    play.umpire = Umpire(play.game, play.umpire._secrets, bytes, stamp(START + int(day * DAY)))
    return play


def until_cyber(play):
    while play.game.state.phase != "cyber":
        play.step()


def deadlines(play):
    return {side: (at - START) / DAY for side, at in play.game.table.deadlines().items()}


def test_time_used_is_in_the_record_even_without_a_clock():
    play = game()
    until_cyber(on_day(play, 2))
    send(on_day(play, 3), "russia", "cyber 1")
    outcome = send(on_day(play, 7), "allies", "cyber 1")
    assert outcome.entries[0].body["used"] == 5 * DAY
    assert {side: time.used / DAY for side, time in play.game.table.times.items()} == {
        "russia": 3,
        "allies": 5,
    }
    assert deadlines(play) == {} and on_day(play, 9999).umpire.call_time() == []


def test_days_to_answer_start_afresh_only_at_a_hand_over():
    play = game(answer=3 * DAY)
    until_cyber(on_day(play, 1))
    send(on_day(play, 2), "russia", "note thinking")
    assert deadlines(play) == {"russia": 3, "allies": 4}
    send(play, "russia", "cyber 1")
    send(on_day(play, 3.5), "allies", "cyber 1")
    assert deadlines(play) == {"russia": 6.5}
    send(on_day(play, 4), "russia", "end replacement")  # The Allies' answer is forced.
    assert deadlines(play) == {"russia": 6.5}


def test_a_bank_runs_down_and_holidays_and_gifts_put_off_the_deadline():
    play = game(bank=10 * DAY, holiday=5 * DAY)
    send(on_day(play, 1), "russia", "holiday 3 days")
    assert deadlines(play) == {"russia": 13}
    with pytest.raises(Refusal, match="2 days of holiday left"):
        send(play, "russia", "holiday 3 days")
    send(on_day(play, 5), "allies", "give-time 48 hours")
    assert deadlines(play) == {"russia": 15}
    assert play.game.table.times["russia"].used == 2 * DAY


def test_a_time_out_is_recorded_once_and_may_be_claimed_or_forgiven():
    play = game(answer=3 * DAY)
    assert on_day(play, 2.9).umpire.call_time() == []
    with pytest.raises(Refusal, match="only while"):
        send(play, "allies", "claim")
    assert on_day(play, 3).umpire.call_time()[0].body["via"] == "clock"
    assert on_day(play, 4).umpire.call_time() == []
    send(play, "allies", "give-time 24 hours")
    with pytest.raises(Refusal, match="only while"):
        send(play, "allies", "claim")
    assert len(on_day(play, 5).umpire.call_time()) == 2
    send(play, "allies", "claim")
    assert (play.game.table.result.winner, play.game.table.result.reason) == ("allies", "timeout")
    assert verify(play.record(), TITLES).verdict == "sound"


def test_a_forfeit_ends_the_game_and_an_early_one_is_unsound():
    play = game(answer=3 * DAY, timeout="forfeit")
    assert on_day(play, 8).umpire.call_time()[-1].kind == "opened"
    assert play.game.table.result.winner == "allies"
    assert verify(play.record(), TITLES).verdict == "sound"

    def hasten(entries):
        first(entries, "command", "time-out").body["at"] = stamp(START + DAY)

    assert verify(forged(play.record(), hasten), TITLES).verdict == "unsound"


def test_a_reissued_token_is_on_the_record():
    play = game()
    (entry,) = play.umpire.record_new_token("russia")
    assert entry.body["command"] == {"type": "token-reissued", "player": "russia"}
    assert verify(play.record(), TITLES).verdict == "sound"


@pytest.mark.parametrize(
    "clock", [{"holiday": 1}, {"answer": 1, "bank": 1}, {"answer": -1}, {"bank": 9, "reminder": 9}]
)
def test_a_senseless_clock_is_refused(clock):
    with pytest.raises(Malformed):
        game(**clock)
