"""A move while 200 clients wait for news, beside the same on a service where none does"""

import time
from contextlib import ExitStack
from http.client import HTTPConnection
from random import Random
from select import select
from statistics import mean, median

from tests.bench.stores import new_game, next_move, private_service
from tests.bench.web import Caller, served

CLIENTS = 200


class Host:
    """Its own Redis, two API processes, and a public game."""

    def __init__(self, stack):
        self.service = stack.enter_context(private_service())
        self.port = stack.enter_context(served(self.service, "warm", processes=2))
        self.caller, self.rng = Caller(self.port), Random(1)
        self.game = new_game(self.service, "visegrad", public=True)

    def move(self):
        move = next_move(self.service, self.game, self.rng)
        return self.caller.move(self.service, self.game, move)

    def two_notes(self):
        """The second is timed. By then, those who heard of the first are being answered."""
        body = {"after": self.head(), "commands": [{"type": "note", "text": "Hello."}]}
        self.caller.move(self.service, self.game, ("russia", body))
        time.sleep(0.05)
        return self.caller.move(self.service, self.game, ("russia", body))

    def head(self, game=None):
        return self.service.store.logs.head(game or self.game)

    def events(self, game):
        return f"/v1/games/{game}/events?after={self.head(game)}"

    def wait(self, connections, reads):
        for connection, (player, path) in zip(connections, reads, strict=True):
            headers = {"Authorization": f"Bearer {self.service.tokens[player]}"}
            connection.request("GET", f"{path}&wait=60", headers=headers)


def in_turn(quiet, crowded, work, rounds, before=lambda host: None, after=lambda host: None):
    times, rng = {quiet: [], crowded: []}, Random(1)
    for _ in range(rounds):
        for host in rng.sample([quiet, crowded], 2):
            before(host)
            times[host].append(work(host))
            after(host)
    base, ours = times[quiet][3:], times[crowded][3:]
    ratios = mean(ours) / mean(base), median(ours) / median(base)
    return f"{mean(ours) * 1000:.1f} ms; mean {ratios[0]:.2f}x, median {ratios[1]:.2f}x"


def measure():
    with ExitStack() as stack:
        quiet, crowded = Host(stack), Host(stack)
        games = [new_game(crowded.service, "freeform", f"{n} ") for n in range(CLIENTS // 2)]
        # The second seat's inbox is empty, since it is the first's turn.
        reads = [(f"{n} first", crowded.events(game)) for n, game in enumerate(games)]
        reads += [(f"{n} second", "/v1/games?waiting=me") for n in range(len(games))]
        idle = [HTTPConnection("127.0.0.1", crowded.port) for _ in reads]
        crowded.wait(idle, reads)
        time.sleep(5)
        figure = in_turn(quiet, crowded, Host.move, 200)
        assert not select([each.sock for each in idle], [], [], 0)[0], "Some stopped waiting."
        yield "They wait on other games and on inboxes", figure
        for connection in idle:
            connection.getresponse().read()

        answered = []

        def watch(host):
            if host is crowded:
                host.wait(idle, [(player, host.events(host.game)) for player, _ in reads])
            time.sleep(3)

        def hear(host):
            started = time.perf_counter()
            if host is crowded:
                assert all(b'"hash"' in each.getresponse().read() for each in idle)
                answered.append(time.perf_counter() - started)

        for what, work in (
            ("All watch this game", Host.move),
            ("A note while they are being answered", Host.two_notes),
        ):
            yield what, in_turn(quiet, crowded, work, 15, watch, hear)
        yield "Until the last of them has the news", f"{median(answered) * 1000:.0f} ms"
