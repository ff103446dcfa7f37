"""Record a time-out, whether or not anyone is looking."""

import time

from service.store.work import Due, Later
from service.wiring import Library
from workers import context


def call_time(library: Library, due: Due) -> None:
    if time.time() < due.number:  # The host that handed it out has a faster clock.
        raise Later(due.number)
    clerk = context.service().clerk
    clerk.amend(due.game, clerk.call_time)
