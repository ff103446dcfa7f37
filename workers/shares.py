"""Get the shares that a request could not wait for."""

import time

from engine.table.core.time_used import seconds
from service.store.work import Due, Later
from service.wiring import KeylessService
from workers import context

_LEAST_PAUSE, _MOST_PAUSE = 5, 600
#: No game waits for a closing share, so a witness that has gone for good is left alone.
_CLOSING_SECONDS = 7 * 24 * 3600


def collect(service: KeylessService, due: Due) -> None:
    if context.service().shares.collect(due.game):
        return
    with service.repository.open(due.game) as game:
        table = game.table
        if all(each.seq != due.number for each in table.witnessing.owed[-1:]):
            return  # A later entry has made its own work due.
        since = table.pending.command.at if table.pending else table.at
        waited, pending = time.time() - seconds(since), table.pending is not None
    if pending or waited < _CLOSING_SECONDS:
        raise Later(time.time() + min(max(waited / 4, _LEAST_PAUSE), _MOST_PAUSE))
