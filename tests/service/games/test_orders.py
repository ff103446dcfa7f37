"""Orders as text, standing orders, take-backs and tokens, through the API."""

import pytest

from tests.engine.table.live.test_submission import SET_UP
from tests.service.club import of_type, problem


def test_a_text_is_played_and_what_must_wait_comes_back_as_text(club):
    path = club.start()
    text = SET_UP + "cyber 3\nBUY 8 cas\nend replacement"
    answer = club.order("anna", path, text).json
    assert (answer["accepted"], len(answer["remaining"])) == (15, 2)
    assert answer["unplayed"] == "buy 8 cas\nend replacement\n"


def test_a_refusal_gives_the_line_and_what_was_dropped(club):
    path = club.start()
    refused = club.order(
        "anna", path, "# set-up\n\ndeploy RU-25 RU-27 in 1318\ndeploy RU-9A in 2017"
    )
    assert problem(refused) == (422, "illegal-command")
    assert (refused.json["line"], refused.json["index"]) == (4, 2)
    answer = club.order("anna", path, SET_UP + "cyber 7\nnote unsaid").json
    assert (answer["refused"]["line"], answer["unplayed"]) == (8, 'cyber 7\nnote "unsaid"\n')


@pytest.mark.parametrize("query", ["", "?preview=true"])
def test_one_misspelt_line_stops_the_whole_text(club, query):
    path = club.start()
    before = club.contents()
    answer = club.order("anna", path, SET_UP + "cyber 3\nmove RU-4 too 1916\nend combt", query)
    assert problem(answer) == (422, "bad-orders")
    assert [(m["line"], m["nearest"]) for m in answer.json["mistakes"]] == [
        (9, "to"),
        (10, "combat"),
    ]
    assert club.contents() == before


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"orders": "# nothing\n"},
        {"orders": 5},
        {"orders": "resign", "commands": [{"type": "resign"}]},
    ],
)
def test_a_submission_has_either_commands_or_orders(club, body):
    path = club.start()
    answer = club.post("anna", f"{path}/commands", {"after": club.seq(path)} | body)
    assert problem(answer) == (422, "invalid-request")


def test_the_preview_of_an_attack_has_its_odds_and_the_gaps_in_standing_orders(club):
    path = club.start()
    player, attack = club.play_until(path, of_type("attack"))
    text = f"standing defaults\nask ma\nattack {attack['hex']} with {' '.join(attack['units'])}"
    seen = club.order(player, path, text, "?preview=true").json
    assert (seen["accepted"], seen["unplayed"]) == (1, text.splitlines()[-1] + "\n")
    assert sum(seen["forecast"]["chances"].values()) == pytest.approx(1)
    assert {"odds", "modifiers", "column"} <= seen["forecast"].keys()
    assert [gap["kind"] for gap in seen["standing"]["uncovered"]] == ["mobile-assault"]
    assert club.get(player, f"{path}/actions").json["standing"]["orders"] == []


def test_standing_orders_are_for_their_owner_until_the_game_ends(club):
    path = club.start()
    assert (
        "never interdict"
        in club.order("bela", path, "standing defaults\nma all hold").json["warnings"][0]
    )
    assert (
        club.get("bela", f"{path}/actions").json["standing"]["orders"][1] == "standing ma all hold"
    )
    routes = [f"{path}{each}" for each in ("", "/actions", "/events", "/record")]
    assert not any('"mobile-assaults"' in club.get("anna", route).text for route in routes)
    assert club.get("anna", f"{path}/actions").json["standing"]["orders"] == []
    club.order("anna", path, "resign")
    assert '"mobile-assaults"' in club.get("anna", f"{path}/events").text


def test_listed_actions_come_with_text_that_can_be_sent(club):
    path = club.start()
    listed = club.get("anna", f"{path}/actions").json
    answer = club.order("anna", path, listed["orders"][3]).json
    assert answer["entries"][0]["body"]["command"] == listed["commands"][3]


def test_an_offer_to_take_back_reaches_the_inbox_of_one_who_is_not_to_play(club):
    path = club.start()
    club.order("anna", path, "deploy RU-25 in 1318\noffer-take-back")
    (game,) = club.get("bela", "/v1/games?waiting=me").json["games"]
    club.order("bela", path, f"accept-take-back {game['take_back']['seq']}")
    assert club.get("bela", "/v1/games?waiting=me").json["games"] == []
    assert "RU-25" in club.get("anna", f"{path}/actions").json["units"]


def test_a_rotated_token_replaces_the_old(club):
    new = club.post("anna", "/v1/me/token").json["token"]
    assert problem(club.get("anna", "/v1/me")) == (401, "bad-token")
    club.tokens["anna"] = new
    assert club.get("anna", "/v1/me").json["name"] == "anna"


def test_a_reissued_token_is_recorded_in_running_games_only(club):
    running, over = club.start(), club.start()
    club.order("anna", over, "resign")
    length = club.seq(over)
    old, club.tokens["anna"] = club.tokens["anna"], club.service.setup.reissue_token("ANNA").token
    last = club.get("bela", f"{running}/events").json["entries"][-1]["body"]
    assert (last["command"], last["via"]) == (
        {"type": "token-reissued", "player": "anna"},
        "operator",
    )
    assert club.seq(over) == length
    assert club.store.players.holding(old) is None


@pytest.mark.parametrize(
    "clock", [{}, {"answer": "3 weeks"}, {"answer": "1d", "bank": "9d"}, {"answer": 0}]
)
def test_a_senseless_clock_is_refused(club, clock):
    assert problem(club.create(clock=clock)) == (422, "invalid-request")


def test_a_list_for_a_chit_is_filed_as_json_and_only_its_owner_hears_of_a_skipped_line(club):
    seats = {"russia": "anna", "chechens": "bela"}
    path = club.create(title="beartrap", seats=seats).headers["Location"]
    for side, player in seats.items():
        club.post(player, f"{path}/join", {"side": side, "seed": player})
    moves = [{"type": "move", "unit": "T80-1", "to": "1913"}, {"type": "convoy"}]
    lines = [{"type": "on-chit", "chit": "3/131", "command": each} for each in moves]
    club.send("anna", path, {"type": "standing", "orders": lines})
    filed = club.get("anna", f"{path}/actions").json["standing"]["orders"]
    assert filed[1] == "standing on 3/131 turn 1 convoy"
    (warning,) = club.order("anna", path, "plan 3/131").json["warnings"]
    assert warning.startswith('The line "on 3/131 turn 1 move T80-1 to 1913" was skipped')
    assert club.get("anna", f"{path}/actions").json["standing"]["warnings"] == [warning]
    for player, told in ("anna", True), ("bela", False):
        assert (b"move T80-1 to 1913" in club.get(player, f"{path}/events").data) == told
