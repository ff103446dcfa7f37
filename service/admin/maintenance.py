"""What an operator does to every log at once: remake what is derived, or renew the dice."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace
from redis import RedisError

from engine.table.core.time_used import seconds
from engine.table.game import Game
from engine.tournament.pairing import status
from service.games.due_work import still_due
from service.games.writer import listing
from service.store.dumps import Dumps
from service.store.logs import DAMAGED, HeadMoved
from service.store.work import Due
from service.tournaments import writer
from service.tournaments.queries import load
from service.wiring import Service

#: Old reports are printed this far apart, so that time-outs and notices do not wait behind them.
_SECONDS_APART = 3


def rebuild(service: Service) -> list[str]:
    """Safe while the service runs, though its lists are incomplete meanwhile. Reports are left to
    the workers. Returns the logs that could not be read."""
    store, failed = service.store, []
    dumps, later = Dumps(store.redis), count(time.time(), _SECONDS_APART)
    dumps.delete(dumps.derived())
    parts: list[tuple[list[str], Callable[[Service, str], Iterator[Due]]]] = [
        (store.logs.ids(), _game),
        (store.tournaments.ids(), _tournament),
    ]
    for ids, remake in parts:
        for id in ids:
            try:
                for due in _until_it_holds(partial(remake, service, id)):
                    slow = due.kind in ("final-report", "final-archive", "audit")
                    store.work.make_due(replace(due, at=next(later)) if slow else due)
            except DAMAGED:
                failed.append(id)
    return failed


def _until_it_holds(remake: Callable[[], Iterator[Due]]) -> list[Due]:
    while True:
        with suppress(HeadMoved):
            return list(remake())


def _game(service: Service, id: str) -> Iterator[Due]:
    with service.repository.open(id) as game:
        service.store.logs.relist(listing(service.store, game), game.table.seq)
        if not game.broken:
            service.repository.keep_snapshot(game)
        yield from still_due(game)
        if game.table.dispute and not game.table.result:
            yield Due("audit", id, game.table.seq)


def _tournament(service: Service, id: str) -> Iterator[Due]:
    tournament = load(service.store, id)
    service.store.tournaments.relist(writer.listing(tournament), len(tournament.entries))
    if status(tournament) == "ended":
        yield Due("final-archive", id, len(tournament.entries))
    if tournament.rounds:
        deadline = seconds(tournament.rounds[-1].deadline)
        yield from (Due("results", id, 0), Due("round-deadline", id, deadline, at=deadline))


def renew_dice(service: Service, reason: str) -> tuple[list[str], list[str]]:
    """Returns the games that have new dice, and those that may be running and have none."""
    renewed, failed = [], []
    for id in service.store.logs.ids():
        try:
            renewed += [id] * _renew(service, id, reason)
        except RedisError:
            raise
        except Exception:  # The other games must get theirs whatever befell this one.
            logging.getLogger(__name__).exception("Game %s keeps its old dice.", id)
            failed.append(id)
    return renewed, failed


def _renew(service: Service, id: str, reason: str) -> bool:
    """A pending command is finished first. If its witness is silent, a worker does both later."""
    writer = service.writer
    with service.repository.open(id) as game:
        old, over = game.table.dice.number, game.table.result is not None

    def renew(game: Game[Any]) -> None:
        table = game.table
        if table.pending:
            service.store.logs.put_off_renewal(id, table.pending.seq, reason)
        elif not table.result and table.dice.number == old:
            follows, umpire = table.hash, writer.umpire(game)
            writer.append(game, follows, umpire.renew_dice(reason), dice=umpire.new_dice)

    writer.update(id, renew)
    service.shares.collect(id)
    writer.update(id, renew)  # A worker may have finished the command before it saw the reason.
    return not over
