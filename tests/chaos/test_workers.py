"""Work outlives its worker, and a worker outlives its Redis."""

import os
import time

import psutil

from service.hosting import stack
from service.hosting.children import Children
from service.store import Store, keys
from service.store.work import Due
from tests.chaos.own_redis import HURRIED, OwnRedis
from tests.service.club import Club
from tests.service.processes import eventually, has_ended


def test_a_worker_waits_for_redis_and_a_dead_workers_job_is_done_again(tmp_path):
    with OwnRedis(tmp_path) as redis, Children() as children:
        club = Club(Store.at(redis.url))
        path, work = club.start(), club.store.work
        children.start("Worker", stack.WORKER, HURRIED | {"HEXLOG_REDIS_URL": redis.url})
        worker = psutil.Process(children.pid("Worker"))
        eventually(work.worker_hosts)

        redis.signal()
        eventually(lambda: not redis.pid("Redis"))
        eventually(redis.revived)
        redis.admin.delete(*redis.admin.keys("rq:worker*"))  # As after a long outage.
        eventually(lambda: any(work.worker_hosts()))
        redis.admin.config_set("maxmemory", 1)
        eventually(lambda: "errorstat_OOM" in redis.admin.info("errorstats"))
        redis.admin.config_set("maxmemory", 0)

        job = club.post("anna", f"{path}/reports").headers["Location"]

        def status():
            children.tend()
            return club.get("anna", job).json["status"]

        eventually(lambda: status() == "running")
        [horse] = worker.children()
        worker.kill()
        horse.kill()
        assert status() == "running"
        # As if it had died while cleaning up, too.
        redis.admin.set(work.queue.registry_cleaning_key, 1, ex=899)
        redis.admin.set(work.queue.started_job_registry.cleanup_lock_key, 1, ex=300)
        eventually(lambda: status() == "done", 60)


def test_slow_work_keeps_its_lease_and_dies_with_its_worker(real_store, redis_url, tmp_path):
    work, due = real_store.work, Due("bot", "slow", 1)
    os.mkfifo(tmp_path / "signing.key")  # The job waits for ever to read it.
    environment = {"HEXLOG_REDIS_URL": redis_url, "HEXLOG_DATA": str(tmp_path)}
    with Children() as children:
        children.start("Worker", stack.WORKER, HURRIED | environment)
        worker = psutil.Process(children.pid("Worker"))
        work.make_due(due)
        [horse] = eventually(worker.children)
        real_store.redis.zadd(keys.DUE, {due.name: 0})
        eventually(lambda: real_store.redis.zscore(keys.DUE, due.name) > time.time())
        worker.kill()
        eventually(lambda: has_ended(horse))
