"""Check a stored game's chain, signature, dice and rules."""

import msgspec

from engine.record.canon import Json, plain
from engine.table.game import Reader
from service.store.work import Due
from service.wiring import KeylessService
from workers import context
from workers.limits import limited


def audit(id: str, reader: Reader) -> Json:
    """The job that a player asks for."""
    with limited(id):
        verdict: Json = plain(context.keyless_service().judging.audit_view(id, reader))
    return verdict


def audit_all(service: KeylessService, due: Due) -> None:
    """Of several that wait, the first covers the entries of the rest."""
    stored, head = service.store.audits.get(due.game, "all"), service.store.logs.head(due.game)
    if stored is None or msgspec.json.decode(stored)["entries"] != head:
        with limited(due.game):
            service.judging.audit_all(due.game)
