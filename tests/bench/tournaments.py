"""A Swiss of 128 players over seven rounds, in the service's own process"""

import time
from random import Random
from statistics import median

from tests.bench.stores import private_service
from tests.service.backups.make import TERMS

PLAYERS, TIMED = 128, 7


def measure():
    with private_service() as service:
        names, rng = [f"player {n}" for n in range(PLAYERS)], Random(1)
        for name in "director", *names:
            service.registry.register(name)
        id = service.tournament_creation.create("director", None, **TERMS).id
        times = {}

        def order(player, type, **fields):
            began = time.perf_counter(), time.process_time()
            view = service.tournament_commands.command(id, player, {"type": type, **fields}, False)
            spent = time.perf_counter() - began[0], time.process_time() - began[1]
            times.setdefault(type, []).append(spent)
            return view

        for name in names:
            view = order(name, "enter", rating=rng.randint(4000, 6000))
        while view.status != "ended":
            matches = order("director", "start-round").rounds[-1].matches
            times["prefer"], times["award"] = [], []  # The last round has the longest log.
            games = [game for match in matches for game in match.games]
            for game in games[TIMED:]:
                award = {
                    "type": "award",
                    "winner": rng.choice([*game.seats, None]),
                    "reasons": "So.",
                }
                service.submissions.submit(game.id, "director", 1, [award], None)
            service.tournament_writer.catch_up(id)
            for game in games[:TIMED]:
                player = rng.choice([*game.seats.values()])
                order(player, "prefer", side=None)
                view = order("director", "award", game=game.id, winner=player, reasons="So.")
        for type, spent in times.items():
            of, what = (max, "the slowest") if type == "start-round" else (median, "the median")
            elapsed, processor = (of(each) * 1000 for each in zip(*spent, strict=True))
            yield f"{type}, {what}", f"{elapsed:.0f} ms; {processor:.0f} ms of processor time"
