"""Which entries take-backs and rulings have undone."""

from collections.abc import Sequence

from engine.record.entries import Entry
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.facts import TABLE_FACTS
from engine.table.game import cancelled, fact_of


def is_play(entry: Entry) -> bool:
    """Whether going back to before it undoes it. Notes, disputes and the like stand."""
    body = entry.body or {}
    if fact := fact_of(entry):
        return fact["type"] not in TABLE_FACTS or fact["type"] == "ended"
    if entry.kind == "command":
        kind = body["command"]["type"]
        return kind not in TABLE_COMMANDS or (kind == "correct" and "final" in body)
    return entry.kind in ("roll", None)


def undone(entries: Sequence[Entry]) -> frozenset[int]:
    return frozenset(seq for seq in cancelled(entries) if is_play(entries[seq - 1]))
