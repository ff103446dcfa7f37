"""`?wait=` on the events and on the inbox."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.api import waiters
from service.api.app import create_app
from service.wiring import Service
from tests.service.club import SIGNER, Club, note, problem
from tests.service.every_title import start
from tests.service.processes import eventually

INBOX = "/v1/games?waiting=me"
PASS = {"type": "pass"}


class Process:
    """Another API process on the club's store, with one slot."""

    def __init__(self, club, pool):
        other = Service(club.store, SIGNER, club.service.settings)
        self.club, self.pool, self.app = club, pool, create_app(other, slots=1)
        self.waiters = self.app.extensions["waiters"]

    def get(self, player, path, tag=None):
        headers = self.club.headers(player) | ({"If-None-Match": tag} if tag else {})
        return self.app.test_client().get(path, headers=headers)

    def wait(self, player, path, tag=None):
        """Returns once it waits. Only news answers it before `answer` gives up."""
        before = len(self.waiters)
        future = self.pool.submit(self.get, player, f"{path}&wait=60", tag)
        eventually(lambda: len(self.waiters) > before)
        return future


def answer(future):
    return future.result(timeout=30)


@pytest.fixture
def process():
    made = []
    with ThreadPoolExecutor(20) as pool:
        yield lambda club: made.append(Process(club, pool)) or made[-1]
        for each in made:
            each.waiters.stopping = lambda: True


def events(club, path):
    return f"{path}/events?after={club.seq(path)}"


def test_a_move_in_one_process_answers_all_who_wait_in_another(store, process):
    club = Club(store)
    other, path = process(club), start(club, "freeform", public=True)
    read = events(club, path)
    waiting = [other.wait(player, read) for player in ("anna", "bela", None) * 4]
    inbox = other.wait("bela", INBOX)
    assert other.get("sam", path).status_code == 200  # They hold no slot, and not the game.
    sent = club.send("anna", path, PASS).json
    assert [answer(each).json["entries"] for each in waiting] == [sent["entries"]] * 12
    assert [game["waiting_for"] for game in answer(inbox).json["games"]] == [["second"]]
    assert len(other.waiters) == 0


def test_with_no_news_the_answer_is_the_usual_one(club, process):
    other, path = process(club), start(club, "freeform")
    for read in events(club, path), INBOX, "/v1/tournaments?waiting=me":
        usual = club.get("bela", read)
        assert other.get("bela", f"{read}&wait=0.05").json == usual.json
        assert other.get("bela", f"{read}&wait=0.05", usual.headers["ETag"]).status_code == 304


def test_an_entry_answers_whoever_waits_on_the_tournament(club, process):
    made = club.post("judit", "/v1/tournaments", {"name": "Cup", "title": "freeform"})
    path = made.headers["Location"]
    waiting = process(club).wait(None, f"{path}?after={made.json['seq']}")
    club.post("anna", f"{path}/commands", {"command": {"type": "enter"}})
    assert answer(waiting).json["players"] == 1


def test_news_that_is_there_already_is_given_at_once(club, process):
    other, path = process(club), start(club, "freeform")
    tag = club.get("anna", INBOX).headers["ETag"]
    assert answer(other.pool.submit(other.get, "anna", f"{INBOX}&wait=60")).json["games"]
    club.send("anna", path, PASS)
    club.send("bela", path, PASS)  # The same game waits for anna again.
    assert answer(other.pool.submit(other.get, "anna", f"{INBOX}&wait=60", tag)).json["games"]


@pytest.mark.parametrize(("read", "left"), [(INBOX, 0), ("/v1/games?player=me", 1)])
def test_with_its_tag_a_list_waits_until_it_differs(club, process, read, left):
    other, path = process(club), start(club, "freeform")
    waiting = other.wait("anna", read, club.get("anna", read).headers["ETag"])
    club.create(by="sam", seats={"russia": "sam", "allies": "bela"})
    club.send("anna", path, {"type": "resign"})
    assert [game["status"] for game in answer(waiting).json["games"]] == ["ended"] * left


def test_a_waiter_reads_no_more_than_anyone_else(club, process):
    other, path = process(club), start(club, "freeform")
    read = events(club, path)
    assert problem(other.get("sam", f"{read}&wait=60")) == (403, "private-game")
    assert problem(other.get(None, f"{INBOX}&wait=60")) == (401, "no-token")
    opponent, stolen = other.wait("bela", read), other.wait("judit", read)
    club.post("judit", "/v1/me/token")
    club.send("anna", path, {"type": "seal", "label": "plan", "text": "By the north."})
    assert any("sealed" in each for each in answer(opponent).json["entries"])
    assert "north" not in answer(opponent).text
    assert problem(answer(stolen)) == (401, "bad-token")


def test_nobody_can_take_every_place(club, process, monkeypatch):
    monkeypatch.setattr(waiters, "MOST", 4)
    monkeypatch.setattr(waiters, "MOST_EACH", 3)
    other, path = process(club), start(club, "freeform", public=True)
    read = events(club, path)
    oldest, *held = (other.wait("sam", read) for _ in range(3))
    refused = other.get("sam", f"{read}&wait=60")
    assert (*problem(refused), refused.headers["Retry-After"]) == (429, "too-many-waits", "5")
    assert other.get("sam", f"{path}/events?wait=60").json["entries"]

    held += other.wait(None, read), other.pool.submit(other.get, "bela", f"{read}&wait=60")
    assert answer(oldest).json["entries"] == []
    assert problem(other.get("sam", f"{read}&wait=60")) == (429, "too-many-waits")
    club.send("anna", path, note())
    assert all(answer(each).json["entries"] for each in held)


def test_a_lost_connection_to_redis_loses_no_news(club, process):
    other, path, redis = process(club), start(club, "freeform"), club.store.redis
    waiting = other.wait("bela", INBOX)
    [follower] = eventually(lambda: [c for c in redis.client_list() if "b" in c["flags"]])
    redis.client_kill_filter(_id=follower["id"])
    club.send("anna", path, PASS)
    assert answer(waiting).json["games"]


@pytest.mark.parametrize("wait", ["61", "-1", "nan", "soon", ""])
def test_a_wait_is_from_0_to_60_seconds(club, wait):
    refused = club.get("anna", f"{INBOX}&wait={wait}")
    assert (*problem(refused), *refused.json["errors"]) == (422, "invalid-request", "wait")


def test_only_a_players_own_lists_can_be_waited_on(club):
    assert "waiting=me" in club.get("anna", "/v1/games?wait=1").json["errors"]["wait"]
