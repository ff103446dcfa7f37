"""The stand-ins make Visegrad a race on the ground, between armies of like brigades."""

from statistics import fmean

import pytest

from engine.table.live.selfplay import Selfplay
from engine.titles.visegrad.changes import put
from engine.titles.visegrad.deployment import home_countries
from engine.titles.visegrad.reinforcements import landing_hexes
from engine.titles.visegrad.routes import Mover
from tests.engine.playing import VISEGRAD

BOARD = VISEGRAD.board(VISEGRAD.stand_ins())


def reach_on_turn_one(state, unit):
    """From every hex where it may start, and by any path."""
    if BOARD.counters[unit].entry != "home":
        return {*Mover(state, unit).routes(safe=False), *landing_hexes(state, unit)}
    reached = set()
    for hex, row in BOARD.land.items():
        if row.country in home_countries(state, unit):
            put(state, unit, hex)
            reached.update(Mover(state, unit).routes(safe=False))
    put(state, unit, None)
    return reached


def test_only_two_centres_can_fall_on_turn_one_without_combat():
    state = Selfplay(VISEGRAD, 0).game.state
    one_of_each_kind = {
        (each.nation, each.entry, each.flying, each.type == "marine", each.movement): each.unit
        for each in BOARD.counters.values()
        if each.side == "russia" and each.turn <= 1
    }
    reached = {hex for unit in one_of_each_kind.values() for hex in reach_on_turn_one(state, unit)}
    assert len(reached.intersection(BOARD.centres)) == 2


def test_the_centres_lie_two_near_warsaw_three_north_west_and_five_south_west():
    def region(hex):
        (x, y), (warsaw_x, warsaw_y) = BOARD.grid.centre(hex), BOARD.grid.centre("2017")
        if BOARD.grid.distance(hex, "2017") <= 2:
            return "Warsaw"
        return "east" if x > warsaw_x else "south-west" if y > warsaw_y else "north-west"

    regions = sorted(map(region, BOARD.polish_centres))
    assert regions == ["Warsaw"] * 2 + ["north-west"] * 3 + ["south-west"] * 5


@pytest.mark.parametrize("types", [(), ("armor",), ("mech", "motorized")], ids=str)
def test_russian_brigades_are_a_match_for_polish_ones(types):
    brigades = [each for each in BOARD.counters.values() if not types or each.type in types]
    russian, polish = ([b.full for b in brigades if b.nation == n] for n in ("Russia", "Poland"))
    assert fmean(russian) >= fmean(polish) and max(russian) >= max(polish)


def test_no_belarusian_flies():
    assert not any(each.flying for each in BOARD.counters.values() if each.nation == "Belarus")


@pytest.mark.parametrize("table", ["assault", "cyber"])
def test_the_worst_odds_never_harm_the_defender(table):
    assert set(BOARD.results(table, 0)) <= {"AE", "AT", "AD", "AP", "AW"}


@pytest.mark.long
def test_romania_comes_in_some_games():
    def comes(seed):
        play = Selfplay(VISEGRAD, seed)
        while play.game.waiting_for and not play.game.state.intervened:
            play.step()
        return "Romania" in play.game.state.intervened

    assert any(map(comes, range(30)))
