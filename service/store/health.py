"""How the store, the queues and the workers are doing."""

from typing import Literal

from msgspec import Struct
from redis import Redis, ResponseError
from redis.exceptions import OutOfMemoryError, ReadOnlyError

from service.errors import Unavailable
from service.store import Store, keys
from service.store.queues import QUEUES, URGENT, queue_of

#: A service that has never had a worker is healthy until work has waited this long for one.
_FIRST_WORKER_SECONDS = 10
_LATE_SECONDS = 60


class QueueHealth(Struct):
    workers: int
    queued: int
    lag_seconds: int
    #: Due work whose last try failed.
    failing: int
    #: Every try that has failed, also of the jobs that players asked for.
    failures: int


class Health(Struct):
    status: Literal["ok", "degraded"]
    workers: int
    queued: int
    #: Work whose time has come and that no worker has been handed, or was and did not finish.
    overdue: int
    #: How long the oldest work that is queued or overdue has waited.
    lag_seconds: int
    failing: int
    #: Why it is degraded.
    problems: list[str]
    queues: dict[str, QueueHealth]


def check_writable(redis: Redis) -> None:
    """By a write that Redis judges like any other, and that changes nothing."""
    try:
        redis.set(keys.count("never", "set"), "", xx=True)
    except OutOfMemoryError as error:
        message = "Redis is full, and takes no writes. Its maxmemory must be raised."
        raise Unavailable("store-full", message) from error
    except ReadOnlyError as error:
        message = "Redis is a read-only replica. HEXLOG_REDIS_URL must name the primary."
        raise Unavailable("store-read-only", message) from error
    except ResponseError as error:
        message = "Redis refuses writes. Its log or its ACL LOG tells why."
        raise Unavailable("store-unavailable", message) from error


def health(store: Store) -> Health:
    work, workers, problems = store.work, store.workers.all(), []
    failing, failures, queues = work.failing(), work.failures(), {}
    overdue, overdue_seconds = work.overdue()
    for name in QUEUES:
        queues[name] = queue = QueueHealth(
            workers=sum(name in worker.queues for worker in workers),
            queued=work.queues[name].count,
            lag_seconds=work.lag(name),
            failing=sum(queue_of(due.kind) == name for due in failing),
            failures=failures.get(name, 0),
        )
        waited = max(queue.lag_seconds, overdue_seconds)
        if not queue.workers and (waited >= _FIRST_WORKER_SECONDS or store.workers.ever_seen()):
            problems.append(f"No worker serves the queue {name}.")
        elif name in URGENT and queue.lag_seconds >= _LATE_SECONDS:
            problems.append(f"Work has waited {queue.lag_seconds} s in the queue {name}.")
    for kind in sorted({due.kind for due in failing}):
        tries = max(n for due, n in failing.items() if due.kind == kind)
        problems.append(f"Work of the kind {kind} is failing. Failed tries in a row: {tries}.")
    return Health(
        status="degraded" if problems else "ok",
        workers=len(workers),
        queued=sum(queue.queued for queue in queues.values()),
        overdue=overdue,
        lag_seconds=max(overdue_seconds, *(queue.lag_seconds for queue in queues.values())),
        failing=len(failing),
        problems=problems,
        queues=queues,
    )
