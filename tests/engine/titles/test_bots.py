"""The bots play to win: each side's beats a player who picks at random."""

import pytest

from engine.table.live.actions import bot_player, random_player
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES

SEATS = [
    (title.id, side) for title in TITLES.values() if title.component_format for side in title.sides
]


@pytest.mark.long
@pytest.mark.parametrize(("title", "side"), SEATS)
def test_the_bot_beats_the_random_player(title, side):
    def player(game, mover, rng):
        return (bot_player if mover == side else random_player)(game, mover, rng)

    play = Selfplay(TITLES[title], seed=1).finish(player)

    assert play.game.table.result.winner == side
