"""The bot in the docs, against `hexlog serve`."""

import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from engine.titles import TITLES
from tests.service.processes import environment, eventually

BOT = Path(__file__).parents[3] / "docs" / "bot.py"


@pytest.mark.parametrize(
    "titles", [["freeform"], pytest.param(list(TITLES), marks=pytest.mark.long)]
)
def test_it_joins_and_plays_and_the_server_can_stop_while_others_wait(serve, titles):
    server = serve()
    anna, robot = (
        server.call("POST", "/v1/players", body={"name": name}).json()["token"]
        for name in ("anna", "robot")
    )

    def moves_by(path):
        entries = server.call("GET", f"{path}/events", anna).json()["entries"]
        bodies = [each.get("body", {}) for each in entries]
        return [each["by"] for each in bodies if each.get("kind") == "command" and each["by"]]

    settings = environment(HEXLOG_URL=server.url, HEXLOG_TOKEN=robot, no_proxy="*")
    with subprocess.Popen([sys.executable, BOT], env=settings) as bot:
        try:
            for title in titles:
                # A worker plays the other side. Each wait below is shorter than the bot's own.
                seats = dict(zip(TITLES[title].sides, ("robot", "@bot"), strict=True))
                game = {"title": title, "seats": seats}
                path = server.call("POST", "/v1/games", anna, game).headers["Location"]
                eventually(lambda path=path: "@bot robot" in " ".join(moves_by(path)), 55)
        finally:
            bot.terminate()

    waiting = HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    headers = {"Authorization": f"Bearer {anna}"}
    waiting.request("GET", "/v1/games?waiting=me&wait=60", headers=headers)
    server.call("GET", "/healthz")  # The API takes connections in order.
    assert server.stop() == 0
    assert waiting.getresponse().status == 200
