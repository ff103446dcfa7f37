"""Audit one stored game for the operator, and tell its damage from a failure to check it."""

from typing import NamedTuple

from redis import ConnectionError, ResponseError, TimeoutError

from engine.record.proof import check_chain, check_form
from engine.table.core.state import Table
from engine.table.game import EVERYTHING
from service.store import Store
from service.wiring import KeylessService

UNCHECKED = "unchecked"


class Audited(NamedTuple):
    verdict: str
    note: str = ""
    #: Whether the game's judge will be shown it.
    stored: bool = True


def audit_game(service: KeylessService, id: str) -> Audited:
    stored = True
    try:
        try:
            found = service.judging.audit_all(id)
        except ResponseError:  # A Redis that is full or read-only can still be read.
            found, stored = service.judging.audit_view(id, EVERYTHING), False
    except (ConnectionError, TimeoutError, MemoryError):
        raise
    except Exception as error:
        if _damaged(service.store, id):
            return Audited("unsound", f"its log cannot be read ({type(error).__name__})")
        return Audited(UNCHECKED, f"the audit itself failed ({type(error).__name__})")
    notes = (f"entry {first.seq}: {first.message}" for first in found.findings)
    return Audited(found.verdict, next(notes, ""), stored)


def _damaged(store: Store, id: str) -> bool:
    try:
        entries = store.logs.read(id)
        store.logs.receipt(id, entries[-1].seq)
        store.components.get(Table.of(entries[0]).created.components)
    except (LookupError, ValueError, TypeError):
        return True
    except ResponseError:
        return False
    return any(each.fault for each in (*check_form(entries), *check_chain(entries)))
