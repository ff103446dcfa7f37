from random import Random

from engine.table import game as games
from engine.table.core.commands import Rewind
from engine.table.game import Game, cancelled
from engine.table.live.selfplay import Selfplay
from engine.table.rules.take_backs import is_move
from engine.titles import TITLES
from tests.engine.playing import rebuilt


def test_a_rewind_from_a_mark_gives_what_a_whole_replay_gives(monkeypatch):
    monkeypatch.setattr(games, "_MARK_EVERY", 15)
    play, rng, from_marks = Selfplay(TITLES["visegrad"], 3), Random(1), 0
    for round in range(30):
        for _ in range(rng.randint(3, 14)):
            play.step()
        game = play.game
        void = cancelled(game.entries())
        moves = [each.seq for each in game.entries() if is_move(each) and each.seq not in void]
        seq = rng.choice([m for m in moves if not game.entries()[m - 1].audience][-9:] or [None])
        if round % 5 == 0:
            game._marks.clear()
        from_marks += min(game._marks, default=game.table.seq) < (seq or 0)
        for side in game.table.sides if seq else ():
            play.send(side, [Rewind("Agreed.", seq)])
        replayed = Game.replay(game.title, game.board, game.entries())
        assert game.snapshot() == replayed.snapshot() == rebuilt(game).snapshot()
        assert game.table.waiting == {each.side: each.kind for each in game.decisions}
    assert 5 < from_marks < 30
