"""One move by HTTP, synced to disk: the mean over a whole game"""

from contextlib import ExitStack
from random import Random
from statistics import mean

from engine.table.rules.take_backs import is_move
from service.games.due_work import SNAPSHOT_EVERY
from tests.bench.stores import new_game, next_move, play, private_service
from tests.bench.targets import at_most
from tests.bench.web import Caller, served
from workers.rebuild import rebuild

USUAL = 2400


def in_turn(service, games, rng, bare=None, most=10_000):
    """Each game is a caller and an id. They take turns, so that all meet the same noise.
    Returns the times of each, without the first few."""
    times = [[] for _ in range(len(games) + 1)]
    for _ in range(most):
        moves = [next_move(service, id, rng) for _, id in games]
        turns = list(zip(games, moves, times, strict=False))
        rng.shuffle(turns)  # Whichever goes first finds the processor's caches cold.
        for (caller, id), move, own in turns:
            if move:
                own.append(caller.move(service, id, move))
                before, after = move[1]["after"], service.store.logs.head(id)
                if after // SNAPSHOT_EVERY > before // SNAPSHOT_EVERY:
                    rebuild(service, id)  # As a worker would, but never during a timed move.
        if not any(moves):
            break
        if bare:
            times[-1].append(bare.move(service, "", next(filter(None, moves)), "/append"))
    return [each[5:] for each in times if each]


def lengthened(service, id, rng):
    """The players agree to start again until the log is ten times as long as usual."""
    logs = service.store.logs
    while (start := logs.head(id)) < 10 * USUAL:
        play(service, id, rng, until=start + 600)
        first = next(each.seq for each in logs.read(id, start) if is_move(each))
        for player in "russia", "allies":
            rewind = {"type": "rewind", "seq": first, "reasons": "Once more."}
            service.submissions.submit(id, player, logs.head(id), [rewind], None)
    rebuild(service, id)
    return id


def measure():
    with private_service() as service, ExitStack() as stack:
        bare, warm, cold = (
            Caller(stack.enter_context(served(service, app))) for app in ("bare", "warm", "cold")
        )
        rng = Random(1)
        for title in "visegrad", "beartrap":
            games = [(caller, new_game(service, title)) for caller in (warm, cold)]
            *ours, base = map(mean, in_turn(service, games, rng, bare))
            yield "A bare Flask route with one XADD", f"{base * 1000:.2f} ms"
            for how, target, time in zip(("", ", from a snapshot"), (3, 6), ours, strict=True):
                yield (
                    f"{service.titles[title].name}{how}",
                    f"{time * 1000:.2f} ms, {time / base:.1f}x{at_most(time / base, target, 'x')}",
                )
        long = lengthened(service, new_game(service, "visegrad"), rng)
        games = [(warm, new_game(service, "visegrad")), (warm, long)]
        early, late = map(mean, in_turn(service, games, rng, most=400))
        yield "Visegrad after 24,000 entries, beside its start", f"{late / early:.2f}x"
