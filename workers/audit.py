"""Check a stored game's chain, signature, dice and rules."""

from engine.record.canon import Json, plain
from engine.table.game import Reader
from workers import context


def audit(id: str, reader: Reader) -> Json:
    """The job that a player asks for."""
    verdict: Json = plain(context.keyless_service().judging.audit_view(id, reader))
    return verdict
