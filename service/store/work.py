"""Work for the workers: what appends have made due, and what players ask for."""

import time
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct
from redis import Redis
from rq import Queue, Retry
from rq.exceptions import NoSuchJobError
from rq.job import Job as QueuedJob
from rq.job import JobStatus
from rq.serializers import JSONSerializer

from service.store import keys
from service.store.queues import QUEUES, queue_of

#: By dotted path, since the service does not import the workers.
JOBS = {
    "due": "workers.due.perform",
    "report": "workers.report.report",
    "audit": "workers.audit.audit",
    "book": "workers.publishing.book",
    "archive": "workers.publishing.archive",
}
#: Work is handed out again once nothing has been heard of it for this long.
LEASE_SECONDS = 60
#: After the first failure of due work. It doubles with each further one.
_FIRST_PAUSE = 5
_FAILING, _FAILURES = keys.count("failing", "all"), keys.count("failures", "all")
_WEEK = 7 * 24 * 3600
#: Of a job that a player asked for, if it raises or its worker dies.
_RETRIES = 2
# In one step, so that two sweepers never hand out the same work.
_LEASE_DUE = """
local names = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 500)
for _, name in ipairs(names) do redis.call('ZADD', KEYS[1], ARGV[2], name) end
return names
"""
# A sweeper may have been first. Two runs at once would share a job, which the quicker deletes.
_LEASE_ONE = """
local at = redis.call('ZSCORE', KEYS[1], ARGV[3])
if not at or tonumber(at) > tonumber(ARGV[1]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[3])
return 1
"""

Status = Literal["queued", "running", "done", "failed"]
_STATUS: dict[JobStatus, Status] = {
    JobStatus.QUEUED: "queued",
    JobStatus.STARTED: "running",
    JobStatus.FINISHED: "done",
}


class Due(Struct, frozen=True):
    """It names what made it due, so finishing it cannot cancel a later need."""

    kind: str
    #: Or a tournament.
    game: str
    #: An entry, or a deadline.
    number: int
    #: The side or player that it is for.
    who: str = ""
    #: Not before this time, in seconds since 1970.
    at: float = 0

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.game}:{self.number}:{self.who}"

    @property
    def job_id(self) -> str:
        return sha256(self.name.encode()).hexdigest()[:32]

    @classmethod
    def named(cls, name: str) -> "Due":
        kind, game, number, who = name.split(":")
        return cls(kind, game, int(number), who)


class Later(Exception):
    """Raised by due work that is to be tried again at a time of its choosing."""

    def __init__(self, at: float) -> None:
        self.at = at


class Progress(Struct):
    stage: str
    percent: int


_PROGRESS = {
    "queued": Progress("Waiting for a worker", 0),
    "running": Progress("Starting", 0),
    "done": Progress("Done", 100),
    "failed": Progress("Failed", 0),
}


class Job(Struct, kw_only=True):
    id: str
    kind: str
    game: str | None = None
    tournament: str | None = None
    #: Who asked. The result is made from their view, and is theirs alone.
    player: str
    status: Status
    progress: Progress
    result: Any = None
    #: Why it failed, if it passed a limit.
    failure: str | None = None


class WorkQueue:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._lease_due = redis.register_script(_LEASE_DUE)
        self._lease_one = redis.register_script(_LEASE_ONE)
        self.queues = {
            name: Queue(plan.rq_name, redis, plan.timeout_seconds, serializer=JSONSerializer)
            for name, plan in QUEUES.items()
        }

    def ask(self, id: str, kind: str, subject: str, player: str, *arguments: object) -> Job:
        about = "tournament" if kind in ("book", "archive") else "game"
        meta: dict[str, Any] = {"kind": kind, about: subject, "player": player}
        self.queues[queue_of(kind)].enqueue_call(
            JOBS[kind],
            (subject, *arguments),
            job_id=id,
            meta=meta,
            result_ttl=_WEEK,
            failure_ttl=_WEEK,
            retry=Retry(_RETRIES),
        )
        return Job(id=id, status="queued", progress=_PROGRESS["queued"], **meta)

    def job(self, id: str) -> Job | None:
        found = self._fetch(id)
        if found is None or "player" not in found.meta:
            return None
        status = _STATUS.get(found.get_status(refresh=False), "failed")
        result = found.return_value() if status == "done" else None
        told = found.meta.pop("progress", None)
        progress = Progress(*told) if told and status == "running" else _PROGRESS[status]
        return Job(id=id, status=status, progress=progress, result=result, **found.meta)

    def _fetch(self, id: str) -> QueuedJob | None:
        try:
            return QueuedJob.fetch(id, self._redis, serializer=JSONSerializer)
        except NoSuchJobError:
            return None

    def make_due(self, due: Due) -> None:
        self._redis.zadd(keys.DUE, {due.name: due.at})
        self.hand_out([due])

    def put_off(self, due: Due, at: float) -> None:
        self._redis.zadd(keys.DUE, {due.name: at}, xx=True)
        self._redis.hdel(_FAILING, due.name)

    def hand_out(self, work: Iterable[Due]) -> None:
        """What is for a later time is left to the sweeper."""
        for due in (each for each in work if not each.at):
            now = time.time()
            if self._lease_one([keys.DUE], [now, now + LEASE_SECONDS, due.name]):
                self._enqueue(due)

    def sweep(self) -> None:
        """Hand out whatever is due and not done: a process died, or a job failed."""
        now = time.time()
        for name in self._lease_due([keys.DUE], [now, now + LEASE_SECONDS]):
            due = Due.named(name.decode())
            # Or a queue that takes longer than a lease to work off would fill with copies.
            if self._redis.lpos(self.queues[queue_of(due.kind)].key, due.job_id) is None:
                self._enqueue(due)

    def renew(self, due: Due) -> None:
        """Keep work that is under way from being handed to a second worker."""
        self._redis.zadd(keys.DUE, {due.name: time.time() + LEASE_SECONDS}, xx=True, gt=True)

    def _enqueue(self, due: Due) -> None:
        self.queues[queue_of(due.kind)].enqueue_call(
            JOBS["due"], (due.name,), job_id=due.job_id, result_ttl=0, failure_ttl=3600
        )

    def is_due(self, due: Due) -> bool:
        return self._redis.zscore(keys.DUE, due.name) is not None

    def done(self, due: Due) -> None:
        self._redis.hdel(_FAILING, due.name)
        self._redis.zrem(keys.DUE, due.name)

    def count_failure(self, kind: str) -> None:
        self._redis.hincrby(_FAILURES, queue_of(kind))

    def back_off(self, due: Due, hopeless: bool = False) -> int:
        """After a failure. Returns how many it has had in a row."""
        tries: Any = self._redis.hincrby(_FAILING, due.name)
        longest = QUEUES[queue_of(due.kind)].longest_pause
        pause = longest if hopeless else min(_FIRST_PAUSE << min(tries - 1, 20), longest)
        if not self._redis.zadd(keys.DUE, {due.name: time.time() + pause}, xx=True, ch=True):
            self._redis.hdel(_FAILING, due.name)  # Another worker has done it.
        return int(tries)

    def failing(self) -> dict[Due, int]:
        """Due work whose last try failed, with its failures in a row."""
        found: Any = self._redis.hgetall(_FAILING)
        return {Due.named(name.decode()): int(tries) for name, tries in found.items()}

    def failures(self) -> dict[str, int]:
        """For each queue, ever."""
        found: Any = self._redis.hgetall(_FAILURES)
        return {name.decode(): int(count) for name, count in found.items()}

    def overdue(self) -> tuple[int, int]:
        """How much due work is past its time, and by how many seconds the oldest is."""
        now = time.time()
        count: Any = self._redis.zcount(keys.DUE, "-inf", now)
        # A score of 0 is for work that is due at once, and tells no time.
        oldest: Any = self._redis.zrangebyscore(keys.DUE, "(0", now, 0, 1, withscores=True)
        return count, int(now - oldest[0][1]) if oldest else 0

    def lag(self, queue: str) -> int:
        """The seconds that its first job has waited."""
        for job in map(self._fetch, self.queues[queue].get_job_ids(0, 1)):
            if job and job.enqueued_at:
                return max(int(time.time() - job.enqueued_at.timestamp()), 0)
        return 0

    def backlog(self) -> int:
        return sum(queue.count for queue in self.queues.values())
