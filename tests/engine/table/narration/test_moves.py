"""The moves that a take-back can name, and the one that it suggests."""

import pytest

from engine.record.canon import plain
from engine.table.core import commands as c
from engine.table.game import EVERYTHING, PUBLIC
from engine.table.live.selfplay import Selfplay
from engine.table.narration.moves import standing_moves
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.engine.playing import VISEGRAD, logged, send, until
from tests.engine.table.narration.test_undone import GAMES, meddled


def test_in_and_after_a_combat_both_sides_are_offered_the_whole_of_it():
    play, attack, movers, answers = until("combat"), None, set(), set()
    while len(answers) < 4:
        side, kind = play.game.decisions[0].side, play.game.decisions[0].kind
        entries = play.step().entries
        if logged(entries)[0] == "attack":
            attack, movers = entries[0].seq, {side}
        elif kind not in VISEGRAD.presentation.combat_decisions:
            attack, movers = None, set()
            assert standing_moves(play.game, side).suggested == entries[0].seq
        elif attack:
            movers.add(side)
            answers.add(kind)
        for each in movers:
            assert standing_moves(play.game, each).suggested == attack, kind
    assert "retreat" in answers


def test_it_lists_no_move_that_is_undone_and_no_words_of_one_that_is_sealed():
    play = Selfplay(TITLES["freeform"], 1, seats=["Red", "Blue"])
    orders = ("Red", 'move "On."'), ("Red", 'move "Back."'), ("Blue", 'seal plan "Ambush."')
    seqs = []
    for side, text in orders:
        seqs.append(send(play, side, text).entries[0].seq)
        if text == 'move "Back."':
            play.send(side, [c.TakeBack()])
    stands, _, sealed = seqs
    for reader in "Red", PUBLIC:
        moves = standing_moves(play.game, reader).moves
        assert [(move.seq, move.order) for move in moves] == [
            (stands, 'move "On."'),
            (sealed, None),
        ]
    for reader in "Blue", EVERYTHING:
        assert "Ambush." in standing_moves(play.game, reader).moves[-1].order


@pytest.mark.parametrize(("title", "seed"), GAMES)
def test_whatever_a_reader_can_name_is_a_move_that_stands(title, seed):
    meddling = meddled(title, seed)
    game = meddling.game
    for reader in PUBLIC, *game.table.sides:
        moves = standing_moves(game, reader).moves
        assert moves
        assert {move.seq for move in moves} <= set(meddling.standing)


@pytest.mark.parametrize("orders", ["offer-take-back {0}|accept-take-back {0}", "{1}|{1}"])
def test_the_defender_can_have_a_sealed_attack_undone_with_consent(orders):
    play = until("combat")
    while True:
        before, side = plain(VISEGRAD.summary(play.game.state)), play.game.waiting_for[0]
        if (entries := play.step().entries)[0].audience and logged(entries)[0] == "attack":
            break
    seq, (defender,) = entries[0].seq, play.game.table.others(side)
    asks, agrees = orders.format(seq, f'rewind {seq} because "So."').split("|")
    send(play, defender, asks)
    send(play, side, agrees)
    assert plain(VISEGRAD.summary(play.game.state)) == before
    for reader in PUBLIC, side, defender:
        assert verify(play.record(reader), TITLES).verdict != "unsound"
    send(play, side, "resign")
    assert verify(play.record(), TITLES).verdict == "sound"
