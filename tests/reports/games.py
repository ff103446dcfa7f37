"""Games in the states that reports must cope with."""

from msgspec.structs import replace

from engine.table.game import fact_of
from engine.table.selfplay import Selfplay
from engine.titles import TITLES

VISEGRAD = TITLES["visegrad"]


def played_to(phase, seed=1):
    play = Selfplay(VISEGRAD, seed)
    while play.game.state.phase != phase:
        play.step()
    return play


def facts(record, kind):
    found = ((entry.seq, fact_of(entry)) for entry in record.entries)
    return [(seq, fact) for seq, fact in found if fact and fact["type"] == kind]


def edited(record, seq, **fields):
    """With other values in one entry's body, and the old hash."""
    entries = list(record.entries)
    entries[seq - 1] = replace(entries[seq - 1], body=entries[seq - 1].body | fields)
    return replace(record, entries=entries)
