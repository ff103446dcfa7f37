import csv
import re
import time

import pytest

from engine.record.dice import CHAIN_LENGTH, SHORT_CHAIN
from engine.table.core.time_used import stamp
from service.games.setup import GameSetup
from service.store import keys
from service.store.logs import Logs
from tests.service.club import problem
from tests.service.receivers import text_of


def test_results_flow_in_and_so_do_amendments(cup):
    cup = cup(["anna", "bela"], clock={"answer": "3d"}, options={"cyber-cost": "track"})
    (game,) = cup.start()
    card = cup.club.get(None, f"/v1/games/{game['id']}").json
    assert (card["judge"], card["clock"]["answer"]) == ("judit", 259_200)
    assert cup.path.endswith(card["tournament"])
    cup.lose(game, "anna")
    cup.work()
    assert (cup.get().json["status"], cup.places()) == ("ended", ["bela", "anna"])
    cup.send("judit", game, type="resume", reasons="A slip of the finger.")
    cup.work()
    assert cup.get().json["status"] == "playing"
    cup.order("judit", "award", game=game["id"][:6], winner="Anna", reasons="Bela is gone.")
    assert (cup.get().json["status"], cup.places()) == ("ended", ["anna", "bela"])


def test_the_next_round_needs_no_worker_and_a_preview_writes_nothing(cup):
    cup = cup()
    (game,) = cup.start()
    assert problem(cup.order("judit", "start-round")) == (422, "round-unfinished")
    cup.lose(game, "bela")
    preview = cup.order("judit", "start-round", "?preview=true").json
    assert (preview["rounds"][1]["matches"][0]["players"], preview["receipt"]) == (
        ["anna", "sam"],
        None,
    )
    assert len(cup.get().json["rounds"]) == len(cup.club.store.logs.ids()) == 1


def test_games_are_created_even_if_the_api_dies_as_the_round_starts(cup, monkeypatch):
    cup = cup(format="swiss", mirror=True)
    with monkeypatch.context() as dying:
        dying.setattr(GameSetup, "create", lambda *_, **__: 1 / 0)
        assert cup.order("judit", "start-round").status_code == 500
    cup.work()
    assert len(cup.club.store.logs.ids()) == len(cup.get("/unfinished").json["games"]) == 2


def test_an_assistant_judges_the_directors_own_game(cup):
    cup = cup(["judit", "anna"], assistants=["ANNA"])
    assert problem(cup.order("judit", "start-round")) == (422, "no-judge")
    cup.order("judit", "appoint", player="sam")
    (game,) = cup.start()
    award = {"game": game["id"], "winner": "judit", "reasons": "Because."}
    assert problem(cup.order("judit", "award", **award)) == (403, "not-the-judge")
    assert cup.order("sam", "award", **award).json["status"] == "ended"


def test_a_roster_takes_addresses_as_they_were_pasted(mail, cup):
    cup = cup([], open=False)
    roster = 'name,email\nAda,"Kovacs, Ada <ada@example.org>;"\nBo,mailto:bo@example.org\n'
    twice = cup.club.post("judit", f"{cup.path}/roster", f"{roster}Cy,ADA@example.org.".encode())
    assert "Row 2 is already for" in twice.json["detail"]
    cup.club.post("judit", f"{cup.path}/roster", roster.encode())
    cup.work()
    assert sorted(each["To"] for each in mail) == ["ada@example.org", "bo@example.org"]


def test_a_roster_seats_nobody_and_its_addresses_stay_out_of_the_log(mail, cup):
    cup = cup([], open=False, public=False)
    club, roster = cup.club, "name,email,rating\nAnna,,5000\nBéla K,bela@example.org,5100\n"
    bad = club.post("judit", f"{cup.path}/roster", f"{roster}Sam,sam@,1".encode())
    assert (problem(bad), bad.json["faults"][0]["row"]) == ((422, "bad-roster"), 4)
    assert cup.get().json["invitations"] == []
    assert club.post("judit", f"{cup.path}/roster", roster.encode()).json["entrants"] == []
    cup.work()
    code = re.search(r"--invitation (\w+)", text_of(*mail))[1]
    assert [each["code"] for each in cup.get(player="anna").json["invitations"]] == [None, None]
    assert len(club.get("anna", "/v1/tournaments?waiting=me").json["tournaments"]) == 1
    assert problem(cup.get(player="bela")) == (403, "private-tournament")
    assert problem(cup.order("bela", "enter", invitation="guess")) == (403, "not-invited")
    cup.order("anna", "enter", rating=9999)
    entrants = cup.order("bela", "enter", invitation=code).json["entrants"]
    assert [(each["player"], each["rating"]) for each in entrants] == [
        ("bela", 5100),
        ("anna", 5000),
    ]
    assert problem(cup.order("sam", "enter", invitation=code)) == (403, "not-invited")
    assert not re.search(f"example.org|{code}", cup.get("/record").text)
    assert problem(cup.get("/archive.zip", "anna")) == (403, "private-tournament")


def test_players_are_told_of_the_round_and_the_director_of_its_deadline(mail, cup):
    cup = cup()
    for name in "anna", "bela", "judit":
        cup.club.store.contacts.change(name, email=f"{name}@example.org")
    (game,) = cup.start(deadline=stamp(int(time.time()) + 2))
    cup.work()
    told = {each["To"]: text_of(each) for each in mail}
    assert "You have a bye." in told["anna@example.org"]
    assert f"against sam: hexlog join {game['id']}" in told["bela@example.org"]
    cup.join(game)
    time.sleep(2.1)
    cup.work()
    (briefing,) = (text_of(each) for each in mail if each["To"] == "judit@example.org")
    assert re.search(r"bela as russia: 0 industrial centres wrecked, \d seconds used", briefing)
    assert len(cup.club.get("judit", "/v1/tournaments?waiting=me").json["tournaments"]) == 1
    cup.order("judit", "extend", deadline=stamp(int(time.time()) + 86_400)[:10])
    assert cup.club.get("judit", "/v1/tournaments?waiting=me").json["tournaments"] == []


@pytest.mark.parametrize(("sender", "reason"), [("judit", "awarded"), ("bela", "resignation")])
def test_a_withdrawal_ends_the_game_in_the_senders_own_name(cup, sender, reason):
    cup = cup()
    (game,) = cup.start()
    path = cup.join(game)
    assert problem(cup.order("sam", "withdraw", player="bela")) == (403, "not-the-director")
    cup.order(sender, "withdraw", player="bela")
    assert cup.club.get("sam", path).json["result"]["reason"] == reason
    assert {*cup.start()[0]["seats"].values()} == {"anna", "sam"}


def test_entries_close_but_a_stand_in_can_still_accept(cup):
    cup = cup(["anna", "bela"], format="swiss", rounds=2)
    cup.order("judit", "invite", player="sam", stand_in=True)
    assert "not a stand-in" in cup.order("judit", "start-round", stand_ins=["sam"]).json["detail"]
    cup.start()
    assert problem(cup.order("judit", "enter")) == (422, "entries-closed")
    assert cup.order("sam", "enter").json["entrants"][-1]["stand_in"]


def test_a_stranger_cannot_read_a_private_event_by_previewing_an_entry(cup):
    cup = cup(["anna"], public=False)
    assert problem(cup.order("sam", "enter", "?preview=true")) == (403, "private-tournament")


def test_a_game_that_both_have_left_is_a_double_forfeit(cup):
    cup = cup(["anna", "bela"])
    cup.start()
    cup.order("anna", "withdraw")
    view = cup.order("judit", "withdraw", player="bela").json
    (match,) = view["rounds"][0]["matches"]
    assert (match["decided_by"], match["games"][0]["ending"]) == ("double-forfeit",) * 2
    assert (view["status"], view["winner"]) == ("ended", None)


def test_the_results_name_a_substitute(cup):
    cup = cup(["anna", "bela"])
    (game,) = cup.start()
    cup.join(game)
    cup.send("judit", game, type="replace-player", side="russia", player="sam", reasons="Ill.")
    cup.send("bela", game, type="resign")
    cup.work()
    (row,) = csv.DictReader(cup.get("/results.csv").text.splitlines())
    assert (row["winner"], row["first_substitute"], row["second_substitute"]) == ("anna", "sam", "")


def test_a_roster_that_loses_a_race_is_coded_and_counted_once(mail, cup, monkeypatch):
    cup = cup([])
    store, append = cup.club.store, Logs.append

    def overtaken(logs, new):
        monkeypatch.setattr(Logs, "append", append)
        assert cup.order("anna", "enter").status_code == 200
        append(logs, new)

    monkeypatch.setattr(Logs, "append", overtaken)
    roster = "name,email\n" + "".join(f"P{n},p{n}@example.org\n" for n in range(10))
    answer = cup.club.post("judit", f"{cup.path}/roster", roster.encode()).json
    assert (len(answer["invitations"]), answer["players"]) == (10, 1)
    assert len(store.invitations.of(answer["id"])) == 10
    assert len(store.redis.keys(keys.admission("*"))) == 10
    assert store.counts.used("invitations", "judit")[0] == 10


def test_a_roster_past_the_daily_limit_uses_none_of_it(mail, cup):
    cup = cup([])
    cup.club.store.counts.add("invitations", "judit", 60, 299)
    roster = b"name,email\nP1,p1@example.org\nP2,p2@example.org"
    refused = cup.club.post("judit", f"{cup.path}/roster", roster)
    assert problem(refused) == (429, "too-many-invitations")
    assert cup.club.post("judit", f"{cup.path}/roster", roster[:28]).status_code == 200


def test_a_games_short_chain_of_dice_is_renewed_before_it_is_spent(cup, monkeypatch):
    monkeypatch.setattr("engine.table.live.umpire._SPARE_LINKS", SHORT_CHAIN - 1)
    cup = cup(["anna", "bela"], title="freeform")
    path = cup.join(*cup.start())
    cup.club.order("anna", path, "roll 2d6 for luck")
    secrets = cup.club.store.logs.dice(path.rpartition("/")[2])
    assert [each.length for each in secrets] == [SHORT_CHAIN, CHAIN_LENGTH]
    cup.join(*cup.get("/unfinished").json["games"])
    assert cup.club.order("anna", path, "roll 2d6 for more").status_code == 200
    assert cup.club.order("anna", path, 'move "On."', "?preview=true").status_code == 200


def test_a_preview_of_terms_checks_them_and_creates_nothing(cup):
    club, path = cup([]).club, "/v1/tournaments?preview=true"
    terms = {"name": "Cup", "title": "freeform", "format": "swiss", "points": {"win": 3}}
    answer = club.post("anna", path, terms | {"stand_in": "SAM"})
    assert answer.status_code == 200
    view = answer.json
    assert (view["points"]["draw"], view["stand_in"], view["receipt"]) == (1.5, "sam", None)
    assert club.get("anna", f"/v1/tournaments/{view['id']}").status_code == 404
    assert club.get("sam", "/v1/tournaments?waiting=me").json["tournaments"] == []
    assert club.post("anna", path, terms | {"third_place": True}).status_code == 422


def test_text_that_shows_nothing_is_refused(cup):
    cup = cup()
    (game,) = cup.start()
    for kind, fields in (
        ("award", {"game": game["id"], "winner": "anna", "reasons": "\u200b"}),
        ("disqualify", {"player": "anna", "reasons": "  "}),
        ("close", {"reasons": "\n"}),
        ("write-up", {"text": " "}),
    ):
        answer = cup.order("judit", kind, **fields)
        assert answer.status_code == 422
        assert "spaces alone say nothing" in answer.json["detail"]
