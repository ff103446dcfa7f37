"""Check a stored game's chain, signature, dice and rules."""

from engine.record.canon import Json, plain
from engine.table.game import Reader
from engine.table.verdict import verify
from workers import context


def audit(id: str, reader: Reader) -> Json:
    """From the reader's view, since a finding can quote an entry."""
    library = context.library()
    record = library.shelf.record(library.shelf.replay(id), reader)
    verdict: Json = plain(verify(record, library.titles))
    return verdict
