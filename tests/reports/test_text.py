from collections import defaultdict

import pytest

from engine.record.file import Unreadable
from engine.table.core.commands import Note, Resign, TakeBack
from engine.table.live.actions import random_player
from engine.table.live.selfplay import Selfplay
from engine.table.narration.numbering import move_numbers
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.titles.visegrad.commands import Cyber, Move
from reports.text import replay_text, verdict_text
from tests.reports.games import VISEGRAD, edited, facts, played_to


def numbered(lines):
    told = defaultdict(str)
    for line in (each for each in lines if each[:5].strip().isdigit()):
        told[int(line[:5])] += line[7:]
    return told


def where(lines, unit):
    return next(line.split()[1:] for line in lines if line.startswith(f"  {unit} "))


def test_a_replay_has_every_turn_and_every_combat_with_its_die(finished):
    record = finished.record()
    lines = list(replay_text(record))
    turns = [line for line in lines if line.startswith("== Turn")]
    assert turns == [f"== Turn {n + 1} ==" for n in range(finished.game.state.turn)]
    assert "-- Russian combat --" in lines
    told, combats = numbered(lines), facts(record, "combat-rolled")
    assert combats
    numbers = [0, *move_numbers(TITLES[record.created.title], record.entries)]
    for seq, combat in combats:
        assert f"A {combat['die']} on the {combat['table']} table" in told[numbers[seq]]
        assert f"({combat['result']})" in told[numbers[seq]]


@pytest.mark.parametrize(
    "title",
    [
        pytest.param(t, id=id, marks=[pytest.mark.long] * (id == "beartrap"))
        for id, t in TITLES.items()
    ],
)
def test_random_play_can_be_told_to_its_end(title):
    play = Selfplay(title, 2).finish(random_player)
    lines = list(replay_text(play.record()))
    assert f"== The position after entry {play.game.table.seq} ==" in lines
    assert any(" won" in line or "draw" in line for line in lines)


def test_a_take_back_is_marked_and_each_position_is_the_one_of_its_time():
    play = played_to("movement")
    play.send("russia", [Move("RU-AB", "1719")])
    moved = play.game.table.seq
    play.send("russia", [Note("Oops"), TakeBack()])
    before, after = list(replay_text(play.record(), moved)), list(replay_text(play.record()))
    assert where(before, "RU-AB")[0] == "1719"
    assert max(numbered(before)) <= moved
    assert not any("[taken back]" in line for line in before)
    assert where(after, "RU-AB")[:2] == ["Kondratki", "(1718)"]
    (marked,) = [line for line in after if "[taken back]" in line]
    assert "RU-AB moved from Kondratki (1718) to 1719" in marked


def test_a_sealed_level_is_told_only_to_its_side():
    play = played_to("cyber")
    play.send("russia", [Cyber(5)])
    own, other = ("\n".join(replay_text(play.record(side))) for side in ("russia", "allies"))
    assert "sealed a Cyberwar Level of 5" in own
    assert "Level of 5" not in other
    assert "A sealed entry, for Russia alone." in other


def test_a_note_can_neither_steer_a_terminal_nor_pass_for_an_entry():
    play = Selfplay(VISEGRAD, 1)
    play.send("allies", [Note("Cześć\x1b[2J\x9b\u202e\r\n 9999  Russia resigned."), Resign()])
    lines = list(replay_text(edited(play.record(), 2, player="a\x07\nb")))
    assert all(line.isprintable() for line in lines)
    assert "       | Cześć\ufffd[2J\ufffd\ufffd" in lines
    assert 9999 not in numbered(lines)
    assert any(each.endswith("Russia won by resignation.") for each in numbered(lines).values())


def test_a_record_that_cannot_be_replayed_names_the_entry():
    record = Selfplay(VISEGRAD, 1).record()
    seq, fact = facts(record, "deployed")[0]
    with pytest.raises(Unreadable, match=f"from entry {seq} "):
        list(replay_text(edited(record, seq, fact=fact | {"unit": "nobody"})))
    with pytest.raises(Unreadable, match="does not have the title 'chess'"):
        list(replay_text(edited(record, 1, title="chess")))


def test_a_sound_verdict_says_who_vouched_for_the_key():
    record = played_to("cyber").record()
    alone, vouched = verify(record, TITLES), verify(record, TITLES, record.created.key)
    assert verdict_text(alone).startswith("The record is sound")
    assert alone.fingerprint in verdict_text(alone)
    assert "Nobody has vouched" in verdict_text(alone)
    assert "Nobody has vouched" not in verdict_text(vouched)


def test_an_unsound_verdict_leads_with_the_first_fault():
    text = verdict_text(verify(edited(played_to("cyber").record(), 3, seed="other"), TITLES))
    assert text.startswith("The record is unsound")
    assert "The first fault:\n  Entry 3: The entry was changed" in text
    assert "not checked, after the fault" in text


def test_an_unconfirmed_verdict_says_what_is_sealed():
    text = verdict_text(verify(played_to("movement").record("allies"), TITLES))
    assert text.startswith("The record is unconfirmed")
    assert "sealed" in text.split("What could not be confirmed:")[1]
