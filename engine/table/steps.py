"""Feed a log to the table, and pick out of it what changes the positions."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from msgspec import to_builtins

from engine.record.entries import Entry, Opened
from engine.table.core.events import Event, FactBody
from engine.table.core.facts import TABLE_FACTS, Rewound, TableFact
from engine.table.core.state import READ_FACTS, Table
from engine.table.core.types import Fact, Side
from engine.table.title.definition import Title

#: An entry's number, audience and fact. With no fact, the entry opens the game's secrets.
Step = tuple[int, list[Side] | None, Fact | None]

_TABLE_TYPES = frozenset(get_args(TableFact))


def entry_steps(title: Title[Any], entries: Iterable[Entry], void: frozenset[int]) -> list[Step]:
    steps: list[Step] = []
    for entry in entries:
        if (body := entry.body) is None:
            continue
        if body["kind"] == "fact":
            if body["fact"]["type"] not in TABLE_FACTS and entry.seq not in void:
                steps.append((entry.seq, entry.audience, title.read_fact(body["fact"])))
        elif body["kind"] == "opened":
            steps.append((entry.seq, None, None))
    return steps


def feed_events(table: Table, events: Iterable[Event[Fact]]) -> list[Step]:
    """Of a whole log. Returns its steps, without the facts that take-backs have cancelled."""
    steps: list[Step] = []
    rewinds = []
    for event in events:
        if type(body := event.body) is FactBody:
            kind = type(fact := body.fact)
            table.feed_fact(event, to_builtins(fact) if kind in READ_FACTS else None)
            if kind not in _TABLE_TYPES:
                steps.append((event.seq, event.audience, fact))
            elif isinstance(fact, Rewound):
                rewinds.append((event.seq, fact.to))
        else:
            table.feed_body(event, body)
            if type(body) is Opened:
                steps.append((event.seq, None, None))
    if void := cancelled_by(rewinds):
        return [step for step in steps if step[0] not in void or step[2] is None]
    return steps


def last_opening(steps: list[Step]) -> int:
    """The last of these entries that opens the secrets; 0 if none does."""
    return next((seq for seq, _, fact in reversed(steps) if fact is None), 0)


def cancelled_by(rewinds: Sequence[tuple[int, int]]) -> frozenset[int]:
    """Each is the entry of a `rewound` fact, and the entry that it goes back to."""
    void: set[int] = set()
    for seq, to in reversed(rewinds):
        if seq not in void:
            void.update(range(max(to, 0) + 1, seq))
    return frozenset(void)
