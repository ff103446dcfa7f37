"""The deal of the loads, and the first turn's convoy as a whole."""

import pytest

from engine.table.live.actions import bot_player
from engine.table.live.selfplay import Selfplay
from engine.titles import TITLES
from engine.titles.beartrap.commands import End
from tests.engine.playing import send

TITLE = TITLES["beartrap"]


def loads(view):
    return {
        unit: tuple(piece.passengers) for unit, piece in view.pieces.items() if piece.passengers
    }


def planned(seed, plan="plan"):
    play = Selfplay(TITLE, seed)
    send(play, "russia", plan)
    return play


def test_each_game_has_its_own_loads_and_only_russia_reads_them():
    games = [planned(seed).game for seed in range(4)]
    assert len({str(loads(game.positions["russia"])) for game in games}) == 4
    for game in games:
        assert loads(game.positions["chechens"]) == {}
        assert [e.audience for e in game.entries() if e.kind == "roll"] == [["russia"]]


def test_the_deal_fills_every_seat_around_what_the_player_has_stowed():
    state = planned(1, "stow INF-13 in BTR-5").game.state
    dealt = loads(state)
    assert dealt["BTR-5"] == ("INF-13",)
    assert [sum(state.counter(unit).troops for unit in each) for each in dealt.values()] == [1] * 21


@pytest.mark.parametrize("plan", ["plan", "plan 3/81 1/81", "plan 1/131 2/81"])
def test_with_no_ambush_all_five_battalions_have_their_chit_on_turn_1(plan):
    def peaceful(game, side, rng):
        acting = side == "chechens" and game.decisions[0].kind == "activation"
        return End("activation") if acting else bot_player(game, side, rng)

    play, drawn = planned(2, plan), set()
    while (state := play.game.state).turn == 1:
        drawn |= set(state.drawn)
        play.step(peaceful)
    assert drawn >= {"1/81", "2/81", "3/81", "1/131", "3/131"}
