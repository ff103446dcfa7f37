"""What a witness answers, and what a host checks before it names one."""

import pytest

from engine.record.canon import plain
from engine.record.shares import Terms
from engine.record.signatures import Signer
from service.store import share_requests
from tests.service.club import SIGNER, problem
from tests.service.witnessed import roll, ruling

STRANGER = Signer(b"s" * 32)


@pytest.fixture(autouse=True)
def on_redis(witness, real_store):
    witness.restart(real_store, witness_games=2)


def request(n=1, hash="a" * 64, game="game", host=SIGNER):
    return plain(Terms(host.key, game, n, hash).request(host))


def ask(witness, body):
    return witness.app.test_client().post("/v1/witness/shares", json=body)


def last(witness, key=SIGNER.key, game="game"):
    return witness.app.test_client().get(f"/v1/witness/{key}/{game}")


def test_the_same_terms_get_the_same_share_and_others_a_409_with_the_last(witness):
    assert last(witness).json == {"n": 0, "request": None, "share": None}
    first, fifth = (ask(witness, request(n)).json["share"] for n in (1, 5))
    assert Terms(SIGNER.key, "game", 1, "a" * 64).answered_by(witness.signer.key, first)
    assert ask(witness, request(1)).json == {"share": first}
    told = {"n": 5, "request": request(5), "share": fifth}
    for other in request(1, "b" * 64), request(5, "b" * 64), request(3):
        refused = ask(witness, other)
        assert problem(refused) == (409, "share-taken")
        assert refused.json.items() >= told.items()
    assert last(witness).json == told


def test_only_a_listed_hosts_own_requests_are_answered(witness):
    assert problem(ask(witness, request(host=STRANGER))) == (403, "unknown-host")
    assert problem(ask(witness, request() | {"n": 2})) == (422, "bad-signature")
    assert last(witness).json["n"] == last(witness, STRANGER.key).json["n"] == 0


def test_what_one_host_can_store_is_bounded(witness, real_store, monkeypatch):
    monkeypatch.setattr(share_requests, "REMEMBERED", 3)

    def size():
        return sum(map(real_store.redis.hlen, real_store.redis.scan_iter("hexlog:*")))

    sizes = [ask(witness, request(n)).status_code == 200 and size() for n in range(1, 10)]
    assert sizes[1] < sizes[2] == sizes[-1]
    assert problem(ask(witness, request(1)))[0] == 409
    assert ask(witness, request(game="second")).status_code == 200
    assert problem(ask(witness, request(game="third"))) == (429, "too-many-games")
    assert ask(witness, request(2**53 - 1)).status_code == 200
    assert problem(ask(witness, request(2**53 - 2)))[0] == 409


@pytest.mark.parametrize(
    "wrong",
    [
        *({"n": n} for n in (0, 2**53, "1", 1.5, True)),
        *({"game": game} for game in ("", "a:b", "game\n", "g" * 65)),
        *({"hash": hash} for hash in ("A" * 64, "a" * 63 + "\n", "a" * 62, None)),
    ],
    ids=str,
)
def test_a_misshapen_request_is_refused_though_it_is_signed(witness, wrong):
    terms = {"key": SIGNER.key, "game": "game", "n": 1, "hash": "a" * 64} | wrong
    signature = SIGNER.sign(terms | {"format": "hexlog-share-request"})
    refused = ask(witness, terms | {"signature": signature})
    assert refused.json["code"] == "invalid-request", refused.json


def test_an_odd_path_finds_no_share(witness):
    ask(witness, request())
    assert last(witness, f"{SIGNER.key}:game", "n").json["n"] == 0


def test_a_host_names_only_a_listed_witness_that_will_have_it(club, witness, hook):
    unlisted, path = f"http://{hook.host}", club.start()
    assert problem(club.create(witness=unlisted)) == (422, "unknown-witness")
    for named in unlisted, witness.named | {"url": unlisted}:
        body = club.sign("judit", path, ruling("set-witness", witness=named))
        assert problem(club.submit("judit", path, body)) == (422, "unknown-witness")
    witness.fault = "down"
    assert problem(club.create()) == (503, "witness-unavailable")
    witness.fault, witness.signer = None, SIGNER
    witness.restart(witness.store)
    assert problem(club.create()) == (422, "bad-witness")


def test_a_share_under_another_key_is_not_logged(club, witness):
    path, witness.signer = club.start(), STRANGER
    witness.restart(witness.store)
    assert club.play("anna", path, roll())["pending"]
    assert not club.entries(path, "share")
