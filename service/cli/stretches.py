"""Verify a record, with stretches of it audited side by side."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from engine.record.entries import Entry
from engine.record.file import Record
from engine.record.receipts import Receipt
from engine.table.title.definition import Title
from engine.table.verify import verdict
from engine.table.verify.audit import Rest, audit
from reports.processes import side_by_side

#: In entries. A shorter stretch is not worth a process.
_SHORTEST = 1000
#: What the other checks take, beside the audit. The first stretch is so much shorter.
_OTHER_CHECKS = 0.2


def seams(entries: Sequence[Entry], cores: int) -> list[int]:
    """The entries after which to cut. A command follows each."""
    count = min(cores, len(entries) // _SHORTEST)
    commands = [n for n, entry in enumerate(entries) if n and entry.kind == "command"]
    shares = (max((1 + _OTHER_CHECKS) * n / count - _OTHER_CHECKS, 0) for n in range(1, count))
    return sorted({commands[int(len(commands) * share)] for share in shares if commands})


def verify_in_stretches(
    record: Record,
    titles: Mapping[str, Title[Any]],
    seams: Sequence[int],
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
) -> verdict.Verdict:
    """This process makes every other check, and audits as far as the first seam. The others tell
    it only whether it need go on, so each finding is its own, and the verdict that of `verify`."""

    def is_clean(stretch: tuple[int, int]) -> bool:
        after, until = stretch
        title = titles[record.created.title]
        return not any(audit(title, record, after, Rest(until, lambda: True)))

    if not seams:
        return verdict.verify(record, titles, key, receipts)
    with suppress(Exception):  # Once for all the processes. The audit will say what is wrong.
        titles[record.created.title].board(record.components)
    stretches = list(pairwise([*seams, len(record.entries)]))
    with side_by_side(is_clean, stretches, len(stretches)) as clean:
        rest = Rest(seams[0], lambda: all(clean))
        return verdict.verify(record, titles, key, receipts, rest=rest)
