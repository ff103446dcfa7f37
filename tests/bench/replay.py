"""Rebuilding and auditing, beside the eventsourcing library; and Redis's memory"""

import signal
import subprocess
import sys
from functools import partial
from random import Random

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from engine.record.file import Record, write_record
from engine.record.receipts import Receipt
from engine.table.game import EVERYTHING
from service.cli.stretches import seams, verify_in_stretches
from service.store.worker import work_off
from tests.bench.stores import new_game, play, witnessed_service
from tests.bench.targets import at_least, at_most
from tests.bench.timing import side_by_side, two_cores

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

            works = {
                f"Rebuild {name}, {entries:,} entries": (partial(repository.replay, id), 5),
                "Audit it": (partial(audit, service, id, 1), 1),
                "  in stretches, on two cores": (partial(audit, service, id, 2), 1),
            }
            base, *ours = side_by_side(theirs, *(work for work, _ in works.values()), runs=7)
            yield "eventsourcing, from SQLite", f"{EVENTS / base:,.0f} events/s"
            for (what, (_, target)), time in zip(works.items(), ours, strict=True):
                yield what, rate(entries, time, base, target)
            yield from command(service, id, theirs, target=1 if title == "beartrap" else None)
            yield from memory(service, id, name, target=400)
            id = play(service, new_game(service, title, signed=True, witnessed=True), Random(1))
            yield from memory(service, id, f"{name}, signed and witnessed")


def rate(entries, time, base, target):
    ratio = entries / time * base / EVENTS
    return f"{entries / time:,.0f}/s, {ratio:.2f}x{at_least(ratio, target, 'x')}"


def stored(service, id):
    repository = service.repository
    return repository.record(repository.without_rules(service.store.logs.read(id)), EVERYTHING)


def audit(service, id, cores):
    """A worker uses one core."""
    record = stored(service, id)
    verdict = verify_in_stretches(record, service.titles, seams(record.entries, cores))
    assert verdict.verdict == "sound"


def command(service, id, theirs, target):
    """The empty game has only the entry that created it."""
    whole = stored(service, id)
    first = whole.entries[0]
    receipt = Receipt.issue(service.folder.signer(), id, first.seq, first.hash)
    runs = []
    for name, record in ("whole", whole), ("empty", Record(whole.components, [first], receipt)):
        (file := service.folder.path / f"{name}.hexlog.jsonl").write_bytes(write_record(record))
        line = [sys.executable, "-m", "service.cli", "verify", file]
        runs.append(partial(subprocess.run, line, stdout=subprocess.DEVNULL, check=True))
    with two_cores():
        base, full, empty = side_by_side(theirs, *runs, runs=15)
    yield "hexlog verify, on two cores", f"{full:.3f} s, and {empty:.3f} s for an empty game"
    figure = full > empty and rate(len(whole.entries) - 1, full - empty, base, target)
    yield "  the difference", figure or "lost in the noise of other work"


def memory(service, id, name, target=None):
    work_off(service.store)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # rq leaves its own handlers behind.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    redis, entries = service.store.redis, service.store.logs.head(id)
    sizes = {key: redis.memory_usage(key, samples=0) for key in redis.scan_iter(f"*{id}*")}
    report = sum(size for key, size in sizes.items() if b":report:" in key)
    rest = sum(sizes.values()) - report
    figure = f"{rest / 1e6:.2f} MB, {rest / entries:.0f} bytes an entry"
    yield f"Memory of {name}", figure + at_most(rest / entries, target)
    yield "  with its final report", f"{(rest + report) / entries:.0f} bytes an entry"
