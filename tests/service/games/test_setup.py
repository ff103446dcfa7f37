"""Players, games, invitations, and who may read what."""

import re

import pytest

from tests.service.club import SEATS, game_id, note, problem

READS = ["", "/actions", "/events", "/record", "/map.svg"]


@pytest.mark.parametrize("name", ["Łukasz Żółć", "Dvořák", "Győző", "Пётр", "o'neil_2"])
def test_a_name_is_registered_once(club, name):
    first = club.post(None, "/v1/players", {"name": name})
    assert (first.status_code, first.json["name"]) == (201, name)
    assert problem(club.post(None, "/v1/players", {"name": name.upper()})) == (409, "name-taken")


@pytest.mark.parametrize(
    "name", [" a", "a ", "a  b", "a\nb", "a\x1b[2J", "a\u202e", "=1", "x" * 65]
)
def test_a_name_that_could_mislead_is_refused(club, name):
    assert problem(club.post(None, "/v1/players", {"name": name})) == (422, "bad-name")


def test_play_starts_when_every_seat_has_joined(club):
    created = club.create(seats={"russia": "ANNA", "allies": "bela"})
    path = created.headers["Location"]
    assert (created.status_code, created.json["status"]) == (201, "open")
    assert created.json["seats"] == SEATS
    first = club.post("anna", f"{path}/join", {"side": "russia", "seed": "ősz"})
    assert (first.json["status"], first.json["waiting_for"]) == ("open", ["allies"])
    again = club.post("anna", f"{path}/join", {"side": "russia", "seed": "other"})
    assert problem(again) == (409, "already-joined")
    stolen = club.post("anna", f"{path}/join", {"side": "allies", "seed": "x"})
    assert problem(stolen) == (403, "seat-taken")
    last = club.post("bela", f"{path}/join", {"side": "allies", "seed": "b"})
    assert last.json["status"] == "playing"
    assert last.json["receipt"]["seq"] == last.json["seq"]


def test_an_invitation_is_shown_to_the_creator_and_works_once(club):
    created = club.create(seats={"russia": "anna", "allies": None}, public=True)
    path, invitation = created.headers["Location"], created.json["invitations"]["allies"]
    for reader in ("judit", "sam", None):
        assert club.get(reader, path).json["invitations"] == {}
    assert invitation not in club.get("anna", f"{path}/record").text

    def join(player, **more):
        return club.post(player, f"{path}/join", {"side": "allies", "seed": "s"} | more)

    assert problem(join("bela")) == (403, "not-invited")
    assert problem(join("bela", invitation="ż" * 32)) == (403, "not-invited")
    assert problem(join("judit", invitation=invitation)) == (409, "second-seat")
    assert join("bela", invitation=invitation).json["seats"] == SEATS
    assert problem(join("sam", invitation=invitation)) == (403, "seat-taken")
    assert club.get("anna", path).json["invitations"] == {}


def test_an_invitation_is_good_for_one_seat_only(club):
    created = club.create(seats={"russia": None, "allies": None})
    body = {"side": "russia", "seed": "s", "invitation": created.json["invitations"]["allies"]}
    refused = club.post("bela", f"{created.headers['Location']}/join", body)
    assert problem(refused) == (403, "not-invited")


def test_a_private_game_is_closed_to_strangers(club):
    path = club.start()
    for route in READS:
        assert problem(club.get("sam", path + route)) == (403, "private-game")
        assert problem(club.get(None, path + route)) == (401, "no-token")
        for member in ("anna", "bela", "judit"):
            assert club.get(member, path + route).status_code == 200
    assert problem(club.get("sam", f"{path}/report.pdf")) == (403, "private-game")
    for route in ("/reports", "/audits"):
        assert problem(club.post("sam", path + route)) == (403, "private-game")
    assert problem(club.send("sam", path, note())) == (403, "private-game")
    assert club.get("sam", "/v1/games").json["games"] == []


def test_anyone_reads_a_public_game_but_only_players_play(club):
    path = club.start(public=True)
    assert [club.get(None, path + route).status_code for route in READS] == [200] * len(READS)
    assert [game["id"] for game in club.get(None, "/v1/games").json["games"]] == [game_id(path)]
    assert club.get("sam", "/v1/games?player=me").json["games"] == []
    assert problem(club.send("sam", path, note())) == (403, "not-seated")


def test_the_inbox_holds_the_games_that_wait_for_me(club):
    path = club.start()
    waiting = club.get("anna", path).json["waiting_for"]
    for side, player in SEATS.items():
        assert len(club.get(player, "/v1/games?waiting=me").json["games"]) == (side in waiting)
    club.send("anna", path, {"type": "resign"})
    for player in SEATS.values():
        assert club.get(player, "/v1/games?waiting=me").json["games"] == []
    [card] = club.get("judit", "/v1/games").json["games"]
    assert (card["status"], card["result"]["winner"]) == ("ended", "allies")


def test_games_are_paged(club):
    ids = {club.create().json["id"] for _ in range(3)}
    first = club.get("bela", "/v1/games?limit=2").json
    rest = club.get("bela", f"/v1/games?limit=2&cursor={first['next']}").json
    assert sorted(game["id"] for game in first["games"] + rest["games"]) == sorted(ids)
    assert rest["next"] is None


def test_the_openapi_document_is_whole(club):
    answer = club.get(None, "/openapi.json")
    document = answer.json
    for kind, name in re.findall(r'"#/components/(\w+)/([^"]+)"', answer.text):
        assert name in document["components"][kind]
    assert "visegrad.Resign" in document["components"]["schemas"]
    assert "/v1/games/{id}/commands" in document["paths"]
    [title] = [t for t in club.get(None, "/v1/titles").json["titles"] if t["id"] == "visegrad"]
    assert title["sides"] == list(SEATS)
