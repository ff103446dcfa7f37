"""A real outage of `hexlog serve`, past a player's deadline, costs them nothing."""

import time

import psutil
import pytest

from tests.service.processes import eventually

CLOCK = 20


def stop_all(serve, server):
    server.stop()
    time.sleep(CLOCK + 1)
    return serve()


def stop_redis(serve, server):
    family = psutil.Process(server.process.pid).children()
    [redis] = [each for each in family if each.name().startswith(("redis", "valkey"))]
    redis.suspend()
    time.sleep(CLOCK + 1)
    redis.kill()
    eventually(lambda: server.call("GET", "/healthz").is_success)
    return server


@pytest.mark.long
@pytest.mark.parametrize("outage", [stop_all, stop_redis])
def test_the_clock_stands_meanwhile_and_runs_afterwards(serve, outage):
    server, seats = serve(), {"first": "anna", "second": "bela"}
    tokens = {
        side: server.call("POST", "/v1/players", body={"name": name}).json()["token"]
        for side, name in seats.items()
    }
    terms = {"title": "freeform", "seats": seats, "clock": {"answer": CLOCK, "timeout": "forfeit"}}
    moving, idle = (
        server.call("POST", "/v1/games", tokens["first"], terms).headers["Location"] for _ in "ab"
    )
    for path in moving, idle:
        for side, token in tokens.items():
            server.call("POST", f"{path}/join", token, {"side": side, "seed": side})

    def game(path):
        return server.call("GET", path, tokens["first"]).json()

    server = outage(serve, server)
    # A worker has seen the deadline pass.
    eventually(lambda: b'"outage"' in server.call("GET", f"{idle}/record", tokens["first"]).content)
    assert game(idle)["status"] == game(moving)["status"] != "ended"
    move = {"after": game(moving)["seq"], "orders": "pass"}
    assert server.call("POST", f"{moving}/commands", tokens["first"], move).is_success
    assert game(moving)["waiting_for"] == ["second"]
    eventually(lambda: game(idle)["status"] == "ended", 2 * CLOCK)
