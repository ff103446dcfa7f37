"""Audit a stored game in full."""

import logging

import msgspec

from engine.table.game import EVERYTHING, Game
from engine.table.table import Table
from engine.table.verdict import Verdict, verify
from service.wiring import Library


def audit_all(library: Library, id: str) -> Verdict:
    """Of every entry, for the judge and the operator. The verdict is kept with the game."""
    entries = library.store.logs.read(id)
    game = Game.without_rules(library.titles[Table.of(entries[0]).created.title], entries)
    verdict = verify(library.shelf.record(game, EVERYTHING), library.titles)
    library.store.audits.put(id, "all", game.table.seq, msgspec.json.encode(verdict))
    if verdict.verdict == "unsound":
        logging.getLogger(__name__).error("Game %s is unsound; see its audit.", id)
    return verdict
