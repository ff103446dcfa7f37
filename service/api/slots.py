"""A bound on the requests that are worked on at once, however many threads there are."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Semaphore
from typing import Any


class Slots:
    """WSGI middleware."""

    def __init__(self, app: Callable[..., Any], count: int) -> None:
        self.free = Semaphore(count)
        self._app = app
        self._writes = 0
        self._written = Condition()

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        writes = environ["REQUEST_METHOD"] == "POST"
        self._count(writes)
        try:
            with self.free:
                return self._app(environ, start_response)
        finally:
            self._count(-writes)

    @contextmanager
    def given_up(self) -> Iterator[None]:
        """A request does without its slot meanwhile."""
        self.free.release()
        try:
            yield
        finally:
            self.free.acquire()

    def let_writes_pass(self, seconds: float) -> None:
        """Wait until none is in progress, or for so long."""
        with self._written:
            self._written.wait_for(lambda: not self._writes, max(seconds, 0))

    def _count(self, writes: int) -> None:
        if writes:
            with self._written:
                self._writes += writes
                self._written.notify_all()
