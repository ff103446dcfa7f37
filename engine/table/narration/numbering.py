"""The one number by which a move is known: that of its command's entry."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.record.entries import Entry
from engine.table.core.commands import TABLE_COMMANDS
from engine.table.core.facts import TABLE_FACTS
from engine.table.game import fact_of
from engine.table.title.definition import Title

#: If sealed entries follow one of these, and then an outcome, a sealed command has led to it.
_LAST = {"asked", "answered", *TABLE_FACTS, *TABLE_COMMANDS}


def move_numbers(title: Title[Any], entries: Sequence[Entry]) -> list[int]:
    """For each entry, that of the command whose outcome it is part of, or else its own. A sealed
    entry is part of an outcome only if the reader can read that the outcome goes on after it."""
    numbers = [entry.seq for entry in entries]
    number, known = 1, entries[0]
    for entry in entries[1:]:
        if entry.body is None:
            continue
        if entry.kind not in ("fact", "roll"):
            number = _covered(entries, entry) or entry.seq
            numbers[entry.seq - 1] = number
        else:
            if sealed := entries[known.seq : entry.seq - 1]:
                offsets = title.presentation.sealed_commands
                number = _sealed_command(known, sealed, entry, offsets) or number
            for seq in range(max(number, known.seq + 1), entry.seq + 1):
                numbers[seq - 1] = number
        known = entry
    return numbers


def _covered(entries: Sequence[Entry], entry: Entry) -> int | None:
    """The command that waited for this entry, if it is a share."""
    seq: int = (entry.body or {}).get("for", 0)
    if not 0 < seq < entry.seq:
        return None
    body = entries[seq - 1].body
    return seq if body is None or body.get("rolls") else None


def _sealed_command(
    before: Entry, sealed: Sequence[Entry], after: Entry, offsets: Mapping[str, int]
) -> int | None:
    """Which of these sealed entries is the command that led to the entry after them, if any is."""
    offset = offsets.get(_type(after) or "", 0)
    if 0 < offset <= len(sealed):
        return sealed[-offset].seq
    if _type(after) == "bid-sealed":
        return sealed[-1].seq
    if _type(before) in _LAST or before.kind in ("joined", "dice"):
        return next(each.seq for each in sealed if each.audience == sealed[-1].audience)
    return None


def _type(entry: Entry) -> str | None:
    """Of its fact or its command."""
    named = fact_of(entry) or (entry.body or {}).get("command", {})
    return named.get("type")
