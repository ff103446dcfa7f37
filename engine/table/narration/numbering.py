"""The one number by which a move is known: that of its command's entry."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.record.entries import Entry
from engine.table.game import fact_of

#: Facts that end an outcome, so that a sealed entry after one must be a command.
_LAST = "asked", "answered", "bids-asked"


def move_numbers(entries: Sequence[Entry]) -> Iterator[int]:
    """For each entry, that of the command whose outcome it is part of, or else its own."""
    number, waiting = 1, 0
    yield number
    for before, entry in pairwise(entries):
        body = entry.body or {}
        if entry.kind is None:
            secret_move = entries[number - 1].body is None and before.body is not None
            number = entry.seq if secret_move or _type(before) in _LAST else number
        elif _type(entry) == "sealed" and entry.audience is None:
            number = before.seq
        elif body.get("for") == waiting:
            number = waiting
        elif entry.kind not in ("fact", "roll"):
            number, waiting = entry.seq, entry.seq if body.get("rolls") else waiting
        yield number


def _type(entry: Entry) -> str | None:
    return (fact_of(entry) or {}).get("type")
