"""What an operator does to every log at once: remake what is derived, or renew the dice."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count
from typing import Any

from msgspec.structs import replace
from redis import RedisError

from engine.table.core.time_used import seconds
from engine.table.game import Game
from engine.tournament.pairing import status
from service.games.due_work import still_due
from service.games.writer import listing
from service.store.dumps import Dumps
from service.store.health import check_writable
from service.store.lists import Lists, Place
from service.store.logs import DAMAGED, HeadMoved, Logs
from service.store.work import Due
from service.tournaments import writer
from service.tournaments.queries import load
from service.wiring import Service

#: Old reports are printed this far apart, so that those which players ask for get their turn.
_SECONDS_APART = 3
_Remake = Callable[[Service, str, list[Place]], Iterator[Due]]


def rebuild(service: Service) -> list[str]:
    """Safe while the service runs, and if it is cut short: each game's place in the lists is
    replaced in one step. Reports are left to the workers. Returns the logs that cannot be read."""
    store, failed = service.store, []
    check_writable(store.redis)
    dumps, later = Dumps(store.redis), count(time.time(), _SECONDS_APART)
    dumps.delete(dumps.derived(lists=False))
    parts: list[tuple[Logs, Lists, _Remake]] = [
        (store.logs, store.lists, _game),
        (store.tournaments, store.tournament_lists, _tournament),
    ]
    for logs, lists, remake in parts:
        places = lists.places()  # Before the logs, or a new game would look like a stray.
        for id in logs.ids():
            try:
                for due in _until_it_holds(partial(remake, service, id, places.get(id, []))):
                    slow = due.kind in ("final-report", "final-archive", "audit")
                    store.work.make_due(replace(due, at=next(later)) if slow else due)
                places.pop(id, None)
            except DAMAGED:
                failed.append(id)
        lists.remove(chain.from_iterable(places.values()))
    return failed


def _until_it_holds(remake: Callable[[], Iterator[Due]]) -> list[Due]:
    while True:
        with suppress(HeadMoved):
            return list(remake())


def _game(service: Service, id: str, places: list[Place]) -> Iterator[Due]:
    with service.repository.open(id) as game:
        service.store.logs.relist(listing(service.store, game), game.table.seq, places)
        if not game.broken:
            service.repository.keep_snapshot(game)
        yield from still_due(game)
        if game.table.dispute and not game.table.result:
            yield Due("audit", id, game.table.seq)


def _tournament(service: Service, id: str, places: list[Place]) -> Iterator[Due]:
    tournament = load(service.store, id)
    service.store.tournaments.relist(writer.listing(tournament), len(tournament.entries), places)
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
