"""Two APIs and two workers on one Redis, each started again when it is killed."""

import socket
from collections import Counter
from contextlib import suppress

import psutil

from service.hosting import stack
from service.hosting.children import Children
from service.hosting.folder import DataFolder
from tests.chaos.own_redis import HURRIED, OwnRedis
from tests.service.processes import has_ended, jobs_of
from tests.service.receivers import Hook

APIS, WORKERS = ("API 1", "API 2"), ("Worker 1", "Worker 2")
#: How many of twenty kills each gets. A whole API or worker is the dearest to start again.
VICTIMS = {"Redis": 5, "API": 1, "API process": 6, "worker": 1, "queue process": 3, "job": 4}


class Rig(Children):
    def __init__(self, folder, hurried):
        super().__init__(young_seconds=0)
        self.key = DataFolder(folder).signer().key
        self.redis = self.enter_context(OwnRedis(folder))
        self.hook = self.enter_context(Hook())
        self.urls, self.kills = [], Counter()
        environment = {
            "HEXLOG_REDIS_URL": self.redis.url,
            "HEXLOG_DATA": str(folder),
            "HEXLOG_WEBHOOK_HOSTS": self.hook.host,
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
        """False if there is no such victim at the moment."""
        with suppress(psutil.NoSuchProcess):
            if choices := list(self._victims(what)):
                first, *rest = rng.choice(choices)
                first.kill()
                self.kills[what] += 1
                for process in rest:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
                return True
        return False

    def _victims(self, what):
        """Groups of processes that die together. A worker's are killed only in a job."""
        if what == "Redis":
            yield from ([psutil.Process(pid)] for pid in [self.redis.pid("Redis")] if pid)
            return
        for pid in filter(None, map(self.pid, APIS if "API" in what else WORKERS)):
            top = psutil.Process(pid)
            if "API" in what:
                for process in (each for each in top.children() if not has_ended(each)):
                    yield [top, process] if what == "API" else [process]
                continue
            for job in jobs_of(top):
                if what == "worker":
                    yield [top, *top.children(recursive=True)]
                else:
                    yield [job] if what == "job" else [psutil.Process(job.ppid()), job]
