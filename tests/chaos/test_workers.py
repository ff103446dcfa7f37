"""Work outlives its worker, and a worker outlives its Redis."""

import os
import time

import psutil
import pytest

from service.hosting import stack
from service.hosting.children import Children
from service.store import Store, keys
from service.store.work import Due
from tests.chaos.own_redis import HURRIED, OwnRedis
from tests.service.club import Club
from tests.service.processes import eventually, has_ended, jobs_of


@pytest.mark.long
def test_a_worker_waits_for_redis_and_a_dead_workers_job_is_done_again(tmp_path):
    with OwnRedis(tmp_path) as redis, Children() as children:
        club = Club(Store.at(redis.url))
        path, reports = club.start(), club.store.work.queues["reports"]
        children.start("Worker", stack.WORKER, HURRIED | {"HEXLOG_REDIS_URL": redis.url})
        worker = psutil.Process(children.pid("Worker"))
        eventually(club.store.workers.all)

        redis.signal()
        eventually(lambda: not redis.pid("Redis"))
        eventually(redis.revived)
        # As after a long outage.
        redis.admin.delete(keys.count("workers", "all"), *redis.admin.keys("rq:worker*"))
        eventually(club.store.workers.all)
        redis.admin.config_set("maxmemory", 1)
        eventually(lambda: "errorstat_OOM" in redis.admin.info("errorstats"))
        redis.admin.config_set("maxmemory", 0)

        job = club.post("anna", f"{path}/reports").headers["Location"]

        def status():
            children.tend()
            return club.get("anna", job).json["status"]

        eventually(lambda: status() == "running")
        for process in worker, *worker.children(recursive=True)[::-1]:
            process.kill()
        assert status() == "running"
        # As if it had died while cleaning up, too.
        redis.admin.set(reports.registry_cleaning_key, 1, ex=899)
        redis.admin.set(reports.started_job_registry.cleanup_lock_key, 1, ex=300)
        eventually(lambda: status() == "done", 60)
        assert not redis.denials()


@pytest.mark.long
def test_slow_work_keeps_its_lease_and_dies_with_its_worker(club, redis_url, tmp_path):
    store, due = club.store, Due("bot", "slow", 1)
    os.mkfifo(tmp_path / "signing.key")  # The job waits for ever to read it.
    environment = {"HEXLOG_REDIS_URL": redis_url, "HEXLOG_DATA": str(tmp_path)}
    with Children() as children:
        children.start("Worker", stack.WORKER, HURRIED | environment)
        worker = psutil.Process(children.pid("Worker"))
        store.work.make_due(due)
        eventually(lambda: jobs_of(worker))
        store.redis.zadd(keys.DUE, {due.name: (soon := time.time() + 2)})
        eventually(lambda: store.redis.zscore(keys.DUE, due.name) > soon)
        assert len(jobs_of(worker)) == 1
        assert club.get(None, "/healthz").json["workers"] == 1
        family = worker.children(recursive=True)
        worker.kill()
        eventually(lambda: all(map(has_ended, family)))
    health = eventually(lambda: (h := club.get(None, "/healthz").json)["problems"] and h, 10)
    assert (health["status"], health["workers"]) == ("degraded", 0)
