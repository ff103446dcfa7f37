"""The rq worker, which serves one queue."""

import logging
import os
import signal
import time
from contextlib import suppress
from threading import Thread
from typing import Any

from redis import RedisError
from rq import Queue, SimpleWorker, Worker, worker_registration
from rq.exceptions import StopRequested
from rq.executions import Execution
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import BaseWorker

from service.store import Store
from service.store.work import JOBS, LEASE_SECONDS, Due, WorkQueue

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM
_TENDING_SECONDS = 5
_RECONNECT_SECONDS = 1
#: Must outlast a blocking read of the queue.
SOCKET_TIMEOUT = _TENDING_SECONDS + 15


class _Tending(BaseWorker):
    def run_maintenance_tasks(self) -> None:
        with self.connection.pipeline() as repairs:
            # rq forgets a worker that it has not heard from, as when Redis was away.
            repairs.hset(self.key, mapping=self.serialize())
            worker_registration.register(self, repairs)
            # A worker that died holding one of these would stop all cleaning for 15 minutes.
            for queue in self.queues:
                for lock in (
                    queue.registry_cleaning_key,
                    queue.started_job_registry.cleanup_lock_key,
                ):
                    repairs.expire(lock, LEASE_SECONDS, lt=True)
            repairs.execute()
        super().run_maintenance_tasks()  # type: ignore[no-untyped-call]

    def handle_job_failure(self, job: Job, *arguments: Any, **named: Any) -> None:
        """rq calls it when a job raises, and when the job's process is killed."""
        work, due = WorkQueue(self.connection), _due(job)
        work.count_failure(due.kind if due else job.meta.get("kind", ""))
        if due:
            news = "Due work failed: %s for %s. Failed tries in a row: %d. %s"
            why = job.meta.get("failure", "")
            tries = work.back_off(due, hopeless=bool(why))
            logging.getLogger(__name__).error(news, due.kind, due.game or due.who, tries, why)
        elif "failure" in job.meta:
            job.save_meta()  # type: ignore[no-untyped-call]
        super().handle_job_failure(job, *arguments, **named)

    def subscribe(self) -> None:
        """hexlog sends workers no commands, and rq's listener can hold up a shutdown."""


class _ForkingWorker(_Tending, Worker):
    max_connection_wait_time = _RECONNECT_SECONDS  # rq's pauses grow to a minute.

    @property
    def told_to_stop(self) -> bool:
        return self._shutdown_requested_date is not None

    def get_heartbeat_ttl(self, job: Job, working_time: float = 0) -> int:
        """How long after its last heartbeat a job counts as abandoned."""
        return LEASE_SECONDS

    def maintain_heartbeats(self, job: Job, execution: Execution) -> None:
        with suppress(RedisError):  # The job may well outlast the outage.
            super().maintain_heartbeats(job, execution)
            if due := _due(job):
                WorkQueue(self.connection).renew(due)

    def main_work_horse(self, job: Job, queue: Queue) -> None:
        # rq puts a job in a process group of its own, which no signal for the worker reaches.
        die_with(self.pid)
        super().main_work_horse(job, queue)

    def teardown(self) -> None:
        if self.horse_pid:
            self.kill_horse()
            self.wait_for_horse()
        super().teardown()  # type: ignore[no-untyped-call]


class _InlineWorker(_Tending, SimpleWorker):
    pass


def _due(job: Job) -> Due | None:
    return Due.named(job.args[0]) if job.func_name == JOBS["due"] else None


def die_with(parent: int | None) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def work(store: Store, queue: str, log_level: str, burst: bool) -> None:
    """Run jobs, each in a process of its own, until told to stop or, in a burst, none is left.

    rq gives up at any error from Redis, unless it is waiting for a job. It is then started again.
    """
    with suppress(KeyboardInterrupt, StopRequested):
        while not (_work_until_failure(store, queue, log_level, burst) or burst):
            time.sleep(_RECONNECT_SECONDS)


def _work_until_failure(store: Store, queue: str, log_level: str, burst: bool) -> bool:
    """Returns whether it was told to stop."""
    worker = None
    with suppress(RedisError):  # The pool tells of it.
        try:
            worker = _ForkingWorker(
                [store.work.queues[queue]],
                connection=store.redis,
                serializer=JSONSerializer,
                maintenance_interval=_TENDING_SECONDS - 1,
                job_monitoring_interval=_TENDING_SECONDS,
                # rq blocks on the queue for 15 seconds less than this, and tends only in between.
                worker_ttl=_TENDING_SECONDS + 15,
            )
            worker.work(burst, log_level)
        finally:
            for stop in STOP_SIGNALS:  # rq leaves its own handlers behind.
                signal.signal(stop, signal.default_int_handler)
    return worker is not None and worker.told_to_stop


def work_off(store: Store) -> None:
    """Run all that is due or queued in this process, and return."""
    store.work.sweep()
    queues = list(store.work.queues.values())
    worker = _InlineWorker(queues, connection=store.redis, serializer=JSONSerializer)
    worker.work(burst=True, logging_level="WARNING")
