"""gunicorn's worker: threads and files enough for the requests that wait for news."""

import resource

from gunicorn.workers.gthread import ThreadWorker

from service.api.waiters import MOST

#: A thread is started only when no other is idle.
_THREADS = MOST + 100
OPTIONS = (
    f"--worker-class={__name__}.ApiWorker",
    f"--threads={_THREADS}",
    f"--worker-connections={_THREADS + 1000}",
)
#: The connections, a second for each that gunicorn is about to read, and some for Redis.
_FILES = 4096


class ApiWorker(ThreadWorker):  # type: ignore[misc]
    def run(self) -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _FILES:  # No limit is -1.
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (hard if 0 <= hard < _FILES else _FILES, hard)
            )
        self.wsgi.extensions["waiters"].stopping = lambda: not self.alive
        super().run()
