"""Record a time-out, whether or not anyone is looking."""

import time

from service.store.uptime import SILENCE_SECONDS
from service.store.work import Due, Later
from service.wiring import KeylessService
from workers import context


def call_time(service: KeylessService, due: Due) -> None:
    if time.time() < due.number:  # The host that handed it out has a faster clock.
        raise Later(due.number)
    if service.store.uptime.down(int(time.time())):
        raise Later(time.time() + SILENCE_SECONDS)
    writer = context.service().writer
    writer.update(due.game, writer.call_time)
