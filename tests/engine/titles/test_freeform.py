"""What the table does with more than two seats, and what stays hidden among them."""

import pytest

from engine.record.entries import Clock
from engine.table.core.types import Malformed, Refusal
from engine.table.game import PUBLIC
from engine.table.live.selfplay import Selfplay
from engine.table.live.submission import submit
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.titles.freeform.commands import Roll
from tests.engine.playing import commands, send
from tests.engine.table.rules.test_clocks import DAY, on_day
from tests.engine.titles.test_conformance import check_views

FREEFORM = TITLES["freeform"]
SEATS = ("North", "East", "Soviet Union")


@pytest.fixture
def play():
    return Selfplay(FREEFORM, 1, seats=SEATS)


@pytest.mark.parametrize("seats", [["a"], list("abcdefghi"), ["a", "A"], ["a", "*"], ["a", "é"]])
def test_bad_seats_are_refused(seats):
    with pytest.raises(Malformed):
        Selfplay(FREEFORM, 1, seats=seats)


def test_eight_bots_play_to_an_agreed_result():
    play = Selfplay(FREEFORM, 1, seats=list("abcdefgh"))
    for _ in range(40):
        play.step()
    check_views(play.game)
    assert verify(play.finish().record(PUBLIC), TITLES).verdict == "sound"


def test_no_player_reads_a_roll_that_would_tell_of_a_hand(play):
    first = send(play, "North", "cup deck with A, B, C, D, E\ndraw from deck").entries
    send(play, "East", "draw from deck secretly")
    later = send(play, "North", "draw from deck").entries
    assert [entry.audience for entry in (*first, *later) if entry.kind == "roll"] == [None, ["*"]]
    hands = {
        side: FREEFORM.summary(play.game.positions[side])["cups"]["deck"]["hands"] for side in SEATS
    }
    assert [list(hand) for hand in hands.values()] == [[], ["East"], []]
    assert not [each for each in verify(play.record("North"), TITLES).findings if each.fault]


def test_orders_can_be_sealed_at_the_same_moment(play):
    seen = play.game.table.seq
    for side in SEATS:
        submit(play.umpire, side, seen, commands(play, f'seal dawn "The plan of {side}"'))
    assert play.game.positions["East"].sealed == {
        "North": {"dawn": None},
        "East": {"dawn": "The plan of East"},
        "Soviet Union": {"dawn": None},
    }


def test_a_take_back_needs_every_other_seat(play):
    seq = send(play, "North", "roll d6 for luck").entries[0].seq
    send(play, "North", "offer-take-back")
    send(play, "East", f"accept-take-back {seq}")
    assert (play.game.state.rolls, play.game.table.yet_to_accept) == (1, ["Soviet Union"])
    send(play, "Soviet Union", f"accept-take-back {seq}")
    assert play.game.state.rolls == 0
    assert verify(play.record(), TITLES).verdict == "sound"


def test_a_forfeit_takes_one_seat_out_and_cannot_be_taken_back():
    play = Selfplay(FREEFORM, 1, seats=SEATS, clock=Clock(answer=DAY, timeout="forfeit"))
    seq = send(play, "East", "roll d6 for luck").entries[0].seq
    on_day(play, 1.5).umpire.call_time()
    assert (play.game.waiting_for, play.game.table.result) == (["East"], None)
    with pytest.raises(Refusal, match="none yet"):
        send(play, "East", f"offer-take-back {seq}")
    on_day(play, 3).umpire.call_time()
    assert play.game.table.result.winner == "Soviet Union"
    assert verify(play.record(), TITLES).verdict == "sound"


def test_a_chain_that_is_nearly_spent_is_renewed(monkeypatch):
    monkeypatch.setattr("engine.table.live.umpire._SPARE_LINKS", 65_536 - 150)
    play = Selfplay(TITLES["freeform"], 1)
    outcome = play.send("first", [Roll("100d6", "a volley")] * 3)
    assert (outcome.accepted, outcome.refused.code) == (2, "not-started")
    for side in play.game.table.unseeded:
        play.umpire.join(side, side, "anew")
    assert play.send("first", [Roll("100d6", "a volley")]).accepted == 1
    verdict = verify(play.record(), TITLES)
    assert (verdict.verdict, [each.code for each in verdict.remarks]) == ("sound", ["new-dice"])
