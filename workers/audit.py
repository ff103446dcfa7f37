"""Check a stored game's chain, signature, dice and rules."""

from engine.record.canon import Json, plain
from engine.table.game import Reader
from service.auditing import audit_view
from workers import context


def audit(id: str, reader: Reader) -> Json:
    """The job that a player asks for."""
    verdict: Json = plain(audit_view(context.library(), id, reader))
    return verdict
