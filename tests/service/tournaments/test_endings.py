"""Results say what happened."""

import csv
import time

import pytest

from engine.record.file import read_log, read_record
from engine.titles import TITLES
from engine.tournament.proof import check_game
from engine.tournament.state import Tournament
from tests.service.club import problem
from tests.service.receivers import text_of

PAIR = "anna", "bela"


@pytest.fixture
def later(monkeypatch):
    """Call it to let two days pass."""
    real = time.time
    return lambda: monkeypatch.setattr(time, "time", lambda: real() + 2 * 86_400)


def join(cup, game, player):
    (side,) = (side for side, name in game["seats"].items() if name == player)
    cup.club.post(player, f"/v1/games/{game['id']}/join", {"side": side, "seed": player})


def award(cup, game, winner, **fields):
    return cup.order("judit", "award", game=game["id"], winner=winner, reasons="So.", **fields)


def played(cup, game, later):
    cup.join(game)
    cup.send("anna", game, type="propose", winner="second")
    cup.send("bela", game, type="agree")


def conceded(cup, game, later):
    cup.lose(game, "anna")


def timed_out(cup, game, later):
    cup.join(game)
    later()
    cup.send("bela", game, type="claim")


def no_show(cup, game, later):
    join(cup, game, "bela")
    later()
    cup.send("bela", game, type="claim")


def awarded_no_show(cup, game, later):
    join(cup, game, "bela")
    award(cup, game, "bela")


def withdrawn(cup, game, later):
    cup.join(game)
    cup.order("judit", "withdraw", player="anna")


def adjudicated(cup, game, later):
    cup.join(game)
    award(cup, game, "bela")


def double_forfeit(cup, game, later):
    award(cup, game, None, ending="double-forfeit")


@pytest.mark.parametrize(
    ("end", "ending", "begun"),
    [
        (played, "played", True),
        (conceded, "conceded", True),
        (timed_out, "timed-out", True),
        (no_show, "no-show", False),
        (awarded_no_show, "no-show", False),
        (withdrawn, "withdrawn", True),
        (adjudicated, "adjudicated", True),
        (double_forfeit, "double-forfeit", False),
    ],
)
def test_each_ending_is_named_and_only_a_game_that_began_counts(cup, later, end, ending, begun):
    cup = cup(PAIR, title="freeform", format="swiss", clock={"answer": "1d"})
    (game,) = cup.start()
    end(cup, game, later)
    view = cup.order("judit", "take-results").json
    (row,) = csv.DictReader(cup.get("/results.csv").text.splitlines())
    winner = None if ending == "double-forfeit" else "bela"
    assert (cup.game(game)["ending"], row["ending"], row["winner"]) == (
        ending,
        ending,
        winner or "",
    )
    assert {r["player"]: r["points"] for r in view["standings"]} == {
        "anna": 0,
        "bela": bool(winner),
    }
    assert (view["figures"]["games"], view["figures"]["player_starts"]) == (begun, 2 * begun)
    assert view["wins_by_side"] == {"first": 0, "second": begun}


def test_a_log_that_is_wrong_about_a_no_show_is_a_fault(cup):
    cup = cup(PAIR, title="freeform")
    (game,) = cup.start()
    awarded_no_show(cup, game, None)
    tournament = Tournament(read_log(cup.get("/record").data).entries)
    record = read_record(cup.club.get("judit", f"/v1/games/{game['id']}/record").data)
    checked = tournament, tournament.fixtures[game["id"]], record, TITLES
    assert list(check_game(*checked)) == []
    tournament.games[game["id"]].absent.clear()
    assert [each.code for each in check_game(*checked)] == ["other-result"]


@pytest.mark.parametrize("timeout", ["claim", "forfeit"])
def test_a_withdrawn_player_cannot_win_on_time(cup, later, timeout):
    cup = cup(PAIR, title="freeform", clock={"answer": "1d", "timeout": timeout})
    (game,) = cup.start()
    join(cup, game, "bela")
    cup.order("bela", "withdraw")
    later()
    path = f"/v1/games/{game['id']}"
    cup.club.send("bela", path, {"type": "claim"})  # The time-out is logged first.
    refused = cup.club.send("bela", path, {"type": "claim"})
    assert ("cannot claim" if timeout == "claim" else "game is over") in refused.text
    cup.order("judit", "take-results")
    assert cup.game(game)["winner"] == (None if timeout == "claim" else "first")


def test_the_judge_is_told_of_a_game_that_is_left_to_award(mail, cup):
    cup = cup(PAIR, title="freeform")
    cup.club.store.contacts.change("judit", email="judit@example.org")
    (game,) = cup.start()
    assert cup.inbox("judit") == []
    cup.order("anna", "withdraw")
    cup.work()
    assert [card["to_award"] for card in cup.inbox("judit")] == [[game["id"]]]
    assert f"Game {game['id']} is left for its judge to award" in text_of(*mail)
    award(cup, game, "bela")
    assert (cup.inbox("judit"), cup.game(game)["ending"]) == ([], "withdrawn")


def test_a_round_or_an_event_that_ends_by_a_withdrawal_is_told_of(mail, cup):
    cup = cup(title="freeform")
    cup.club.store.contacts.change("judit", email="judit@example.org")
    cup.start()
    for player in "sam", "bela":
        cup.order("judit", "withdraw", player=player)
        cup.work()
    subjects = [each["Subject"].partition(":")[0] for each in mail]
    assert subjects == ["Round 1 is complete", "The tournament is over"]


def test_a_level_of_victory_is_the_staffs_to_give_and_lapses_with_its_result(cup):
    cup = cup(PAIR, title="freeform", format="swiss", points={"Big": [4, -2], "small": [2, 0]})
    (game,) = cup.start()

    def classify(sender, **fields):
        return cup.order(sender, "classify", game=game["id"], **fields)

    def points():
        return {row["player"]: row["points"] for row in cup.get().json["standings"]}

    assert "has no result" in classify("judit", level="big").text
    assert "they are Big, small" in award(cup, game, "anna", level="huge").text
    cup.lose(game, "bela")
    assert problem(classify("anna", level="big")) == (403, "not-the-judge")
    assert "record says how it ended" in classify("judit", ending="no-show").text
    classify("judit", level="big")
    assert points() == {"anna": 4, "bela": -2}
    award(cup, game, "bela")
    assert points() == {"anna": 0, "bela": 2}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"playoff": 4}, "follows a Swiss"),
        ({"format": "swiss", "third_place": True}, "third place"),
        ({"bids": "open", "mirror": True}, "no bids"),
        ({"bids": {"method": "open", "first": "russia"}}, "lower-seed"),
        ({"skips": 1}, "Only a Swiss"),
        ({"draws_to": "nobody"}, "russia, allies, higher-seed"),
        ({"scenarios": ["none"]}, "The scenarios of"),
        ({"points": {"win": True}}, "Must be a number"),
        ({"points": {"big": [4, 0]}, "mirror": True}, "no level"),
        ({"tie_breaks": ["luck"]}, "Must be one of"),
    ],
)
def test_terms_that_do_not_go_together_are_refused(club, terms, words):
    answer = club.post("judit", "/v1/tournaments", {"name": "Cup", "title": "visegrad"} | terms)
    assert (answer.status_code, words in answer.text) == (422, True)


@pytest.mark.parametrize("how", ["award", "withdraw"])
def test_a_ruling_goes_to_the_player_whichever_side_the_bids_gave_them(cup, how):
    cup = cup(PAIR, title="freeform", bids="open")
    (game,) = cup.start()
    path = cup.join(game)
    assert (game["bidding"], game["seats"]) == (True, {"first": "anna", "second": "bela"})
    for player, order in ("bela", "bid 2 for first"), ("anna", "pass"):
        assert cup.club.order(player, path, order).status_code == 200
    cup.work()
    assert cup.game(game)["seats"] == {"first": "bela", "second": "anna"}
    assert cup.game(game)["handicap"] == {"side": "first", "points": 2}
    view = award(cup, game, "anna") if how == "award" else cup.order("judit", how, player="bela")
    assert (view.json["winner"], view.json["wins_by_side"]["second"]) == ("anna", 1)
    assert cup.club.get("anna", path).json["result"]["winner"] == "second"


def test_a_game_that_is_given_up_during_the_bids_is_won_by_no_side(cup):
    cup = cup(PAIR, title="freeform", bids="sealed")
    cup.lose(*cup.start(), "bela")
    view = cup.order("judit", "take-results").json
    assert (view["winner"], view["figures"]["games"]) == ("anna", 0)
    assert view["wins_by_side"] == {"first": 0, "second": 0}
