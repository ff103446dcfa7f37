"""How much time and memory the report or the audit of one game may take."""

import resource
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rq import get_current_job

#: Of the processor, so that a busy machine fails no report.
MAX_SECONDS = 120
MAX_MEGABYTES = 512
_LOOK_SECONDS = 0.05
_UNITS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class OverLimit(BaseException):
    """Not an Exception, which an audit would take for a fault of the rules."""


@contextmanager
def limited(game: str) -> Iterator[None]:
    """Past a limit the job fails. Whoever asked for it is told why, and it is not tried again."""
    started, held = time.process_time(), _peak_megabytes()

    def look(*_: object) -> None:
        if time.process_time() - started > MAX_SECONDS:
            _give_up(f"Game {game} needs over {MAX_SECONDS} seconds of work.")
        if _peak_megabytes() - held > MAX_MEGABYTES:
            _give_up(f"Game {game} needs over {MAX_MEGABYTES} MB of memory.")

    signal.signal(signal.SIGPROF, look)  # rq has SIGALRM.
    signal.setitimer(signal.ITIMER_PROF, _LOOK_SECONDS, _LOOK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _give_up(why: str) -> None:
    if job := get_current_job():
        job.retries_left, job.meta["failure"] = 0, why
    raise OverLimit(why)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _UNITS_A_MEGABYTE
