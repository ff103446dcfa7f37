"""Tournaments, ready to use. Each process keeps the last few that it read."""

from threading import Lock

from engine.tournament.state import Tournament
from service.store.logs import Logs

_KEPT = 16
_kept: dict[str, Tournament] = {}
_lock = Lock()


def folded(logs: Logs, id: str) -> Tournament | None:
    """As its log stands, for this caller alone. None if there is no such log."""
    known = _kept.get(id)
    tail = logs.tail(id, len(known.entries), known.entries[-1].hash) if known else None
    if known and tail is not None:
        tournament = known.extended(tail) if tail else known
    elif entries := logs.read(id):
        tournament = Tournament(entries)
    else:
        return None
    with _lock:
        _kept.pop(id, None)
        _kept[id] = tournament
        if len(_kept) > _KEPT:
            del _kept[next(iter(_kept))]
    return tournament.extended()
