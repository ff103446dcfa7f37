"""A write that is sent again under its key is not made again, and no token is ever lost."""

import pytest
from redis import TimeoutError

from tests.service.club import SEATS, problem
from tests.service.cup import Cup

KEY = {"Idempotency-Key": "5f1c0b0e"}


def twice(club, player, path, body=None):
    first = club.post(player, path, body, KEY)
    before = club.contents()
    second = club.post(player, path, body, KEY)
    assert first.status_code == second.status_code < 300, second.json
    assert club.contents() == before
    return first.json, second.json


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/games", {"title": "visegrad", "seats": SEATS}),
        ("/v1/tournaments", {"name": "Cup", "title": "visegrad"}),
        ("/v1/players", {"name": "eva"}),
        ("/v1/me/token", None),
        ("{game}/reports", None),
        ("{game}/audits", None),
    ],
)
def test_a_retry_gets_what_the_first_try_made(club, path, body):
    first, second = twice(club, "anna", path.format(game=club.start()), body)
    assert first == second


def test_a_key_is_one_players_for_one_request_unless_that_was_refused(club):
    def create(player, title):
        return club.post(player, "/v1/games", {"title": title, "seats": SEATS}, KEY)

    assert problem(create("anna", "chess")) == (422, "unknown-title")
    assert create("anna", "visegrad").json["id"] != create("bela", "visegrad").json["id"]
    assert problem(create("anna", "freeform")) == (422, "idempotency-key-reused")


def test_a_join(club):
    first, second = twice(
        club, "anna", club.create().headers["Location"] + "/join", {"side": "russia", "seed": "x"}
    )
    assert first == second


def test_a_tournaments_commands(real_store, tmp_path, monkeypatch):
    monkeypatch.setenv("HEXLOG_DATA", str(tmp_path))
    cup = Cup(real_store, tmp_path)
    club, path = cup.club, f"{cup.path}/commands"
    twice(club, "judit", f"{cup.path}/roster", b"name\nEva\n")
    started, _ = twice(club, "judit", path, {"command": {"type": "start-round"}})
    game = next(g["id"] for match in started["rounds"][0]["matches"] for g in match["games"])
    award = {"command": {"type": "award", "game": game, "winner": "russia", "reasons": "Why not."}}
    seqs = set()
    for _ in range(2):
        assert club.post("judit", path, award, {"Idempotency-Key": "another"}).status_code == 200
        seqs.add(real_store.logs.head(game))
    assert len(seqs) == 1


def stored_and_unanswered(monkeypatch, players, step):
    real = getattr(players, step)

    def hang(*arguments):
        real(*arguments)
        raise TimeoutError

    monkeypatch.setattr(players, step, hang)


@pytest.mark.parametrize(("step", "status"), [("add_token", 503), ("revoke_all_but", 200)])
def test_if_redis_hangs_while_a_token_is_replaced(club, monkeypatch, step, status):
    with monkeypatch.context() as patch:
        stored_and_unanswered(patch, club.store.players, step)
        answer = club.post("anna", "/v1/me/token")
    assert answer.status_code == status
    club.tokens["anna"] = answer.json.get("token", club.tokens["anna"])
    assert club.post("anna", "/v1/me/token").status_code == 200
    assert club.get("anna", "/v1/me").status_code == 401
    assert club.store.redis.hvals("hexlog:tokens").count(b"anna") == 1


def test_if_redis_hangs_while_a_player_registers(club, monkeypatch):
    stored_and_unanswered(monkeypatch, club.store.players, "add")
    answer = club.post(None, "/v1/players", {"name": "eva"})
    club.tokens["eva"] = answer.json["token"]
    assert answer.status_code == 503 and club.get("eva", "/v1/me").json["name"] == "eva"


def test_a_dead_token_gets_no_new_one_under_another_key(club):
    club.post("anna", "/v1/me/token", None, KEY)
    assert club.post("anna", "/v1/me/token", None, {"Idempotency-Key": "x"}).status_code == 401
