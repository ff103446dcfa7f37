from collections import Counter
from itertools import combinations
from math import ceil, log2
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.table.core.types import Refusal
from engine.tournament import events as e
from engine.tournament.commands import Prefer
from engine.tournament.pairing import contenders, status
from engine.tournament.results import meetings
from engine.tournament.sides import balances
from engine.tournament.standings import standings
from tests.engine.tournament.events import AT, Event

FIELDS = given(
    players=st.integers(2, 64), seed=st.integers(0, 10**6), churn=st.sampled_from([0, 0.3, 0.8])
)


def played(format, players, seed, churn, mirror=False):
    """With random results; with `churn`, withdrawals and pairs made by hand too."""
    event, rng = Event(format, players, mirror), Random(seed)
    while status(event) != "ended":
        due, pairs = contenders(event), []
        if rng.random() < churn and frozenset(pair := rng.sample(due, 2)) not in meetings(event):
            pairs = [tuple(pair)]
        matches = event.start(pairs=pairs)
        assert sorted(name for match in matches for name in match.players) == sorted(due)
        assert all({*pair} in [{*match.players} for match in matches] for pair in pairs)
        assert all(len(m.games) == (len(m.players) == 2) * (1 + mirror) for m in matches)
        if rng.random() < churn:
            event.withdraw(rng.choice(event.active))
        event.finish_round(lambda players: rng.choice([*players, *players, None]))
    assert [row.place for row in standings(event)] == list(range(1, players + 1))
    pairs = [frozenset(match.players) for match in event.matches if match.games]
    assert len(pairs) == len(set(pairs)), "nobody meets twice"
    return event


@settings(deadline=None, max_examples=60)
@FIELDS
@example(players=64, seed=0, churn=0)
@example(players=33, seed=0, churn=0.8)
def test_a_knock_out_leaves_one_winner_and_brings_back_no_loser(players, seed, churn):
    event = played("elimination", players, seed, churn, mirror=seed % 2 == 1)
    rows = standings(event)
    assert all(row.lost <= 1 for row in rows)
    assert len(event.rounds) <= ceil(log2(players))
    assert contenders(event) in ([], [rows[0].player])
    if not churn:
        assert sum(row.lost for row in rows) == players - 1


@settings(deadline=None, max_examples=12)
@FIELDS
@example(players=24, seed=0, churn=0)
@example(players=3, seed=0, churn=0.8)
def test_in_a_round_robin_all_who_stay_meet(players, seed, churn):
    event = played("round-robin", players, seed, churn)
    assert meetings(event) >= set(map(frozenset, combinations(event.active, 2)))
    if not churn:
        assert len(event.rounds) == players - 1 + players % 2
        assert {row.byes for row in standings(event)} == {players % 2}


@settings(deadline=None, max_examples=12)
@FIELDS
@example(players=64, seed=0, churn=0)
@example(players=63, seed=0, churn=0.8)
def test_a_swiss_spreads_its_byes_and_balances_its_sides(players, seed, churn):
    event = played("swiss", players, seed, churn)
    if not churn:
        assert len(event.rounds) == ceil(log2(players))
        assert sum(row.byes for row in standings(event)) == len(event.rounds) * (players % 2)
        assert max(row.byes for row in standings(event)) <= 1
        assert sum(map(abs, balances(event).values())) <= 2 * players


@pytest.mark.parametrize("players", range(2, 65))
def test_if_the_favourites_win_they_finish_in_the_order_of_their_seeds(players):
    event = Event("elimination", players)
    byes = [match.players[0] for match in event.start() if not match.games]
    assert {*byes} == {f"p{n + 1}" for n in range(2 ** ceil(log2(players)) - players)}
    event.finish_round()
    while status(event) != "ended":
        event.start()
        event.finish_round()
    assert event.rounds[-1].matches[0].players == ["p1", "p2"]
    assert {row.seed for row in standings(event)[:4]} == set(range(1, min(players, 4) + 1))


def test_a_swiss_pairs_the_halves_and_then_like_scores():
    event = Event("swiss", 8)
    assert [m.players for m in event.start()] == [[f"p{n}", f"p{n + 4}"] for n in range(1, 5)]
    event.finish_round()
    winners = {"p1", "p2", "p3", "p4"}
    assert all(len(winners & {*match.players}) in (0, 2) for match in event.start())


def test_a_swiss_that_runs_out_of_opponents_ends():
    event = Event("swiss", 4, rounds=9)
    while status(event) != "ended":
        event.start()
        event.finish_round()
    assert len(event.rounds) == 3


def test_sides_go_by_balance_and_then_by_the_higher_seeds_wish():
    event = Event("round-robin", 4)
    for player in "p1", "p2", "p3", "p4":
        event.send(player, Prefer("BLUE"))
    assert [m.games[0].seats["blue"] for m in event.start()] == ["p1", "p2"]
    event.finish_round()
    assert {m.games[0].seats["red"] for m in event.start()} == {"p1", "p2"}


def test_a_stand_in_takes_the_lowest_seeds_bye_and_cannot_advance():
    event = Event("elimination", 6)
    event.append(e.Entered(at=AT, player="p99", stand_in=True))
    (match,) = [each for each in event.start(stand_ins=["p99"]) if each.stand_in]
    assert match.players == ["p2", "p99"]
    event.finish_round(lambda players: "p99" if "p99" in players else min(players))
    assert contenders(event) == ["p1", "p4", "p3"]
    assert "p99" not in [row.player for row in standings(event)]


def test_a_bye_by_hand_in_a_full_bracket_costs_a_round_and_loses_nobody():
    event = Event("elimination", 4)
    assert [m.players for m in event.start(byes=["p4"])] == [["p4"], ["p2", "p3"], ["p1"]]
    event.finish_round()
    while status(event) != "ended":
        event.start()
        event.finish_round()
    assert Counter(row.lost for row in standings(event)) == {0: 1, 1: 3}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"pairs": [("p1", "p4")]}, "have met already"),
        ({"pairs": [("p1", "p2")], "byes": ["P1"]}, "named twice"),
        ({"pairs": [("p1", "nobody")]}, "nobody is not due to play"),
        ({"byes": ["p1", "p2", "p3"]}, "no game"),
        ({"stand_ins": ["p1"]}, "not a stand-in"),
        ({"deadline": "2029-12-31"}, "in the future"),
        ({"deadline": "1.2.2031"}, "Write a deadline"),
        ({"deadline": "2031-01-01T12:00"}, "with its zone"),
    ],
)
def test_a_round_that_cannot_be_is_refused(fields, words):
    event = Event("round-robin", 4)
    event.start()
    with pytest.raises(Refusal, match="2 games to finish"):
        event.start()
    event.finish_round()
    with pytest.raises(Refusal, match=words):
        event.start(**fields)
