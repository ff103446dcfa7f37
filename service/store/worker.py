"""The rq worker, which is also the sweeper."""

from importlib import import_module
from typing import Any

from rq import SimpleWorker, Worker
from rq.serializers import JSONSerializer
from rq.worker import BaseWorker

from service.store import Store
from service.store.work import JOBS, WorkQueue

_SWEEP_SECONDS = 5
#: Must outlast a blocking read of the queue.
SOCKET_TIMEOUT = _SWEEP_SECONDS + 15


class _Sweeping(BaseWorker):
    def run_maintenance_tasks(self) -> None:
        super().run_maintenance_tasks()  # type: ignore[no-untyped-call]
        WorkQueue(self.connection).sweep()

    def subscribe(self) -> None:
        """As rq's, whose thread sleeps for a minute and can hold up a shutdown for as long."""
        pubsub: Any = self.connection.pubsub()
        pubsub.subscribe(**{self.pubsub_channel_name: self.handle_payload})
        self.pubsub = pubsub
        self.pubsub_thread = pubsub.run_in_thread(
            sleep_time=0.2, daemon=True, exception_handler=self._pubsub_exception_handler
        )


class _ForkingWorker(_Sweeping, Worker):
    pass


class _InlineWorker(_Sweeping, SimpleWorker):
    pass


def work(store: Store, log_level: str) -> None:
    """Run jobs until told to stop, each in a process of its own."""
    for path in JOBS.values():
        import_module(path.rpartition(".")[0])  # Once here, instead of after every fork.
    _ForkingWorker(
        [store.work.queue],
        connection=store.redis,
        serializer=JSONSerializer,
        maintenance_interval=_SWEEP_SECONDS - 1,
        job_monitoring_interval=_SWEEP_SECONDS,
        # rq blocks on the queue for 15 seconds less than this, and sweeps only in between.
        worker_ttl=_SWEEP_SECONDS + 15,
    ).work(logging_level=log_level)


def work_off(store: Store) -> None:
    """Run all that is due or queued in this process, and return."""
    worker = _InlineWorker([store.work.queue], connection=store.redis, serializer=JSONSerializer)
    worker.work(burst=True, logging_level="WARNING")
