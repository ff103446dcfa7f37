"""Audit a stored game."""

import logging

import msgspec

from engine.table.game import EVERYTHING, Reader
from engine.table.verdict import Verdict, verify
from service.wiring import Library


def audit_view(library: Library, id: str, reader: Reader) -> Verdict:
    """Of what one reader may read, since a finding can quote an entry."""
    game = library.shelf.without_rules(library.store.logs.read(id))
    return verify(library.shelf.record(game, reader), library.titles)


def audit_all(library: Library, id: str) -> Verdict:
    """Of every entry, for the judge and the operator. The verdict is kept with the game."""
    game = library.shelf.without_rules(library.store.logs.read(id))
    verdict = verify(library.shelf.record(game, EVERYTHING), library.titles)
    library.store.audits.put(id, "all", game.table.seq, msgspec.json.encode(verdict))
    if verdict.verdict == "unsound":
        logging.getLogger(__name__).error("Game %s is unsound; see its audit.", id)
    return verdict
