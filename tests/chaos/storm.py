"""Play games while processes are killed, and then check them."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from random import Random
from threading import Event

import httpx
from redis import RedisError

from engine.titles import TITLES
from service.store import keys
from tests.chaos import checks
from tests.chaos.players import Line, Match
from tests.chaos.rig import VICTIMS, Rig

#: The most submissions that must be accepted between two kills. The least is one.
_MOST_APART = 4


@dataclass
class Storm:
    """The seed fixes the faults and the clients' choices, but not the dice or the timing."""

    seed: int
    #: Each plays one game after another, until the last kill.
    clients: int
    #: The most submissions in a game.
    moves: int
    kills: int
    #: Whether leases are cut to seconds.
    hurried: bool
    #: It fails if any one thing takes more seconds than this.
    patience: int

    def run(self, folder, tell=print):
        """Returns counts of what happened."""
        self._matches, self._calm, rng = [], Event(), Random(self.seed)
        with (
            ThreadPoolExecutor(self.clients) as pool,
            Rig(folder, self.hurried) as rig,
            closing(Line(rig.urls, rng, self.patience)) as line,
        ):
            for url in rig.urls:  # A registration that timed out could not be sent again.
                httpx.get(f"{url}/v1/key", trust_env=False, timeout=self.patience)
            pairs = [[_register(line, f"{c}{n}") for c in "ab"] for n in range(self.clients)]
            hooked = dict(second for _, second in pairs[::2])
            for token in hooked.values():
                line.call("PUT", "/v1/me/webhook", token, {"url": f"http://{rig.hook.host}/"})
            clients = [pool.submit(self._client, rig, n, pair) for n, pair in enumerate(pairs)]
            try:
                self._kill(rig, rng, clients, tell)
            finally:
                self._calm.set()
            self._wait(rig, lambda: not all(each.done() for each in clients) and "the clients")
            counts = sum((client.result() for client in clients), Counter())
            self._wait(rig, lambda: not rig.redis.revived() and "Redis")
            for match in self._matches:
                self._wait(rig, lambda match=match: checks.undone(line, match, rig.redis.admin))
                counts += checks.check_record(line, match, rig.key)
            self._wait(rig, lambda: checks.still_due(rig.redis.admin))
            self._wait(rig, lambda: checks.problems(line))
            counts += checks.check_notices(self._matches, hooked, rig.hook)
            assert len(rig.redis.admin.keys(keys.log("*"))) == len(self._matches)
            assert not rig.redis.denials()
        return counts + Counter({f"{what} killed": n for what, n in rig.kills.items()})

    def _client(self, rig, number, players):
        rng, titles = Random(f"{self.seed}:{number}"), list(TITLES)
        with closing(Line(rig.urls, Random(rng.random()), self.patience)) as line:
            for game in count(number):
                match = Match(titles[game % len(titles)], self.moves, clocked=game % 4 == 3)
                self._matches.append(match)
                match.play(line, players, rng, self._calm)
                if self._calm.is_set():
                    break
        return line.mishaps

    def _kill(self, rig, rng, clients, tell):
        """Kills are spaced by the games' progress, so a slow machine plays as much as a fast."""
        plan, mark = [], 1

        def spared():
            for client in clients:
                if client.done():
                    client.result()  # It has failed.
            for what in dict.fromkeys(plan) if self._played() >= mark else ():
                if rig.kill(what, rng):
                    return plan.remove(what)
            return f"a victim among {plan}"

        for number in range(1, self.kills + 1):
            if not plan:
                with suppress(RedisError):  # Or each start would take longer than the last.
                    rig.redis.admin.bgrewriteaof()
                plan += self._round(rng, self.kills - number + 1)
            self._wait(rig, spared, 0.1)
            mark = self._played() + rng.randint(1, _MOST_APART)
            if number % 50 == 0:
                tell(f"{number} kills, {self._played()} submissions")

    def _round(self, rng, left):
        """Even a short one has every kind of victim."""
        further = [what for what, share in VICTIMS.items() for _ in range(share - 1)]
        chosen = [*VICTIMS, *rng.sample(further, len(further))][:left]
        return rng.sample(chosen, len(chosen))

    def _played(self):
        return sum(len(match.answers) for match in self._matches)

    def _wait(self, rig, owed, pause=0.2):
        deadline = time.monotonic() + self.patience
        while what := owed():
            assert time.monotonic() < deadline, f"Still waiting for {what}."
            rig.tend()
            time.sleep(pause)


def _register(line, name):
    return name, line.call("POST", "/v1/players", body={"name": name}).json()["token"]
