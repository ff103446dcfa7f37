"""Check that a witness gave one share for each command that rolled, and no others."""

from collections.abc import Iterator, Sequence
from typing import get_args

from engine.record.entries import Body, Commanded, Entry, Roll, Share, Unwitnessed, Witness
from engine.record.findings import Finding, doubt
from engine.record.shares import Terms
from engine.table.core.commands import WhilePending
from engine.table.core.state import Table, walk
from engine.table.core.types import type_name
from engine.table.core.witnessing import Owed
from engine.table.title.presentation import counted

_WHILE_PENDING = frozenset(map(type_name, get_args(WhilePending)))


def check_shares(entries: Sequence[Entry]) -> Iterator[Finding]:
    """It needs no title. It stops at the first fault."""
    for finding in _findings(entries):
        yield finding
        if finding.fault:
            return


def _findings(entries: Sequence[Entry]) -> Iterator[Finding]:
    table = Table.of(entries[0])
    witnesses = {table.created.witness}
    #: Whether the entries in hand are the outcome of a command that had its share.
    shared = False
    #: A sealed command can be pending only if it comes after this entry.
    went_on = 0
    for table, entry, body in walk(entries):
        witnessing = table.witnessing
        witnesses.add(witnessing.witness)
        if isinstance(body, Share | Unwitnessed):
            recent = went_on < body.covers < entry.seq and not table.pending
            if shared := recent and entries[body.covers - 1].body is None:
                yield from _for_a_sealed_command(entries, table, witnesses, body)
            else:
                shared = table.pending is not None and table.pending.seq == body.covers
                yield from _for_what_is_owed(entries, table, body)
            went_on = entry.seq if shared else went_on
            yield from _numbered(table, body)
        elif isinstance(body, Roll):
            if not shared and (witnessing.witness or table.pending):
                yield Finding(entry.seq, "no-share", "The roll has no share from the witness.")
        elif body is not None:
            shared, went_on = False, went_on if _while_pending(body) else entry.seq
            yield from _untimely(table, body)
    if pending := table.pending:
        yield doubt(pending.seq, "roll-pending", "The command's roll waits for the witness.")
    yield from _missing(entries, table.witnessing.owed)


def _while_pending(body: Body) -> bool:
    allowed = isinstance(body, Commanded) and not body.rolls and body.command.get("type")
    return allowed in _WHILE_PENDING


def _untimely(table: Table, body: Body) -> Iterator[Finding]:
    if isinstance(body, Commanded) and body.rolls and not table.witnessing.witness:
        yield Finding(table.seq + 1, "bad-share", "The command waits for a share, of no witness.")
    if table.pending and not _while_pending(body):
        message = f"The game went on while the roll of entry {table.pending.seq} was still to come."
        yield Finding(table.seq + 1, "roll-dropped", message)


def _for_a_sealed_command(
    entries: Sequence[Entry],
    table: Table,
    witnesses: set[Witness | None],
    body: Share | Unwitnessed,
) -> Iterator[Finding]:
    created, hash = table.created, entries[body.covers - 1].hash
    if isinstance(body, Unwitnessed):
        good = table.witnessing.witness is None
    else:
        terms = Terms(created.key, created.game, body.n, hash)
        good = any(terms.answered_by(each.key, body.share) for each in witnesses if each)
    if not good or not created.witness:
        yield _bad_share(table, body)


def _for_what_is_owed(
    entries: Sequence[Entry], table: Table, body: Share | Unwitnessed
) -> Iterator[Finding]:
    if (place := table.witnessing.place(table.created, body)) is None:
        yield _bad_share(table, body)
        return
    passed = table.witnessing.owed[:place]
    yield from _missing(entries, passed)
    if table.pending and table.pending.seq != body.covers:
        if any(each.seq == table.pending.seq for each in passed):
            message = "The former witness was at hand, yet was not asked for the pending roll."
            yield doubt(table.seq + 1, "witness-passed-over", message)


def _bad_share(table: Table, body: Share | Unwitnessed) -> Finding:
    message = f"This is not a share that the game's witness owed for entry {body.covers}."
    return Finding(table.seq + 1, "bad-share", message)


def _numbered(table: Table, body: Share | Unwitnessed) -> Iterator[Finding]:
    seq, last = table.seq + 1, table.witnessing.n
    if isinstance(body, Share) and body.n <= last:
        yield Finding(seq, "bad-share", f"This is share {body.n}, after share {last}.")
    elif isinstance(body, Share) and body.n > last + 1:
        message = (
            f"This is share {body.n}, after share {last}: the host may have seen "
            f"{counted(body.n - last - 1, 'share')} that it did not log, and rolled again. A "
            "restore from a backup leaves such a gap too."
        )
        yield doubt(seq, "share-gap", message)


def _missing(entries: Sequence[Entry], owed: list[Owed]) -> Iterator[Finding]:
    for each in owed:
        if not (entries[each.seq - 1].body or {}).get("rolls"):
            message = (
                "The witness's closing share for this entry is missing, so the host may have "
                "seen any number of shares after the last one that it logged."
            )
            yield doubt(each.seq, "no-closing-share", message)
