"""`hexlog worker`: the sweeper, and rq workers for each queue, in processes of their own."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.process import BaseProcess
from uuid import uuid4

from redis import RedisError

from service.store import Store
from service.store.live_workers import LiveWorker
from service.store.queues import QUEUES
from service.store.work import JOBS
from service.store.worker import STOP_SIGNALS, die_with, work

_LOOK_SECONDS, _SWEEP_SECONDS = 0.25, 1


class WorkerPool:
    """One process always waits at each queue. More join it while the queue stands still, and
    leave when it is empty. rq's own pool has one size, and the same queues for all."""

    def __init__(self, store: Store, queues: Sequence[str], log_level: str) -> None:
        self._store, self._log_level = store, log_level
        self._me = LiveWorker(uuid4().hex, socket.gethostname(), tuple(queues))
        self._standing: dict[str, BaseProcess] = {}
        self._extra: dict[str, list[BaseProcess]] = {name: [] for name in queues}
        self._first_in_line: dict[str, list[str]] = {}
        self._stopping = False

    def run(self) -> None:
        """Until told to stop. Jobs under way are finished, unless it is told twice."""
        for path in JOBS.values():
            import_module(path.rpartition(".")[0])  # Once here, instead of after every fork.
        gc.freeze()  # Or each process's collector would copy all that they share.
        for stop in STOP_SIGNALS:
            signal.signal(stop, self._stop)
        swept = 0.0
        while not self._stopping:
            try:
                if time.monotonic() - swept >= _SWEEP_SECONDS:
                    swept = time.monotonic()
                    self._replace_the_dead()
                    self._store.workers.beat(self._me)
                    self._store.work.sweep()
                for name in self._me.queues:
                    self._reinforce(name)
            except RedisError as error:
                # Its type alone: the message can quote the command, and so a secret.
                logging.getLogger(__name__).warning("Waiting for Redis: %s", type(error).__name__)
                time.sleep(_SWEEP_SECONDS)
            time.sleep(_LOOK_SECONDS)
        for process in multiprocessing.active_children():
            process.terminate()
        with suppress(RedisError):
            self._store.workers.leave(self._me)
        for process in multiprocessing.active_children():
            process.join()

    def _stop(self, *_: object) -> None:
        if self._stopping:
            os._exit(0)
        self._stopping = True

    def _replace_the_dead(self) -> None:
        for name in self._me.queues:
            if name not in self._standing or not self._standing[name].is_alive():
                self._standing[name] = self._start(name, burst=False)

    def _reinforce(self, name: str) -> None:
        extra = self._extra[name] = [each for each in self._extra[name] if each.is_alive()]
        if not (room := QUEUES[name].at_once - 1 - len(extra)):
            return
        waiting = self._store.work.queues[name].get_job_ids(0, min(room, 1 + len(extra)))
        if waiting[:1] == self._first_in_line.get(name):
            extra += (self._start(name, burst=True) for _ in waiting)
        self._first_in_line[name] = waiting[:1]

    def _start(self, name: str, burst: bool) -> BaseProcess:
        pool = os.getpid()

        def serve() -> None:
            os.setpgrp()  # Ctrl-C reaches the pool alone, since rq takes a second signal as force.
            die_with(pool)
            for stop in STOP_SIGNALS:
                signal.signal(stop, signal.default_int_handler)
            if not self._stopping:
                work(self._store, name, self._log_level, burst)

        process = multiprocessing.get_context("fork").Process(target=serve, daemon=True)
        process.start()
        return process
