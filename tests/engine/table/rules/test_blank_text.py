import pytest

from engine.table.core import commands as c
from engine.table.core.types import Refusal
from engine.table.live.selfplay import Selfplay
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.titles.freeform import commands as freeform
from reports.text import replay_text

WRITTEN = [
    lambda text: c.Dispute(2, text),
    c.AnswerDispute,
    c.Note,
    c.Award,
    freeform.Move,
    lambda text: freeform.Seal("plan", text),
    lambda text: freeform.Choose("weather", text),
    lambda text: freeform.Roll("d6", text),
    lambda text: freeform.SetCounter(text, 1),
]


def ready(write):
    play = Selfplay(TITLES["freeform"], 1)
    if write is c.AnswerDispute:
        play.send(play.game.table.sides[1], [c.Dispute(2, "No.")])
    return play, play.game.table.sides[0]


@pytest.mark.parametrize("write", WRITTEN)
def test_text_that_shows_nothing_is_refused_and_any_other_is_taken(write):
    play, side = ready(write)
    seq = play.game.table.seq
    for blank in "   ", "\t\n", "\u00a0\u3000", "\u200b\ufeff", "\u2800\u3164":
        with pytest.raises(Refusal):
            play.send(side, [write(blank)])
    assert play.game.table.seq == seq
    assert play.send(side, [write(" ? ")]).accepted == 1


def test_a_log_that_holds_blank_text_replays_and_is_sound():
    play, side = ready(None)
    for command in c.Dispute(2, "  "), c.Note(" "), freeform.Move(" "), c.Resign():
        play.umpire.execute(side, command)
    assert verify(play.record(), TITLES).verdict == "sound"
    assert any("disputed entry 2" in line for line in replay_text(play.record()))
