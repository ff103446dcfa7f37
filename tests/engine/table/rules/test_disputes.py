from copy import copy
from dataclasses import replace

import pytest

from engine.record.entries import Clock
from engine.table.core.types import Refusal
from engine.table.game import Game
from engine.table.live.selfplay import Selfplay
from engine.table.live.umpire import Umpire
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from reports.text import replay_text, verdict_text
from tests.engine.forging import first, forged
from tests.engine.playing import VISEGRAD, send, until

DAY = 86_400
WHY = ' because "So it was."'


def judged(play):
    for side in play.game.table.sides:
        send(play, side, "appoint-judge judit" + WHY)
    assert play.game.table.judge == "judit"
    return play


def sound(play):
    if not play.game.table.result:
        send(play, "judit", "award draw" + WHY)
    verdict = verify(play.record(), TITLES)
    assert verdict.verdict == "sound", verdict.findings
    assert any("So it was." in line for line in replay_text(play.record()))
    return verdict


def test_a_dispute_stops_the_clock_three_times_and_no_more():
    play = judged(Selfplay(VISEGRAD, 1, clock=Clock(answer=3 * DAY)))
    (side,) = play.game.waiting_for[:1]
    pauses = []
    for _ in range(4):
        before = play.game.table.deadlines()[side]
        send(play, side, 'dispute 2 "No."')
        pauses.append((play.game.table.deadlines()[side] - before) / DAY)
        send(play, "judit", "dismiss" + WHY)
        assert play.game.table.deadlines()[side] == before
    assert pauses == [7, 7, 7, 0]


@pytest.mark.parametrize(
    ("player", "text", "message"),
    [
        ("russia", "award to russia" + WHY, "Only the judge"),
        ("judit", "dismiss" + WHY, "No dispute"),
        ("judit", "resume" + WHY, "has not ended"),
        ("judit", "replace-player russia with judit" + WHY, "another part"),
        ("judit", "appoint-judge allies" + WHY, "another part"),
        ("judit", "correct RU-99 hex 1318" + WHY, "a unit, side or hex"),
        ("russia", 'dispute 99999 "No."', "The log ends"),
    ],
)
def test_what_is_refused(player, text, message):
    with pytest.raises(Refusal, match=message):
        send(judged(until("movement")), player, text)


@pytest.mark.parametrize("id", TITLES)
def test_a_rewind_erases_nothing_and_the_game_goes_on(id):
    play = judged(Selfplay(TITLES[id], 1))
    for _ in range(3):
        play.step()
    seq, waiting = play.game.table.seq + 1, play.game.waiting_for
    play.step()
    before = play.record().entries
    send(play, waiting[0], f'dispute {seq} "A slip."')
    send(play, "judit", f"rewind {seq}" + WHY)
    assert play.game.waiting_for == waiting and play.game.table.dispute is None
    assert play.record().entries[: len(before)] == before
    play.step()
    sound(play)


@pytest.mark.parametrize(
    ("text", "read", "value"),
    [
        ("ru-25 hex none", lambda s: s.units["RU-25"].hex, None),
        ("RU-25 strength reduced", lambda s: s.units["RU-25"].reduced, True),
    ],
)
def test_a_correction_changes_the_position_and_stands_out(text, read, value):
    play = judged(until("movement"))
    assert read(play.game.state) != value
    send(play, "judit", f"correct {text}" + WHY)
    assert read(play.game.state) == value
    _, setting, to = text.split()
    said = f"The judge, judit, ruled: correct the {setting} of RU-25 to {to}."
    assert said in verdict_text(sound(play.finish()))


def test_a_correction_in_a_game_with_hidden_units():
    play = judged(Selfplay(TITLES["beartrap"], 1))
    while not (
        seen := [
            id for id, p in play.game.state.pieces.items() if p.hex and p.shown and not p.passengers
        ]
    ):
        play.step()
    for _ in range(200):
        try:
            send(play, "judit", f"correct {seen[0]} hex none" + WHY)
            break
        except Refusal:
            play.step()
    assert play.game.state.pieces[seen[0]].place == "eliminated"
    for _ in range(30):
        play.step()
    sound(play)


def test_a_ruling_by_a_player_is_a_forgery():
    play = judged(until("movement"))
    send(play, "judit", "award to russia" + WHY)

    def change(entries):
        first(entries, "command", "award").body.update(by="russia", side="russia")

    assert verify(forged(play.record(), change), TITLES).verdict == "unsound"


def test_players_without_a_judge_must_all_agree():
    play = until("movement")
    send(play, "russia", "award to russia" + WHY)
    send(play, "allies", "award draw" + WHY)
    assert play.game.table.result is None
    send(play, "russia", "award draw" + WHY)
    assert play.game.table.result.winner is None
    assert "The players agreed" in verdict_text(sound(play))


def test_a_replaced_player_has_no_more_say():
    play = judged(until("movement"))
    send(play, "judit", "replace-player russia with dora" + WHY)
    with pytest.raises(Refusal):
        send(play, "russia", "resign")
    send(play, "dora", "resign")
    assert sound(play).remarks[-1].code == "ruling"


def forbid(view, decision, command):
    raise Refusal("1", "Not under the new rules.")


def test_after_a_rules_fix_old_commands_are_not_confirmed():
    play = until("movement")
    send(play, "russia", "resign")
    record = play.record()
    questions = [copy(question) for question in VISEGRAD.questions]
    next(each for each in questions if each.kind == "deployment").check = forbid
    fixed = replace(VISEGRAD, rules=VISEGRAD.rules + 1, questions=questions)
    assert Game.replay(fixed, play.game.board, record.entries).state == play.game.state
    verdict = verify(record, {"visegrad": fixed})
    deployments = [
        e.seq
        for e in record.entries
        if e.kind == "command" and e.body["command"]["type"] in ("start", "deploy")
    ]
    assert verdict.verdict == "unconfirmed" and [f.seq for f in verdict.findings] == deployments
    assert verify(record, {"visegrad": replace(fixed, rules=VISEGRAD.rules)}).verdict == "unsound"


def test_a_game_goes_on_under_the_fixed_rules():
    play = until("movement")
    fixed = replace(VISEGRAD, rules=VISEGRAD.rules + 1)
    play.game = Game.replay(fixed, play.game.board, play.record().entries)
    play.umpire = Umpire(play.game, play.umpire._secrets, bytes, play.game.table.at)
    assert play.step().entries[0].body["rules"] == fixed.rules
    assert play.finish().game.table.result
    assert verify(play.record(), {"visegrad": fixed}).verdict != "unsound"
