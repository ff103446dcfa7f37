"""The games that are measured."""

from functools import cache

from engine.table.core.commands import Rewind
from engine.table.live.selfplay import Selfplay
from engine.table.rules.take_backs import is_move
from engine.titles import TITLES


@cache
def usual(title):
    return Selfplay(TITLES[title], 1).finish().record()


@cache
def tenfold(title):
    """Its rules bound a game's length, so the players agree to start again until it is long."""
    play, length = Selfplay(TITLES[title], 1), len(usual(title).entries)
    while play.game.table.seq < 9 * length:
        start = play.game.table.seq
        while play.game.table.seq < min(start + length * 0.6, 9 * length):
            play.step()
        first = next(e.seq for e in play.game.entries(start) if is_move(e) and not e.audience)
        for side in play.game.table.sides:
            play.send(side, [Rewind("Once more.", first)])
    return play.finish().record()
