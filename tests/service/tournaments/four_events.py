"""The four events of the director's guide, for a `desk`: the API or the command line."""

import csv
from collections import Counter

FIELD = [f"p{n}" for n in range(1, 10)]
RATINGS = {name: 5450 - 100 * n for n, name in enumerate(FIELD)}


def fill(desk, ratings):
    rows = (
        f"{name},{rating or ''},{700 + n}.01" for n, (name, rating) in enumerate(ratings.items())
    )
    desk.roster("\n".join(["name,rating,AREA id", *rows]))
    for name in ratings:
        desk.order(name, "enter")


def start(desk):
    round = desk.order("judit", "start-round")["rounds"][-1]
    return round, [(match, *match["games"]) for match in round["matches"] if match["games"]]


def concede(desk, game, loser):
    desk.join(game)
    desk.send(loser, game, "resign")


def finish(desk):
    view = desk.order("judit", "take-results")
    assert view["status"] == "ended"
    results = list(csv.DictReader(desk.results().splitlines()))
    return view, [row["player"] for row in view["standings"]], results


def madison(desk):
    desk.create(
        "Mr. Madison's War",
        sides=["American", "British"],
        format="swiss",
        rounds=4,
        stand_in="sam",
        playoff=6,
        third_place=True,
    )
    fill(desk, dict(list(RATINGS.items())[:7]))
    desk.order("sam", "enter")
    for _ in range(4):
        round, games = start(desk)
        assert [m["stand_in"] for m in round["matches"]] == [None, None, None, "sam"]
        for match, game in games:
            concede(desk, game, match["players"][1])
    a, b, c, d, e, f, last = (r["player"] for r in desk.order("judit", "take-results")["standings"])
    for expected in [[a], [d, e], [b], [c, f]], [[a, e], [b, f]], [[e, f], [a, b]]:
        round, games = start(desk)
        assert [match["players"] for match in round["matches"]] == expected
        for match, game in games:
            concede(desk, game, match["players"][0])
    view, places, _ = finish(desk)
    assert (view["winner"], places) == (f, [f, e, b, a, c, d, last])
    assert view["figures"] == {
        "players": 7,
        "games": 22,
        "player_starts": 44,
        "top_six": places[:6],
    }


def war_at_sea(desk):
    bids = {"method": "open", "step": 0.5}
    desk.create("War at Sea", sides=["Axis", "Allies"], bids=bids, draws_to="Axis")
    fill(desk, dict(list(RATINGS.items())[:4]))
    for expected in [["p1", "p4"], ["p2", "p3"]], [["p3", "p4"]]:
        _, games = start(desk)
        assert [match["players"] for match, _ in games] == expected
        for match, game in games:
            high, low = match["players"]
            desk.join(game)
            desk.send(low, game, "bid 0.5 for Allies")
            desk.send(high, game, "bid 1.5 for Allies")
            desk.send(low, game, "pass")
            desk.send(low, game, "propose draw")
            desk.send(high, game, "agree")
    view, places, results = finish(desk)
    assert (places[:2], view["rounds"][-1]["matches"][0]["decided_by"]) == (["p4", "p3"], "side")
    assert [(r["first_player"], r["handicap_side"], r["handicap"]) for r in results] == [
        (name, "Allies", "1.5") for name in ("p4", "p3", "p4")
    ]
    assert {(r["ending"], r["first_substitute"]) for r in results} == {("played", "")}


def revolution(desk):
    table = {"decisive": [4, -2], "substantial": [3, -1], "marginal": [2, 0], "draw": 1}
    scenarios = ["Saratoga", "Brandywine", "Guilford"]
    desk.create(
        "Battles of the American Revolution",
        sides=["American", "British"],
        format="swiss",
        rounds=3,
        skips=3,
        playoff=8,
        bids={"method": "sealed", "ties": 3},
        scenarios=scenarios,
        points=table,
    )
    fill(desk, RATINGS)
    expected = Counter()
    for scenario, skipper in zip(scenarios, ("p9", "p1", "p9"), strict=True):
        desk.order(skipper, "skip")
        round, games = start(desk)
        assert (round["scenario"], round["skipping"]) == (scenario, [skipper])
        for (match, game), level in zip(games, table, strict=True):
            high, low = match["players"]
            desk.join(game)
            for _ in range(3 if level == "decisive" else 1):
                desk.send(high, game, "bid 1 for British")
                desk.send(low, game, f"bid {1 if level == 'decisive' else 2} for British")
            if level == "draw":
                desk.send(low, game, "propose draw")
                desk.send(high, game, "agree")
                expected.update((high, low))
            else:
                desk.send(low, game, "resign")
                desk.order("judit", "classify", game=game["id"], level=level)
                expected.update(dict(zip((high, low), table[level], strict=True)))
    rows = desk.order("judit", "take-results")["standings"]
    assert {row["player"]: row["points"] for row in rows} == expected
    for size in 4, 2, 1:
        _, games = start(desk)
        assert len(games) == size
        for match, game in games:
            desk.order("judit", "award", game=game["id"], winner=match["players"][0], reasons="So.")
    _, places, results = finish(desk)
    assert (places[0], places[-1]) == (rows[0]["player"], rows[-1]["player"])
    assert [(r["scenario"], r["level"], r["handicap"]) for r in results[:2]] == [
        ("Saratoga", "decisive", "1"),
        ("Saratoga", "substantial", "2"),
    ]
    assert results[1]["loser"] == results[1]["second_player"]


def gettysburg(desk):
    terms = {"sides": ["Union", "Confederate"], "format": "double-elimination", "unrated": 5000}
    desk.create("Gettysburg '88", **terms)
    fill(desk, {"p1": 5600, "p5": 4800, "p3": None, "p2": 5001, "p4": 4999})
    while desk.order("judit", "take-results")["status"] != "ended":
        for match, game in start(desk)[1]:
            concede(desk, game, match["players"][match["bracket"] != "grand-final"])
    view, places, results = finish(desk)
    assert [each["player"] for each in view["entrants"]] == FIELD[:5]
    assert (places, view["figures"]["games"]) == (["p2", "p1", "p3", "p4", "p5"], 9)
    assert [row["bracket"] for row in results[-2:]] == ["grand-final"] * 2
    assert {results[-1]["first_area_id"], results[-1]["second_area_id"]} == {"700.01", "703.01"}


EVENTS = madison, war_at_sea, revolution, gettysburg
