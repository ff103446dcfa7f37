"""Many games at once, with the clients, two API processes and Redis on the same machine"""

import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from engine.record.canon import plain
from engine.record.dice import DiceSecret
from engine.table.live.actions import bot_player
from engine.table.live.selfplay import Selfplay
from tests.bench.stores import new_game, private_service
from tests.bench.web import Caller, served

OPEN, CLIENTS, STORED, PLAYERS = 1000, 32, 10_000, 100


def set_up_orders(title):
    """Russia's set-up up to its first die, which is the same in every game."""
    play, orders = Selfplay(title, 1), []
    while True:
        command = bot_player(play.game, "russia", play.rng)
        if any(entry.kind == "roll" for entry in play.send("russia", [command]).entries):
            return orders
        orders.append(plain(command))


def measure():
    with private_service() as service, served(service, "warm", processes=2) as port:
        # One dice chain for all, since making 10,000 would be most of the benchmark's time.
        with patch.object(DiceSecret, "new", return_value=DiceSecret.new(Random(1).randbytes)):
            games = [(new_game(service, "visegrad", f"{n % PLAYERS} "), n) for n in range(STORED)]
        orders, start = (
            set_up_orders(service.titles["visegrad"]),
            service.store.logs.head(games[0][0]),
        )

        def client(number):
            caller = Caller(port)
            return [
                caller.move(
                    service,
                    id,
                    (f"{n % PLAYERS} russia", {"after": start + 2 * turn, "commands": [order]}),
                )
                for turn, order in enumerate(orders)
                for id, n in games[number:OPEN:CLIENTS]
            ]

        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            times = [each for own in pool.map(client, range(CLIENTS)) for each in own]
        what = f"{len(times):,} moves in {OPEN:,} games, by {CLIENTS} clients"
        yield what, f"{len(times) / (time.perf_counter() - started):.0f} a second"
        slowest = quantiles(times, n=100)[-1]
        yield (
            "Their median and 99th percentile",
            f"{median(times) * 1000:.0f}, {slowest * 1000:.0f} ms",
        )
        caller, tokens = Caller(port), [service.tokens[f"{n} russia"] for n in range(PLAYERS)]
        inbox = median(caller.timed("GET", "/v1/games?waiting=me", token)[0] for token in tokens)
        yield (
            f"An inbox of {STORED // PLAYERS} games, of {STORED:,} stored",
            f"{inbox * 1000:.1f} ms",
        )
