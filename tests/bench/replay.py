"""Rebuilding and auditing, beside the eventsourcing library; and Redis's memory"""

import signal
from functools import partial
from random import Random

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from engine.table.game import EVERYTHING
from engine.table.verify.verdict import verify
from service.store.worker import work_off
from tests.bench.stores import new_game, play, witnessed_service
from tests.bench.timing import side_by_side

EVENTS = 5000


class Counter(Aggregate):
    @event("Set")
    def set(self, value):
        self.value = value


def rival(folder):
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/rival.db"}
    application, counter = Application(env=settings), Counter()
    for value in range(EVENTS - 1):
        counter.set(value)
    application.save(counter)
    return lambda: application.repository.get(counter.id)


def measure():
    with witnessed_service() as service:
        theirs = rival(service.folder.path)
        for title in "visegrad", "beartrap":
            name, id = (
                service.titles[title].name,
                play(service, new_game(service, title), Random(1)),
            )
            entries, repository = service.store.logs.head(id), service.repository

            def audit(id=id, repository=repository):
                record = repository.record(
                    repository.without_rules(service.store.logs.read(id)), EVERYTHING
                )
                assert verify(record, service.titles).verdict == "sound"

            base, *ours = side_by_side(theirs, partial(repository.replay, id), audit, runs=7)
            yield "eventsourcing, from SQLite", f"{EVENTS / base:,.0f} events/s"
            for what, time in zip(("Rebuild", "Audit"), ours, strict=True):
                rate = entries / time
                yield (
                    f"{what} {name}, {entries:,} entries",
                    f"{rate:,.0f}/s, {rate * base / EVENTS:.1f}x",
                )
            yield from memory(service, id, name)
            id = play(service, new_game(service, title, signed=True, witnessed=True), Random(1))
            yield from memory(service, id, f"{name}, signed and witnessed")


def memory(service, id, name):
    work_off(service.store)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # rq leaves its own handlers behind.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    redis, entries = service.store.redis, service.store.logs.head(id)
    sizes = {key: redis.memory_usage(key, samples=0) for key in redis.scan_iter(f"*{id}*")}
    report = sum(size for key, size in sizes.items() if b":report:" in key)
    rest = sum(sizes.values()) - report
    yield f"Memory of {name}", f"{rest / entries:.0f} bytes an entry, {rest / 1e6:.2f} MB"
    yield "  with its final report", f"{(rest + report) / entries:.0f} bytes an entry"
