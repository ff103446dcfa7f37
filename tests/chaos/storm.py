"""Play games while processes are killed, and then check them."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle
from random import Random

from engine.titles import TITLES
from service.store import keys
from tests.chaos import checks
from tests.chaos.players import Line, Match
from tests.chaos.rig import Rig

_KINDS = "API", "worker", "Redis"


@dataclass
class Storm:
    """The seed fixes the faults and the clients' choices, but not the dice or the timing."""

    seed: int
    clients: int
    #: For each client.
    games: int
    #: The most submissions in a game.
    moves: int
    #: Of each kind of process.
    kills: int
    #: Whether leases are cut to seconds.
    hurried: bool
    #: It fails if it takes longer.
    seconds: int

    def run(self, folder):
        """Returns counts of what happened."""
        self._deadline = time.monotonic() + self.seconds
        titles, rng = cycle(TITLES), Random(self.seed)
        matches = [
            Match(next(titles), self.moves, clocked=number % 4 == 3)
            for number in range(self.clients * self.games)
        ]
        with (
            ThreadPoolExecutor(self.clients) as pool,
            Rig(folder, self.hurried) as rig,
            closing(Line(rig.urls, rng, self._deadline)) as line,
        ):
            pairs = [[_register(line, f"{c}{n}") for c in "ab"] for n in range(self.clients)]
            clients = [
                pool.submit(self._client, rig, number, pair, matches[number :: self.clients])
                for number, pair in enumerate(pairs)
            ]
            self._rage(rig, rng, matches, clients)
            counts = sum((client.result() for client in clients), Counter())
            self._wait(rig, lambda: not rig.redis.answers() and "Redis")
            for match in matches:
                self._wait(rig, lambda match=match: checks.undone(line, match))
                counts += checks.check_record(line, match, rig.key)
            self._wait(rig, lambda: rig.redis.admin.zrange(keys.DUE, 0, -1))
            assert not rig.redis.denials()
        return counts + Counter({f"{what} killed": n for what, n in rig.kills.items()})

    def _client(self, rig, number, players, matches):
        rng = Random(f"{self.seed}:{number}")
        with closing(Line(rig.urls, Random(rng.random()), self._deadline)) as line:
            for match in matches:
                match.play(line, players, rng)
        return line.mishaps

    def _rage(self, rig, rng, matches, clients):
        """Faults are spaced by the games' progress, so a slow machine gets as many as a fast."""
        victims = [what for _ in range(self.kills) for what in rng.sample(_KINDS, len(_KINDS))]
        # Some games end early, so the last fault is planned well before the last move.
        span = 0.6 * len(matches) * self.moves
        plan = [((n + rng.random()) * span / len(victims), what) for n, what in enumerate(victims)]
        while not all(client.done() for client in clients):
            rig.tend()
            played = sum(len(match.answers) for match in matches)
            for fault in plan:
                if fault[0] <= played and rig.kill(fault[1], rng):
                    plan.remove(fault)
                    break
            time.sleep(0.02)
        for _ in range(2):  # To notice the last death, and to make it good.
            time.sleep(0.3)
            rig.tend()

    def _wait(self, rig, owed):
        while what := owed():
            assert time.monotonic() < self._deadline, f"Still waiting for {what}."
            rig.tend()
            time.sleep(0.2)


def _register(line, name):
    return name, line.call("POST", "/v1/players", body={"name": name}).json()["token"]
