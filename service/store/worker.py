"""The rq worker, which is also the sweeper."""

import logging
import os
import signal
import time
from contextlib import suppress
from importlib import import_module
from threading import Thread

from redis import RedisError
from rq import Queue, SimpleWorker, Worker, worker_registration
from rq.exceptions import StopRequested
from rq.executions import Execution
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import BaseWorker

from service.store import Store
from service.store.work import JOBS, LEASE_SECONDS, Due, WorkQueue

_SWEEP_SECONDS = 5
_RECONNECT_SECONDS = 1
#: Must outlast a blocking read of the queue.
SOCKET_TIMEOUT = _SWEEP_SECONDS + 15


class _Sweeping(BaseWorker):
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
        WorkQueue(self.connection).sweep()

    def subscribe(self) -> None:
        """hexlog sends workers no commands, and rq's listener can hold up a shutdown."""


class _ForkingWorker(_Sweeping, Worker):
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
            if job.func_name == JOBS["due"]:
                WorkQueue(self.connection).renew(Due.named(job.args[0]))

    def main_work_horse(self, job: Job, queue: Queue) -> None:
        Thread(target=self._die_with_worker, daemon=True).start()
        super().main_work_horse(job, queue)

    def _die_with_worker(self) -> None:
        """rq puts a job in a process group of its own, which no signal for the worker reaches."""
        while os.getppid() == self.pid:
            time.sleep(0.5)
        os._exit(1)

    def teardown(self) -> None:
        if self.horse_pid:
            self.kill_horse()
            self.wait_for_horse()
        super().teardown()  # type: ignore[no-untyped-call]


class _InlineWorker(_Sweeping, SimpleWorker):
    pass


def work(store: Store, log_level: str) -> None:
    """Run jobs until told to stop, each in a process of its own.

    rq gives up at any error from Redis, unless it is waiting for a job. It is then started again.
    """
    for path in JOBS.values():
        import_module(path.rpartition(".")[0])  # Once here, instead of after every fork.
    with suppress(KeyboardInterrupt, StopRequested):
        while not _work_until_failure(store, log_level):
            time.sleep(_RECONNECT_SECONDS)


def _work_until_failure(store: Store, log_level: str) -> bool:
    """Returns whether it was told to stop."""
    worker = None
    try:
        worker = _ForkingWorker(
            [store.work.queue],
            connection=store.redis,
            serializer=JSONSerializer,
            maintenance_interval=_SWEEP_SECONDS - 1,
            job_monitoring_interval=_SWEEP_SECONDS,
            # rq blocks on the queue for 15 seconds less than this, and sweeps only in between.
            worker_ttl=_SWEEP_SECONDS + 15,
        )
        worker.work(logging_level=log_level)
    except RedisError as error:
        # Its type alone: the message can quote the command, and so a secret.
        logging.getLogger(__name__).warning("Waiting for Redis: %s", type(error).__name__)
    finally:
        for stop in signal.SIGINT, signal.SIGTERM:  # rq leaves its own handlers behind.
            signal.signal(stop, signal.default_int_handler)
    return worker is not None and worker.told_to_stop


def work_off(store: Store) -> None:
    """Run all that is due or queued in this process, and return."""
    worker = _InlineWorker([store.work.queue], connection=store.redis, serializer=JSONSerializer)
    worker.work(burst=True, logging_level="WARNING")
