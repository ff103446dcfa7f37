from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.table.core.types import Refusal
from engine.tournament import events as e
from engine.tournament.commands import Disqualify, Reinstate, Skip, Withdraw
from engine.tournament.pairing import status
from engine.tournament.results import meetings
from engine.tournament.standings import standings, winner
from engine.tournament.tie_breaks import in_words
from tests.engine.tournament.events import AT, Event


def byes(matches):
    return [match.players[0] for match in matches if not match.games]


def test_the_top_score_group_is_paired_first_whatever_the_sides():
    event = Event("swiss", 6)
    event.start()
    event.win("p2", "p6")
    assert ["p2", "p6"] in [match.players for match in event.start()]


def test_the_bye_goes_to_the_lowest_score_that_has_had_none():
    event = Event("swiss", 9, rounds=4)
    for winners, leaver in ("1 2 4", "p3"), ("1 2 5 6", "p5"), ("2 4 9", None):
        matches = event.start()
        won = {f"p{n}" for n in winners.split()}
        assert all(
            len(won & {*m.players}) == 1 for m in matches if m.games and m.players[0] != "p3"
        )
        event.win(*won)
        if leaver:
            event.withdraw(leaver)
    assert (event.rows["p7"].points, event.rows["p6"].points) == (0.5, 1)
    assert byes(event.start()) == ["p7"]


def pairings(players, met):
    """Every way to pair some of them: the pairs, and those left over."""
    if not players:
        yield [], []
        return
    first, *rest = players
    yield from ((pairs, [first, *idle]) for pairs, idle in pairings(rest, met))
    for other in (each for each in rest if frozenset((first, each)) not in met):
        for pairs, idle in pairings([each for each in rest if each != other], met):
            yield [(first, other), *pairs], idle


@settings(deadline=None, max_examples=60)
@given(players=st.integers(2, 9), seed=st.integers(0, 10**6), levels=st.booleans())
def test_no_pairing_is_better_than_the_one_that_is_made(players, seed, levels):
    points = {"win": [3, -1], "draw": 0.5} if levels else {}
    event, rng = Event("swiss", players, rounds=players, points=points), Random(seed)
    while status(event) != "ended":
        score = {name: row.points for name, row in event.rows.items()}
        rested = byes(event.matches)
        groups = sorted({score[name] for name in event.active}, reverse=True)

        def cost(pairs, idle, score=score, rested=rested, groups=groups):
            reach = [sum((score[a] >= g) != (score[b] >= g) for a, b in pairs) for g in groups]
            low = sum(-groups.index(score[name]) for name in idle)
            return len(idle), len({*idle} & {*rested}), low, reach

        met = meetings(event)
        best = min(cost(*each) for each in pairings(event.active, met))
        active, matches = event.active, event.start()
        pairs = [match.players for match in matches if match.games]
        assert sorted(name for match in matches for name in match.players) == sorted(active)
        assert met.isdisjoint(map(frozenset, pairs))
        assert cost(pairs, byes(matches)) == best
        event.finish_round(lambda pair: rng.choice([*pair, None]))
        if rng.random() < 0.3 and status(event) != "ended":
            event.withdraw(rng.choice(event.active))


def test_a_bye_counts_in_a_tie_break_as_fide_says():
    event = Event("swiss", 5, rounds=2)
    assert byes(event.start()) == ["p5"]
    event.win("p1", "p2")
    event.start(pairs=[("p5", "p1"), ("p2", "p3")])
    event.win("p5", "p2")
    first, second = standings(event)[:2]
    # P1 has a point. The dummy would have P5's two, but stops at two draws.
    assert (first.player, first.buchholz, first.sonneborn_berger) == ("p5", 1 + 1, 1 + 1)
    assert (second.player, second.buchholz) == ("p2", 1 + 0)
    assert "article 16 of FIDE's tie-break regulations (C.07" in in_words(event)


def test_forfeits_and_missed_rounds_count_as_fide_says():
    event = Event("swiss", 6, rounds=3, skips=1, tie_breaks=["buchholz-cut-1"])
    event.start()
    event.end(event.game_of("p6"), "p3", "awarded", absent=["p6"])
    event.win("p1", "p2")
    event.send("p4", Withdraw())
    event.send("p5", Skip())
    event.start(pairs=[("p1", "p3"), ("p2", "p6")])
    event.win("p1", "p6")
    event.start(pairs=[("p1", "p2"), ("p5", "p6")])
    event.win("p1", "p5")
    rows = event.rows
    assert [rows[f"p{n}"].points for n in range(1, 7)] == [3, 1, 2, 0, 1, 1]
    # To P1, the two rounds after P4 left are draws. To P2, the one that P5 skipped is a loss.
    assert (rows["p1"].buchholz, rows["p2"].buchholz) == (1 + 2 + 1, 1 + 1 + 3)
    # P3's forfeit counts no more than P6, and the bye no more than three draws.
    assert rows["p3"].buchholz == 1 + 3 + 1.5
    assert (rows["p6"].buchholz, rows["p6"].buchholz_cut_1) == (1 + 1 + 1, 1 + 1)
    assert (rows["p5"].skipped, rows["p5"].buchholz) == (1, 1 + 1 + 1)


@pytest.mark.parametrize(
    ("order", "first"),
    [
        (["head-to-head"], "p4"),
        (["wins", "head-to-head"], "p4"),
        ([], "p1"),
        (["seed", "wins"], "p1"),
    ],
)
def test_tie_breaks_apply_in_their_order(order, first):
    event = Event("swiss", 4, rounds=2, tie_breaks=order)
    event.start(pairs=[("p1", "p4")])
    event.win("p4")
    event.start(pairs=[("p1", "p3"), ("p2", "p4")])
    event.win("p1", "p2")
    assert next(name for name in event.rows if name in ("p1", "p4")) == first


@pytest.mark.parametrize("command", [Withdraw("p1", "Cheated."), Disqualify("p1", "Cheated.")])
def test_a_leader_who_is_put_out_for_cause_does_not_win(command):
    event = Event("swiss", 4, rounds=2)
    event.start()
    event.win("p1", "p2")
    event.start()
    event.end(event.game_of("p1"), "p1")
    event.order(command)
    event.finish_round()
    assert (winner(event, standings(event)), [*event.rows][-1]) == ("p2", "p1")
    event.order(Reinstate("p1"))
    assert winner(event, standings(event)) == "p1"


def test_a_late_entrant_changes_no_seed_and_not_the_number_of_rounds():
    event = Event("swiss", 4)
    event.start()
    event.append(e.Entered(at=AT, player="p0", rating=9999))
    event.play_out()
    assert (event.seeds["p0"], event.seeds["p1"], len(event.rounds)) == (5, 1, 2)
    assert any("p0" in match.players for match in event.rounds[1].matches)


def test_skipping_is_limited_but_the_staff_can_excuse():
    event = Event("swiss", 5, rounds=3, skips=1, points={"skip": 0.5})
    event.send("p1", Skip(3))
    for sender, command, words in (
        ("p1", Skip(2), "lets you skip 1 round"),
        ("p2", Skip(2, "p1"), "Only the director"),
        ("p2", Skip(4), "the Swiss has 3"),
        ("p2", Skip(2, cancel=True), "does not skip"),
    ):
        with pytest.raises(Refusal, match=words):
            event.send(sender, command)
    event.order(Skip(player="p1"))
    assert byes(event.start()) == []
    assert (event.rounds[0].skipping, event.rows["p1"].points) == (["p1"], 0.5)
    with pytest.raises(Refusal, match="yet to be paired"):
        event.send("p1", Skip(1, cancel=True))


def test_a_stand_in_takes_every_bye_once_they_have_accepted():
    event = Event("swiss", 3, rounds=3, stand_in="p99")
    with pytest.raises(Refusal, match="p3 would have a bye, and no stand-in has accepted"):
        event.start()
    event.append(e.Entered(at=AT, player="p99", stand_in=True))
    event.play_out()
    assert sorted(m.players[0] for m in event.matches if m.stand_in) == ["p1", "p2", "p3"]
