import json

import pytest

from engine.record.file import read_record
from reports.pdf import make_report
from service.games import bot
from tests.service.cli.test_own_games import text_of
from tests.service.club import game_id, problem


def inboxes(club):
    return [p for p in ("anna", "bela") if club.get(p, "/v1/games?waiting=me").json["games"]]


def test_open_bids_seat_the_players_and_the_report_names_the_house_rule(club):
    path = club.start(bids={"method": "open", "first": "allies"})
    assert inboxes(club) == ["bela"]
    assert club.get("bela", f"{path}/actions").json["orders"] == [
        *("bid 0 for russia", "bid 0 for allies", "pass-bid")
    ]
    club.order("bela", path, "bid 2 for Russia\nnote Beat that.")
    assert inboxes(club) == ["anna"]
    assert club.get("anna", path).json["bidding"]["high_bid"] == {"side": "russia", "points": 2}
    passing = {"after": club.seq(path), "orders": "pass"}
    once, again = (
        club.post("anna", f"{path}/commands", passing, {"Idempotency-Key": "k"}) for _ in range(2)
    )
    assert (once.status_code, once.json) == (200, again.json)
    game = club.get("anna", path).json
    assert game["seats"] == {"russia": "bela", "allies": "anna"}
    assert game["bidding"]["handicap"] == {"side": "russia", "points": 2}
    assert inboxes(club) == sorted(game["seats"][side] for side in game["waiting_for"])
    club.order("anna", path, "resign")
    assert club.get("anna", path).json["result"]["winner"] == "russia"
    report = text_of(make_report(read_record(club.get("anna", f"{path}/record").data)))
    assert "A house rule: open bids" in report and "bela (bidding)" in report
    assert "Russia gave the Allies 2 points on the victory roll" in report


def test_after_a_change_of_seats_each_reads_only_their_new_side(club):
    seats = {"russia": "anna", "chechens": "bela"}
    path = club.create(title="beartrap", seats=seats, bids="sealed").headers["Location"]
    for side, player in seats.items():
        club.post(player, f"{path}/join", {"side": side, "seed": player})
    club.order("anna", path, "bid 3.5 for chechens")
    for route in "", "/events", "/story", "/record", "/actions", "/scene":
        seen = club.get("bela", path + route)
        assert seen.status_code == 200
        assert "3.5 victory" not in seen.text and '"halves":7' not in seen.text
    assert '"halves":7' in club.get("anna", f"{path}/events").text
    club.order("bela", path, "bid 1 for chechens")
    assert club.get("anna", path).json["state"]["victory_points"]["russia"] == 3.5
    for player in seats.values():
        club.order(player, path, "standing defaults")
    for side, player in ("russia", "bela"), ("chechens", "anna"):
        entries = club.get(player, f"{path}/events").json["entries"]
        start = next(e["seq"] for e in entries if "sides-taken" in json.dumps(e))
        secret = [e for e in entries[start:] if "audience" in e]
        assert secret and all(("body" in e) == (e["audience"] == [side]) for e in secret)


def test_the_bot_passes_and_plays_the_side_that_is_left(club):
    created = club.create(seats={"russia": "anna", "allies": bot.BOT}, bids="open")
    path, writer = created.headers["Location"], club.service.writer

    def turn(game):
        follows = game.table.hash
        writer.append(game, follows, bot.play(writer.umpire(game)))

    club.post("anna", f"{path}/join", {"side": "russia", "seed": "anna"})
    writer.update(game_id(path), turn)
    assert club.get("anna", f"{path}/suggestion").json["command"] == {"type": "pass-bid"}
    club.order("anna", path, "bid 1 for allies")
    writer.update(game_id(path), turn)
    game = club.get("anna", path).json
    assert (game["seats"]["russia"], game["waiting_for"]) == (bot.BOT, ["allies"])


@pytest.mark.parametrize(
    "bids",
    [
        *("dutch", True, {}, {"method": "open", "step": 0.5}, {"method": "open", "step": 0.3}),
        *({"method": "open", "step": 1e308}, {"method": "sealed", "ties": 10**30}),
    ],
)
def test_bad_terms_are_refused(club, bids):
    assert problem(club.create(bids=bids))[0] == 422
