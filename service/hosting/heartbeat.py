"""gunicorn's configuration: each API process tells Redis that it is up, for the players' clocks."""

import os
import time
from contextlib import suppress
from threading import Thread

from redis import RedisError

from service.store import Store
from service.store.uptime import BEAT_SECONDS


def post_worker_init(worker: object) -> None:
    Thread(target=_beat, args=(Store.at(os.environ["HEXLOG_REDIS_URL"]),), daemon=True).start()


def _beat(store: Store) -> None:
    while True:
        with suppress(RedisError):  # The beats that are missed are the record of it.
            store.uptime.beat(int(time.time()))
        time.sleep(BEAT_SECONDS)
