"""What each player is told of take-backs, disputes and proposed rulings."""

import pytest

from engine.table.core.types import Refusal
from engine.table.game import EVERYTHING, PUBLIC
from engine.table.live.actions import prompt
from engine.table.live.selfplay import Selfplay
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.text import replay_text
from tests.engine.playing import send

WHY = ' because "So."'


@pytest.fixture
def play():
    play = Selfplay(TITLES["freeform"], 1, seats=["Red", "Blue"])
    play.roll = send(play, "Red", 'roll d6 for "Luck"').entries[0].seq
    return play


def told(play):
    return "\n".join(replay_text(play.record()))


@pytest.mark.parametrize(
    ("sender", "text", "answer", "logged"),
    [
        ("Blue", "decline-take-back", "was declined by Blue", "(Blue) declined the take-back."),
        ("Blue", "accept-take-back {}", "was accepted by Blue", "agreed to take back"),
        ("Blue", 'roll d6 for "On"', "has lapsed", "asked to take back"),
        ("Red", "decline-take-back", None, "(Red) withdrew the request to take back."),
    ],
)
def test_the_asker_is_told_the_answer_until_they_send_something(play, sender, text, answer, logged):
    send(play, "Red", "offer-take-back")
    assert "A take-back waits for your answer." in prompt(play.game, "Blue")
    send(play, sender, text.format(play.roll))
    assert logged in told(play)
    said = prompt(play.game, "Red")
    assert f"that you asked for {answer}." in said if answer else "take-back" not in said
    assert "take-back" not in prompt(play.game, "Blue")
    send(play, "Red", 'note "Well."')
    assert "take-back" not in prompt(play.game, "Red")


def test_an_open_dispute_is_in_every_prompt(play):
    send(play, "Blue", f'dispute {play.roll} "Too soon."')
    expected = {"Red": "waits for your answer", EVERYTHING: "waits for your ruling"}
    for reader in "Red", "Blue", EVERYTHING, PUBLIC:
        words = f"A dispute of entry {play.roll} {expected.get(reader, 'is open')}."
        assert prompt(play.game, reader).startswith(words)
    send(play, "Blue", "withdraw-dispute")
    assert "dispute" not in prompt(play.game, "Red")


def test_a_declined_ruling_is_gone_and_the_record_is_sound(play):
    send(play, "Red", "award to Red" + WHY)
    assert "A proposed ruling waits for your answer." in prompt(play.game, "Blue")
    send(play, "Blue", "decline-ruling")
    assert "Your proposed ruling was declined by Blue." in prompt(play.game, "Red")
    with pytest.raises(Refusal, match="No ruling is proposed"):
        send(play, "Blue", "decline-ruling")
    send(play, "Blue", "award to Red" + WHY)
    assert play.game.table.result is None
    send(play, "Blue", "decline-ruling")
    assert "declined the proposed ruling" in told(play)
    assert "withdrew from the proposed ruling" in told(play)
    send(play, "Blue", "resign")
    assert verify(play.record(), TITLES).verdict == "sound"
