"""Two APIs and two workers on one Redis, each started again when it is killed."""

import os
import signal
import socket
from collections import Counter
from contextlib import suppress

import psutil

from service.hosting import stack
from service.hosting.children import Children
from service.hosting.folder import DataFolder
from tests.chaos.own_redis import HURRIED, OwnRedis

APIS, WORKERS = ("API 1", "API 2"), ("Worker 1", "Worker 2")


class Rig(Children):
    def __init__(self, folder, hurried):
        super().__init__(young_seconds=0)
        self.key = DataFolder(folder).signer().key
        self.redis = self.enter_context(OwnRedis(folder))
        self.urls, self.kills = [], Counter()
        environment = {
            "HEXLOG_REDIS_URL": self.redis.url,
            "HEXLOG_DATA": str(folder),
            "PYTHONDONTWRITEBYTECODE": "",
        } | (HURRIED if hurried else {})
        for name in APIS:
            listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
            self.start(name, stack.gunicorn(listener, 1), environment, [listener.fileno()])
            self.urls.append(f"http://127.0.0.1:{listener.getsockname()[1]}")
        for name in WORKERS:
            self.start(name, stack.WORKER, environment)

    def tend(self):
        self.redis.tend()
        super().tend()

    def kill(self, what, rng):
        """False if there is no such victim at the moment. A worker is killed only in a job."""
        if what == "Redis":
            victims = list(filter(None, [self.redis.pid("Redis")]))
        else:
            victims = self._family(rng.choice(APIS if what == "API" else WORKERS))
        for pid in victims:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.kills[what] += bool(victims)
        return bool(victims)

    def _family(self, name):
        """The process and its children, if it has any."""
        with suppress(psutil.NoSuchProcess):
            if (pid := self.pid(name)) and (children := psutil.Process(pid).children()):
                return [pid, *(child.pid for child in children)]
        return []
