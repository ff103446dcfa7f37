"""Which work waits in which queue, so that what is urgent never waits for what is slow."""

from typing import NamedTuple


class QueuePlan(NamedTuple):
    rq_name: str
    #: Of due work, and of the jobs that players ask for.
    kinds: tuple[str, ...]
    #: How many of its jobs one worker runs at once, if they hold each other up.
    at_once: int
    #: After which a job is ended, even if it only waits.
    timeout_seconds: int
    #: Between tries of due work that keeps failing.
    longest_pause: int


_HOUR = 3600
_NOTICES = (
    *("notice", "talk", "reminder", "confirmation"),
    *("invitation", "round-notice", "re-pair-notice", "director-notice"),
)
_REPORTS = "report", "final-report", "public-report", "audit"

QUEUES = {
    "clocks": QueuePlan("hexlog-clocks", ("time-out", "round-deadline", "results"), 4, _HOUR, 600),
    # These can wait for a witness.
    "play": QueuePlan("hexlog-play", ("bot", "share", "rebuild"), 8, 600, 600),
    "notices": QueuePlan("hexlog-notices", _NOTICES, 32, 600, _HOUR),
    # Earlier versions queued everything under this name, and any worker can run any job.
    "reports": QueuePlan("hexlog", _REPORTS, 1, _HOUR, 24 * _HOUR),
    # The archive of a large round robin prints thousands of reports.
    "archives": QueuePlan(
        "hexlog-archives", ("book", "archive", "final-archive"), 1, 6 * _HOUR, 24 * _HOUR
    ),
}
#: Those for which nobody should wait as long as a minute.
URGENT = "clocks", "play", "notices"


def queue_of(kind: str) -> str:
    return next((name for name, plan in QUEUES.items() if kind in plan.kinds), "reports")
