"""Two games of Visegrad that differ only in what an attack says of later decisions look alike to
the defender and to spectators, until one of those decisions differs."""

from copy import copy
from random import Random

import pytest
from msgspec.structs import replace

from engine.record.canon import plain
from engine.table.cases.format import read_cases
from engine.table.cases.from_record import case_of
from engine.table.cases.run import adjudicate
from engine.table.core.commands import Resign
from engine.table.game import PUBLIC, Game
from engine.table.live.actions import bot_player
from engine.table.narration.explanation import explain
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from engine.titles.visegrad.commands import Attack, Bidding, Pass, Support
from tests.engine.forging import first, forged
from tests.engine.playing import VISEGRAD, logged
from tests.engine.titles.test_fog import RiggedUmpire, SignedPlay, answers, facts, outputs


def branch(play):
    twin, game = copy(play), play.game
    twin.game = Game.replay(VISEGRAD, game.board, game.entries())
    twin.umpire = RiggedUmpire(twin.game, play.umpire._secrets, Random(1).randbytes, game.table.at)
    twin.umpire.counters = None
    return twin


@pytest.fixture(scope="module")
def start():
    """A signed and witnessed game, in which the bot is about to attack and both sides can bid."""
    play = SignedPlay(1, "standard", True, Random(0).randbytes, title=VISEGRAD)
    while True:
        side = play.game.waiting_for[0]
        order, forces = bot_player(play.game, side, play.rng), play.game.state.forces
        if isinstance(order, Attack) and order.air and side == "russia":
            if forces["allies"].ready and forces["allies"].track and forces[side].track > 1:
                return play, Attack(order.hex, order.units, order.air)
        play.send(side, [order])


@pytest.fixture
def twins(start):
    play, order = start
    one, two = branch(play), branch(play)
    one.send("russia", [replace(order, bid=Bidding(1), table="assault", advance=order.units[:1])])
    two.send("russia", [replace(order, bid=Bidding(5, lead=2, keep=1))])
    return one, two


def everything(play, reader, since):
    record = play.record(reader)
    readable = (entry.seq for entry in record.entries[since:] if entry.kind == "fact")
    return outputs(play, reader, ()) | {"explained": plain(explain(TITLES, record, next(readable)))}


@pytest.mark.parametrize("reader", ["allies", PUBLIC])
def test_nothing_shows_a_choice_before_it_is_used(start, twins, reader):
    one, two = twins
    for answer in Support("cas"), Pass():
        ours, theirs = (everything(each, reader, start[0].game.table.seq) for each in twins)
        assert [name for name in ours if ours[name] != theirs[name]] == []
        assert answers(one, "allies", answer) == answers(two, "allies", answer)
        for each in twins:
            each.send("allies", [answer])
    assert len(facts(two.game, "marker-bid")) > len(facts(one.game, "marker-bid"))


def test_who_attacks_what_is_public_and_the_choices_are_played_one_by_one(start, twins):
    (play, order), one = start, twins[0]
    battle = VISEGRAD.summary(one.game.positions[PUBLIC])["battle"]
    assert (battle["hex"], set(battle["attackers"])) == (order.hex, set(order.units))
    assert battle["air"] == {"russia": order.air}
    one.send("allies", [Support("cas")])
    one.send("allies", [Pass()])
    seen = logged(one.record("allies").entries[play.game.table.seq :])
    assert seen[:4] == ["support", "bid/standing-order", "pass", "pass/standing-order"]


def test_every_view_audits_without_a_fault_and_the_end_opens_the_order(start, twins):
    one, seq = twins[0], start[0].game.table.seq + 1
    one.send("allies", [Support("cas")])
    one.send("allies", [Pass()])
    for reader in "russia", "allies", PUBLIC:
        verdict = verify(one.record(reader), TITLES)
        # The rigged dice leave the shares out, and so fail their own check.
        assert "failed" not in (verdict.checks["rules"], verdict.checks["orders"])
    one.send("allies", [Resign()])
    record = one.record(PUBLIC)
    assert record.entries[seq - 1].body["command"]["bid"] == {"max": 1}
    checks = verify(record, TITLES).checks
    assert (checks["rules"], checks["orders"]) == ("passed", "passed")


def test_the_defender_can_audit_a_combat_whose_order_is_sealed(start):
    def change(entries):
        first(entries, "fact", "combat-rolled").body["fact"]["attack"] += 1

    record = start[0].record("allies")
    assert record.entries[first(record.entries, "fact", "attacked").seq - 2].body is None
    assert verify(record, TITLES).checks["rules"] != "failed"
    assert verify(forged(record, change), TITLES).checks["rules"] == "failed"


def test_the_defender_is_not_told_that_the_attack_came_of_an_earlier_order(start):
    record = start[0].record("allies")
    attacked = first(record.entries, "fact", "attacked").seq
    found = explain(TITLES, record, attacked)
    assert (found.seq, found.order) == (attacked - 1, None)
    assert explain(TITLES, record, attacked - 2).through == attacked - 2


def test_a_case_made_from_such_a_battle_has_the_dice_that_the_choices_lead_to(twins):
    one = twins[0]
    one.send("allies", [Support("cas")])
    seq = one.game.table.seq + 1
    one.send("allies", [Pass()])
    (case,) = read_cases(case_of(TITLES, one.record(), seq))
    assert len(case.dice) == 3 and adjudicate(VISEGRAD, case).surprises == []
