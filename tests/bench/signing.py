"""A signed move by HTTP, beside an unsigned one: the mean and the median over whole games"""

from random import Random
from statistics import mean, median

from tests.bench.moves import in_turn
from tests.bench.stores import new_game, witnessed_service
from tests.bench.targets import at_most
from tests.bench.web import Caller, served

KINDS = {
    "unsigned": {},
    "signed": {"signed": True},
    "signed and witnessed": {"signed": True, "witnessed": True},
}


def measure():
    with (
        witnessed_service() as service,
        served(service, "warm") as port,
        served(service, "bare") as bare_port,
    ):
        caller, bare, rng = Caller(port), Caller(bare_port), Random(1)
        for title in "visegrad", "beartrap":
            games = [(caller, new_game(service, title, **terms)) for terms in KINDS.values()]
            *times, bare_times = in_turn(service, games, rng, bare)
            moves = min(map(len, times))  # Only for as long as they all took turns.
            base = times[0][:moves]
            for kind, own in zip(KINDS, (each[:moves] for each in times), strict=True):
                figures = (
                    f"{of(own) * 1000:.2f} ms, {of(own) / of(base):.2f}x" for of in (mean, median)
                )
                yield f"{service.titles[title].name}, {kind}", "; ".join(figures)
                ratio, target = mean(own) / mean(bare_times[:moves]), None if KINDS[kind] else 3
                yield (
                    "  its mean, beside a bare route",
                    f"{ratio:.1f}x{at_most(ratio, target, 'x')}",
                )
