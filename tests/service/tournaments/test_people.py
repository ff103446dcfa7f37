"""Entrants and staff come and go."""

import pytest

from engine.record.file import read_record
from engine.table.verify.verdict import verify
from engine.titles import TITLES
from tests.service.club import problem
from tests.service.receivers import text_of

FOUR = "anna", "bela", "sam", "tom"
SECRET = "Round the left flank."


def award(cup, game, winner, by="judit"):
    return cup.order(by, "award", game=game["id"], winner=winner, reasons="So.")


def reads_the_secret(cup, game, player):
    path = f"/v1/games/{game['id']}"
    routes = "", "/events", "/record", "/story", "/actions"
    return any(SECRET in cup.club.get(player, path + route).text for route in routes)


def seal(cup, game):
    cup.join(game)
    cup.send(game["seats"]["first"], game, type="seal", label="plan", text=SECRET)


def test_a_director_who_plays_leaves_the_judging_to_an_assistant_who_does_not(cup):
    cup = cup(["judit", "anna", "bela", "tom"], title="freeform", assistants=["anna", "sam"])
    games = cup.start()
    assert [game["judge"] for game in games] == ["sam", "sam"]
    seal(cup, games[1])
    assert [reads_the_secret(cup, games[1], each) for each in ("judit", "sam")] == [False, True]


def test_an_entrant_who_judges_reads_no_secret_even_in_a_notice(mail, cup):
    cup = cup(["judit", "anna", "bela", "tom"], title="freeform", assistants=["anna"])
    cup.club.store.contacts.change("judit", email="judit@example.org")
    _, game = cup.start()
    cup.join(game)
    cup.send("bela", game, type="dispute", seq=2, text="Why?")
    seal(cup, game)
    cup.send("anna", game, type="answer-dispute", text="Because.")
    cup.work()
    assert game["judge"] == "judit" and not reads_the_secret(cup, game, "judit")
    told = "".join(map(text_of, mail))
    assert "Because." in told and SECRET not in told
    cup.order("judit", "withdraw")
    assert not reads_the_secret(cup, game, "judit")
    assert award(cup, game, "bela").status_code == 200


def test_a_judge_who_enters_late_reads_no_more_secrets(cup):
    cup = cup(FOUR, title="freeform", format="swiss")
    game, _ = cup.start()
    seal(cup, game)
    assert reads_the_secret(cup, game, "judit")
    assert problem(cup.order("judit", "enter")) == (422, "entries-closed")
    cup.order("judit", "invite", player="judit", rating=9999)
    assert cup.order("judit", "enter").json["entrants"][-1]["seed"] == 5
    assert not reads_the_secret(cup, game, "judit")


def test_a_knock_out_takes_no_late_entry(cup):
    cup = cup(["anna", "bela"], title="freeform")
    cup.start()
    assert problem(cup.order("judit", "invite", player="sam")) == (422, "entries-closed")


def test_an_assistant_acts_for_the_director_in_all_but_the_choice_of_staff(cup):
    cup = cup(["anna", "bela", "tom"], title="freeform", assistants=["sam"])
    assert cup.order("sam", "start-round").status_code == 200
    (game,) = cup.get("/unfinished").json["games"]
    cup.join(game)
    assert problem(award(cup, game, "tom", by="anna")) == (403, "not-the-judge")
    assert award(cup, game, "tom", by="sam").status_code == 200
    assert award(cup, game, "bela").json["standings"][1]["player"] == "bela"
    verdict = verify(
        read_record(cup.club.get("sam", f"/v1/games/{game['id']}/record").data), TITLES
    )
    assert verdict.verdict == "sound"
    assert [each.code for each in verdict.remarks] == ["judge-assigned", "ruling"] * 2
    for type in "appoint", "dismiss", "hand-over":
        assert problem(cup.order("sam", type, player="sam")) == (403, "not-the-director")
    cup.order("judit", "dismiss", player="SAM")
    assert problem(cup.order("sam", "start-round")) == (403, "not-the-director")


def test_a_director_who_hands_over_keeps_no_power_and_no_secret(cup):
    cup = cup(["anna", "bela"], title="freeform", format="swiss")
    (game,) = cup.start()
    seal(cup, game)
    assert cup.order("judit", "hand-over", player="Sam").json["director"] == "sam"
    assert cup.game(game)["judge"] == "sam"
    assert [reads_the_secret(cup, game, each) for each in ("judit", "sam")] == [False, True]
    assert problem(award(cup, game, "anna")) == (403, "not-the-judge")
    assert problem(cup.order("judit", "close", reasons="So.")) == (403, "not-the-director")
    assert award(cup, game, "anna", by="sam").json["winner"] == "anna"


def test_a_disqualified_player_loses_their_game_and_can_be_reinstated(cup):
    cup = cup(FOUR, title="freeform", format="swiss")
    first, second = cup.start()
    assert problem(cup.order("judit", "disqualify", player="anna"))[0] == 422
    assert problem(cup.order("sam", "disqualify", player="anna", reasons="So."))[0] == 403
    last = cup.order("judit", "disqualify", player="anna", reasons="So.").json["standings"][-1]
    assert (last["player"], last["disqualified"]) == ("anna", True)
    assert cup.game(first)["ending"] == "withdrawn"
    assert problem(cup.order("anna", "reinstate", player="anna"))[0] == 403
    cup.order("judit", "reinstate", player="anna")
    award(cup, second, "bela")
    assert {*cup.start()[1]["seats"].values()} == {"anna", "tom"}


def test_whoever_is_disqualified_before_play_cannot_enter_again(cup):
    cup = cup(["anna"])
    view = cup.order("judit", "disqualify", player="anna", reasons="So.").json
    assert (view["entrants"], view["barred"]) == ([], ["anna"])
    assert problem(cup.order("anna", "enter")) == (422, "entries-closed")
    assert cup.order("judit", "reinstate", player="anna").json["barred"] == []
    assert cup.order("anna", "enter").status_code == 200


@pytest.mark.parametrize("begun", [False, True])
def test_a_round_is_paired_again_after_an_amended_result_unless_it_has_begun(mail, cup, begun):
    cup = cup([*FOUR, "uli", "vera"], title="freeform")
    cup.club.store.contacts.change("anna", email="anna@example.org")
    amended, other = cup.start()
    award(cup, amended, "tom")
    award(cup, other, "sam")
    void, kept = cup.start()
    cup.work()
    award(cup, amended, "uli")
    if begun:
        cup.join(kept)
        assert problem(cup.order("judit", "re-pair")) == (422, "round-begun")
        return
    view = cup.order("judit", "re-pair", reasons="An appeal.").json
    new, same = (match["games"][0] for match in view["rounds"][-1]["matches"])
    assert (view["round"], {*new["seats"].values()}, same) == (2, {"anna", "uli"}, kept)
    assert cup.club.get("anna", f"/v1/games/{void['id']}").json["status"] == "ended"
    assert void["id"] not in cup.get("/results.csv").text
    cup.work()
    *_, told = (text_of(each) for each in mail if each["Subject"].startswith("Round 2"))
    assert f"do not play {void['id']}" in told and new["id"] in told


def test_a_withdrawal_that_is_sent_again_undoes_no_later_amendment(cup):
    cup = cup(FOUR, title="freeform")
    game, _ = cup.start()
    body, key = {"command": {"type": "withdraw", "player": "tom"}}, {"Idempotency-Key": "once"}
    cup.club.post("judit", f"{cup.path}/commands", body, key)
    award(cup, game, "tom")
    assert cup.club.post("judit", f"{cup.path}/commands", body, key).status_code == 200
    assert game["seats"][cup.game(game)["winner"]] == "tom"
