"""Each kind of bad input gets a clear 4xx, and writes nothing."""

import pytest
from redis import Redis

from service.store import Store
from tests.service.club import SEATS, note, of_type, problem

NOTE = b'[{"type": "note", "text": "x"}]'
SUBMISSIONS = [
    (b'{"after": 3,', 400, "malformed-json"),
    (b'{"after": "\xff"}', 400, "malformed-json"),
    (b'{"after": NaN}', 400, "malformed-json"),
    (b'{"after": 3, "commands": [{"type": "note", "text": "\\ud800"}]}', 400, "malformed-json"),
    (b"[" * 100_000, 400, "malformed-json"),
    (b'{"commands": %b}' % (b"[" * 40 + b"]" * 40), 400, "malformed-json"),
    (b'{"after": %b}' % (b"9" * 5000), 400, "malformed-json"),
    (b" " * 2_000_000, 413, "too-large"),
    (b"", 422, "invalid-request"),
    (b"null", 422, "invalid-request"),
    (b"[]", 422, "invalid-request"),
    *(
        (b'{"after": %b, "commands": %b}' % (after, NOTE), 422, "invalid-request")
        for after in (b"3.0", b'"3"', b"true", b"-1", b"null", b"9" * 30)
    ),
    ({"commands": [note()]}, 422, "invalid-request"),
    ({"after": 3, "commands": [note()], "extra": 1}, 422, "invalid-request"),
    ({"after": 3, "commands": []}, 422, "invalid-request"),
    ({"after": 3, "commands": note()}, 422, "invalid-request"),
    ({"after": 3, "commands": [note()] * 1001}, 422, "invalid-request"),
    *(
        ({"after": 3, "commands": [note(), command]}, 422, "malformed-command")
        for command in (
            None,
            "resign",
            {},
            {"type": "start"},
            {"type": ["note"]},
            {"type": "note", "text": 5},
            {"type": "note", "text": "x" * 10_001},
            {"type": "resign", "really": True},
        )
    ),
    ({"after": 10**9, "commands": [note()]}, 409, "stale"),
]
GAMES = [
    ({"title": "chess"}, "unknown-title"),
    ({"seats": {"russia": "anna", "allies": "nobody"}}, "unknown-player"),
    ({"judge": "nobody"}, "unknown-player"),
    ({"judge": "ANNA"}, "invalid-request"),
    ({"seats": {"russia": "anna"}}, "invalid-request"),
    ({"seats": {"russia": "anna", "allies": "Anna"}}, "invalid-request"),
    ({"seats": {"russia": 1, "allies": "bela"}}, "invalid-request"),
    ({"seats": ["anna", "bela"]}, "invalid-request"),
    ({"scenario": "waterloo"}, "invalid-request"),
    ({"options": {"fog": True}}, "invalid-request"),
    ({"options": [1]}, "invalid-request"),
    ({"public": "yes"}, "invalid-request"),
    ({"public": 1}, "invalid-request"),
    ({"colour": "red"}, "invalid-request"),
]


def test_bad_submissions(club):
    path = club.start()
    before = club.contents()
    for body, *expected in SUBMISSIONS:
        answer = club.post("anna", f"{path}/commands", body)
        assert list(problem(answer)) == expected, str(body)[:100]
        assert answer.json.get("index") == (1 if "malformed-command" in expected else None)
    assert club.contents() == before


def test_bad_games(club):
    before = club.contents()
    for fields, code in GAMES:
        assert problem(club.create(**fields)) == (422, code), fields
    assert club.contents() == before


def test_a_seat_that_is_given_twice_is_not_taken_for_one(club):
    body = b'{"title": "freeform", "seats": {"Red": "anna", "Red": null, "Blue": null}}'
    answer = club.post("anna", "/v1/games", body)
    assert problem(answer) == (422, "invalid-request")
    assert answer.json["detail"] == "The name Red is given twice. Give it once."
    assert club.post(None, "/v1/players", b'{"name": "eve", "name": "eva"}').json["name"] == "eva"


def test_a_wrong_field_is_named(club):
    answer = club.post(None, "/v1/players", {"nmae": "eva"})
    assert answer.json["errors"].keys() == {"name", "nmae"}


def test_bad_queries_and_paths(club):
    path = club.start()
    before = club.contents()
    for query in ("?at=0", "?at=x", "?at=" + "9" * 30, "/events?after=-1", "/events?limit=0"):
        assert problem(club.get("anna", path + query)) == (422, "invalid-request")
    assert problem(club.get("anna", f"{path}?at=99999")) == (422, "no-such-entry")
    assert problem(club.send("anna", path, note(), query="?preveiw=true"))[0] == 422
    assert problem(club.send("anna", path, note(), key="k" * 256))[0] == 422
    assert problem(club.get("anna", "/v1/games/%00%ff")) == (404, "no-such-game")
    assert problem(club.get("anna", "/v1/jobs/nothing")) == (404, "not-found")
    assert problem(club.post("anna", "/v1/titles")) == (405, "method-not-allowed")
    assert club.contents() == before


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic YTpi", "Bearer é"])
def test_a_bad_token(club, header):
    path = club.start(public=True)
    before = club.contents()
    body = {"after": club.seq(path), "commands": [note()]}
    answer = club.post(None, f"{path}/commands", body, {"Authorization": header})
    assert problem(answer) == (401, "bad-token")
    assert answer.headers["WWW-Authenticate"] == "Bearer"
    assert club.contents() == before


def test_playing_out_of_turn_or_with_the_enemys_unit(club):
    path = club.start()
    mover, move = club.play_until(path, of_type("move"))
    [other] = set(SEATS.values()) - {mover}
    state = club.get(mover, path).json["state"]
    enemy = next(u["id"] for u in state["units"] if SEATS[u["side"]] == other and u.get("hex"))
    before = club.contents()
    assert problem(club.send(other, path, move)) == (422, "not-your-turn")
    answer = club.send(mover, path, note(), move | {"unit": enemy})
    assert problem(answer) == (422, "illegal-command")
    assert answer.json["index"] == 1 and answer.json["rule"]
    assert club.contents() == before


def test_without_redis_the_answer_is_503(club, tmp_path):
    club.store = Store(Redis.from_url(f"unix://{tmp_path}/none"))
    club.restart()
    assert problem(club.get(None, "/healthz")) == (503, "store-unavailable")
    assert problem(club.create()) == (503, "store-unavailable")


def test_a_detail_names_a_field_in_words_and_errors_keeps_its_path(club):
    answer = club.create(clock={"answer": "soon"}, seats={"russia": 1, "allies": "bela"}).json
    assert answer["errors"].keys() == {"clock.answer", "seats.russia.value"}
    assert "The name of the player for russia must be text." in answer["detail"]
    assert "The time to answer of the clock must be a number of seconds" in answer["detail"]


@pytest.mark.parametrize(
    ("terms", "detail"),
    [
        ({"seats": {"allies": ""}}, "The name of the player for allies must not be empty."),
        ({"seats": {"a" * 201: None}}, "A seat's name must have at most 200 characters, not 201."),
        ({"judge": "j" * 1200}, "The judge must have at most 200 characters, not 1,200."),
        ({"title": None}, "The title must be given."),
    ],
)
def test_a_detail_is_a_sentence(club, terms, detail):
    assert (
        club.post("anna", "/v1/games", {"title": "x", "seats": {}} | terms).json["detail"] == detail
    )


def test_how_to_call_is_in_the_hint(club):
    answer = club.get(None, "/v1/me")
    assert problem(answer) == (401, "no-token") and "Bearer TOKEN" in answer.json["hint"]
