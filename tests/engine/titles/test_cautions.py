"""What a preview tells of an order beside its chances."""

import pytest

from engine.table.cases.format import read_cases
from engine.table.cases.run import adjudicate
from engine.table.live.submission import preview
from engine.table.order_text import read_orders
from engine.titles import TITLES

MOVING = """
title = "visegrad"
ask = "russia movement"
position.turn = 4
position.phase = "movement"
position.side = "russia"
position.units."*" = { due = 99, reduced = false }
"""
IN_MINSK = 'position.units.BY-38.hex = "1513"\n'
POLE_NEAR = 'position.units.PL-9.hex = "1516"\n'
A_CHIT = """
title = "beartrap"
ask = "russia activation"
position.turn = 2
position.stage = "activations"
position.convoy = false
position.pieces.C-1 = { counter = "CH-INF-1", hex = "1612", facing = "w" }
"""
GUNS = """
position.chit = { name = "artillery", side = "russia" }
position.pieces.ART-1 = { place = "battery" }
position.pieces.LDR-1 = { hex = "1616" }
"""


def advice(position, order):
    [case] = read_cases(position)
    game = adjudicate(TITLES[case.title], case).game
    commands = [each.command for each in read_orders(game.title, game.board, order)]
    return preview(game, "russia", game.table.seq, commands).advice


@pytest.mark.parametrize(
    ("position", "order"), [(IN_MINSK, "move BY-38 to 1512"), ("", "end movement")]
)
def test_an_empty_capital_in_allied_range_is_a_warning(position, order):
    [warning] = advice(MOVING + POLE_NEAR + position, order).warnings
    assert warning.startswith("Minsk (1513) is left empty: you lose the game at once")
    assert "PL-9 could reach it" in warning


def test_an_empty_capital_out_of_range_is_only_noted():
    told = advice(MOVING + IN_MINSK, "move BY-38 to 1512")
    assert told.warnings == []
    assert "Minsk (1513) is left empty" in told.notes[0]


def test_a_capital_that_keeps_a_guard_is_not_spoken_of():
    guard = 'position.units.BY-103.hex = "1513"'
    told = advice(MOVING + POLE_NEAR + IN_MINSK + guard, "move BY-38 to 1512")
    assert (told.warnings, told.notes) == ([], [])


def test_a_move_through_neutral_countries_names_each_and_what_follows():
    position = MOVING + 'position.units.RU-4.hex = "2818"\n'
    said = " ".join(advice(position, "move RU-4 path 2918 2919 2920 2921").warnings)
    assert "This enters Slovakia and Austria" in said
    assert "-2 on each roll" in said
    assert "(2920) brings Italy in" in said


def test_a_country_that_has_been_entered_is_no_warning():
    position = 'position.units.RU-4.hex = "2817"\nposition.violated = ["Slovakia"]\n'
    assert (
        advice(MOVING + position + "position.wider_supply = true", "move RU-4 path 2918").warnings
        == []
    )


def test_a_bombardment_names_the_spotter_whose_action_it_takes():
    told = advice(A_CHIT + GUNS, "bombard 1612 with ART-1")
    assert told.notes == ["LDR-1 spots. That takes his action for the turn (rule 6.5)."]
    spotters = next(field for field in told.fields if field.name == "spotter")
    assert [each.value for each in spotters.options] == ["LDR-1"]


def test_the_chance_to_kill_is_given_with_the_scatter_roll():
    shaken = GUNS.replace('"1616"', '"1614", status = "suppressed"')
    told = advice(A_CHIT + shaken, "bombard 1612 with ART-1")
    on_target = told.forecast["targets"][0]["chances"]["eliminated"]
    assert "wastes the fire 70% of the time" in told.notes[1]
    assert on_target and f"{0.3 * on_target:.0%} for C-1" in told.notes[1]


def test_an_assault_names_all_who_die_if_it_is_lost():
    attackers = """
position.chit = { name = "1/81", side = "russia" }
position.pieces.INF-1 = { hex = "1613", facing = "e" }
position.pieces.LDR-1 = { hex = "1613" }
"""
    [warning] = advice(A_CHIT + attackers, "assault 1612 with INF-1 LDR-1").warnings
    assert "every attacker is eliminated: INF-1 and LDR-1" in warning


@pytest.mark.parametrize("moved", [False, True])
def test_only_a_unit_that_has_not_moved_is_asked_whether_it_will(moved):
    position = """
position.chit = { name = "1/81", side = "russia" }
position.pieces.INF-1 = { hex = "1614", facing = "e" }
"""
    first = 'orders = "move INF-1 to 1613"' * moved
    told = advice(A_CHIT + position + first, "fire INF-1 at C-1")
    reasons = [each["reason"] for each in told.forecast["modifiers"]]
    assert ("moving and firing" in reasons) == moved
    assert ("moving" in [field.name for field in told.fields]) != moved


@pytest.mark.parametrize(("interdicted", "told"), [('["BY-38"]', True), ("[]", False)])
def test_the_movement_left_says_that_a_unit_is_interdicted(interdicted, told):
    [case] = read_cases(f"{MOVING}{IN_MINSK}position.interdicted = {interdicted}")
    game = adjudicate(TITLES[case.title], case).game
    assert ("one hex at most" in game.title.presentation.factors(game.state, "BY-38")) is told
