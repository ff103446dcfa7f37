import pytest

from service.hosting.folder import DataFolder
from service.store.worker import work_off
from tests.service.club import of_type, problem


def test_the_story_is_the_same_whole_and_in_parts_and_marks_what_was_taken_back(club):
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    first = club.get(player, f"{path}/story").json
    club.send(player, path, move, {"type": "take-back"})
    whole, rest = (club.get(player, f"{path}/story?after={n}").json for n in (0, first["seq"]))
    assert whole["steps"] == first["steps"] + rest["steps"]
    assert rest["steps"][0]["lines"][0]["trail"]
    [(start, end)] = rest["taken_back"]
    assert start == rest["steps"][0]["seq"] < rest["steps"][0]["through"] <= end
    then = club.get(player, f"{path}/scene?at={rest['steps'][0]['through']}").json
    where = {unit["id"]: unit["hex"] for unit in then["units"]}[move["unit"]]
    assert where == rest["steps"][0]["lines"][0]["trail"][-1]
    assert f'data-unit="{move["unit"]}" data-hex="{where}"' in then["counters_svg"]


def test_the_story_keeps_a_secret_from_the_other_side(club):
    path = club.start()
    club.play_until(path, of_type("cyber"))
    club.send("anna", path, {"type": "cyber", "level": 3})
    told = {name: club.get(name, f"{path}/story").text for name in ("anna", "bela", "judit")}
    assert [name for name in told if "sealed a Cyberwar Level of 3" in told[name]] == [
        "anna",
        "judit",
    ]
    assert problem(club.get("anna", f"{path}/suggestion")) == (403, "no-advice")


@pytest.mark.parametrize("title", ["visegrad", "beartrap", "freeform"])
def test_each_title_has_an_aid(club, title):
    aid = club.get(None, f"/v1/titles/{title}/aid").text
    assert "<table>" in aid
    assert "<a " not in aid


def test_a_worker_plays_the_bot_which_grants_take_backs(club, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    club.restart(DataFolder(tmp_path).signer())
    assert problem(club.post(None, "/v1/players", {"name": "@bot"})) == (422, "bad-name")
    path = club.create(seats={"russia": "@bot", "allies": "anna"}, judge=None).headers["Location"]
    club.post("anna", f"{path}/join", {"side": "allies", "seed": "x"})
    work_off(club.store)
    game = club.get("anna", path).json
    assert (game["state"]["turn"], game["waiting_for"]) == (1, ["allies"])
    club.send("anna", path, club.get("anna", f"{path}/suggestion").json["command"])
    club.send("anna", path, {"type": "offer-take-back"})
    work_off(club.store)
    assert "agreed to take back" in club.get("anna", f"{path}/story").text
    club.send("anna", path, {"type": "award", "winner": "allies", "reasons": "Please."})
    work_off(club.store)
    assert club.get("anna", f"{path}/audit").json["verdict"] == "sound"


def test_the_scene_lists_overlays_which_show_any_moment(club):
    path = club.start()
    player, move = club.play_until(path, of_type("move"))
    before = club.seq(path)
    club.send(player, path, move)
    scene = club.get(player, f"{path}/scene").json
    for name in scene["overlays"]:
        assert club.get("judit", f"{path}/overlays/{name}").json["hexes"]
    zone = f"{path}/overlays/russian-zones-of-control?unit={move['unit']}"
    now, then = (club.get("bela", zone + at).json for at in ("", f"&at={before}"))
    where = {unit["id"]: unit["hex"] for unit in scene["units"]}[move["unit"]]
    assert (now["unit"], now["sources"]) == (move["unit"], [where])
    assert then["sources"] != [where]
    assert problem(club.get("anna", f"{path}/overlays/weather")) == (404, "unknown-overlay")


def test_standing_orders_are_listed_for_their_own_side_alone_and_one_can_be_removed(club):
    path = club.start()
    club.order("bela", path, "standing lose weakest\nstanding cyber 3")
    sheet = club.get("bela", f"{path}/standing-orders").json
    assert sheet["labels"] == ["Lose the weakest units first", "Seal Cyberwar Level 3"]
    assert club.get("anna", f"{path}/standing-orders").json["labels"] == []
    assert problem(club.get("judit", f"{path}/standing-orders")) == (403, "not-seated")
    club.send("bela", path, sheet["filed"] | {"orders": sheet["filed"]["orders"][1:]})
    assert club.get("bela", f"{path}/standing-orders").json["labels"] == sheet["labels"][1:]
