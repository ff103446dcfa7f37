from collections import Counter
from math import ceil, log2
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.table.core.types import Refusal
from engine.tournament import events as e
from engine.tournament.commands import Disqualify
from engine.tournament.pairing import contenders, due, status
from engine.tournament.results import decide
from engine.tournament.standings import standings, winner
from tests.engine.tournament.events import AT, Event


def paired(matches):
    return [(match.bracket, *match.players) for match in matches]


def test_two_who_are_withdrawn_in_turn_have_both_lost():
    event = Event("elimination", 4)
    drawn, left = event.start()
    event.end(drawn.games[0], None)
    event.withdraw("p2")
    event.end(left.games[0], "p3", "awarded")
    assert event.results[left.games[0].game].ending == "withdrawn"
    event.withdraw("p3")
    assert event.results[left.games[0].game].ending == "double-forfeit"
    assert [(row.player, row.won) for row in standings(event)] == [
        *(("p1", 1), ("p4", 0), ("p2", 0), ("p3", 0))
    ]
    assert winner(event, standings(event)) == "p1"


def test_whoever_is_still_in_ranks_above_whoever_is_out():
    event = Event("elimination", 4)
    event.end(event.start()[0].games[0], "p1")
    assert [*event.rows] == ["p1", "p2", "p3", "p4"]


@pytest.mark.parametrize(
    ("draws_to", "decided"),
    [(None, ("p1", "seeding")), ("lower-seed", ("p2", "seeding")), ("blue", ("p2", "side"))],
)
def test_the_terms_say_who_takes_a_draw(draws_to, decided):
    event = Event("elimination", 2, draws_to=draws_to)
    (match,) = event.start()
    event.win()
    assert decide(event, match) == decided


def test_the_unrated_are_seeded_at_the_rating_that_the_terms_give():
    event = Event("elimination", 0, unrated=5000)
    for player, rating in ("low", 4999), ("new", None), ("high", 5001):
        event.append(e.Entered(at=AT, player=player, rating=rating))
    assert [*event.seeds] == ["high", "new", "low"]


def test_a_playoff_is_seeded_by_the_standings_and_decides_the_top_places():
    event = Event("swiss", 8, rounds=3, playoff=6, third_place=True)
    for _ in range(3):
        event.start()
        event.finish_round(max)
    table = {name: row.points for name, row in event.rows.items()}
    a, b, c, d, e_, f, *rest = table
    assert [m.players for m in event.start()] == [[a], [d, e_], [b], [c, f]]
    event.win(f)
    assert [m.players for m in event.start()] == [[a, d], [b, f]]
    event.win(a, f)
    assert paired(event.start()) == [("main", a, f), ("third-place", b, d)]
    event.end(event.game_of(d), d)
    assert [*event.rows][2:4] == [d, b]
    event.win(f)
    assert (status(event), [*event.rows]) == ("ended", [f, a, d, b, c, e_, *rest])
    assert {name: row.points for name, row in event.rows.items()} == table
    event.order(Disqualify(f, "Cheated."))
    assert winner(event, standings(event)) == a


def test_third_place_is_played_for_even_if_the_final_is_not():
    event = Event("elimination", 4, third_place=True)
    event.start()
    event.finish_round()
    event.withdraw("p2")
    assert paired(event.start()) == [("main", "p1"), ("third-place", "p3", "p4")]
    event.win("p4")
    assert (status(event), [*event.rows]) == ("ended", ["p1", "p2", "p4", "p3"])


def test_a_double_elimination_of_eight_has_the_usual_rounds():
    event = Event("double-elimination", 8)
    event.play_out()
    assert [paired(round.matches) for round in event.rounds[1:]] == [
        [
            ("main", "p1", "p4"),
            ("main", "p2", "p3"),
            ("losers", "p5", "p8"),
            ("losers", "p6", "p7"),
        ],
        [("main", "p1", "p2"), ("losers", "p3", "p5"), ("losers", "p4", "p6")],
        [("losers", "p3", "p4")],
        [("losers", "p2", "p3")],
        [("grand-final", "p1", "p2")],
    ]
    assert [*event.rows][:4] == ["p1", "p2", "p3", "p4"]


def test_a_first_loss_in_the_grand_final_has_it_played_again():
    event = Event("double-elimination", 2)
    for won, left in ("p1", 2), ("p2", 2), ("p2", 1):
        event.start()
        event.win(won)
        assert len(contenders(event)) == left
    assert winner(event, standings(event)) == "p2"


def test_a_pair_made_by_hand_stays_within_its_bracket():
    event = Event("double-elimination", 4)
    event.start()
    event.finish_round()
    with pytest.raises(Refusal, match="different brackets"):
        event.start(pairs=[("p1", "p3")])


@settings(deadline=None, max_examples=40)
@given(players=st.integers(2, 20), seed=st.integers(0, 10**6), churn=st.sampled_from([0, 0.5]))
@example(players=33, seed=0, churn=0)
def test_nobody_leaves_a_double_elimination_before_their_second_loss(players, seed, churn):
    event, rng, losses = Event("double-elimination", players), Random(seed), Counter()
    while status(event) != "ended":
        assert {*contenders(event)} == {name for name in event.active if losses[name] < 2}
        resting = [name for name, bracket in due(event).items() if bracket == "losers"]
        matches = event.start(byes=resting[:1] if len(resting) > 5 and churn else [])
        names = [name for match in matches for name in match.players]
        assert len(names) == len(set(names))
        assert all(losses[n] == (m.bracket == "losers") for m in matches for n in m.players) or (
            matches[0].bracket == "grand-final"
        )
        if rng.random() < churn:
            event.withdraw(rng.choice(event.active))
        event.finish_round(lambda pair: rng.choice([*pair, None]))
        losses.update(n for m in matches for n in m.players if n != decide(event, m).winner)
    assert {*contenders(event)} == {name for name in event.active if losses[name] < 2}
    if not churn:
        assert [losses[name] for name in event.rows][1:] == [2] * (players - 1)
        assert len(event.rounds) <= 2 * ceil(log2(players)) + 1
