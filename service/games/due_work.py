"""The work that new entries make due: notices, alarms, snapshots and the final report."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.record.entries import Entry
from engine.table.core.state import Table, is_secret_note
from engine.table.core.time_used import seconds
from engine.table.core.types import Side
from engine.table.game import EVERYTHING, Game, fact_of
from service.games import bot
from service.store.work import Due

#: The longest tail, in entries, that a request replays while the workers keep up.
SNAPSHOT_EVERY = 500
_SHARE_SECONDS = 3
_AT_THE_END = "final-report", "audit"
#: How often those are made again for entries that follow the end and change nothing.
_AFTERTHOUGHT_SECONDS = 600
#: Facts and commands that every player but their sender is told of, whoever is to play. One
#: player can send any number of the first kind.
_TALK = {
    *("take-back-offered", "take-back-declined"),
    *("dispute-raised", "dispute-answered", "dispute-closed", "motion-made", "motion-declined"),
}
_EVENTS = {"ended", "left", "ruled", "timed-out", "accept-take-back", "token-reissued", "bid-shown"}
_FOR_THE_TOURNAMENT = {"ended", "resumed", "sides-taken", "judge-appointed"}
_FOR_THE_JUDGE = {"dispute-raised", "dispute-answered", "judge-appointed"}


def made_due(
    game: Game[Any], entries: Sequence[Entry], earlier: Sequence[Entry] = ()
) -> Iterator[Due]:
    """`earlier` has the entries of the same submission that were stored before its last share."""
    table, id = game.table, game.table.created.game
    afterthought = table.result is not None and last_change(table) < entries[0].seq
    for due in still_due(game):
        if afterthought and due.kind in _AT_THE_END:
            # Named by the time, so that all the notes until then make one of each.
            at = (seconds(table.at) // _AFTERTHOUGHT_SECONDS + 1) * _AFTERTHOUGHT_SECONDS
            yield Due(due.kind, id, at, at=at)
        else:
            yield due
    if not table.result and table.seq // SNAPSHOT_EVERY > (entries[0].seq - 1) // SNAPSHOT_EVERY:
        yield Due("rebuild", id, table.seq)
    yield from (Due("notice", id, table.seq, side) for side in _to_be_told(game, entries, earlier))
    disputed = table.dispute and any(_type(e) in _FOR_THE_JUDGE for e in entries)
    if disputed and not table.result:
        yield Due("audit", id, table.seq)
    if table.created.tournament and any(_type(e) in _FOR_THE_TOURNAMENT for e in entries):
        yield Due("results", table.created.tournament, table.seq, id)
    if disputed and table.judge:
        yield Due("notice", id, table.seq, EVERYTHING)


def still_due(game: Game[Any]) -> Iterator[Due]:
    """What follows from how a game stands, however it came to that."""
    table, id, clock = game.table, game.table.created.game, game.table.created.clock
    if table.witnessing.owed:
        yield share_due(table)
    if table.result:
        at = seconds(table.at) + 3 * _SHARE_SECONDS if table.witnessing.owed else 0
        yield from (Due(kind, id, table.seq, at=at) for kind in _AT_THE_END)
    if bot.awaited(game):
        yield Due("bot", id, table.seq)
    for side, deadline in table.deadlines().items():
        # Named by the deadline, so that a turn sent in parts sets each alarm once.
        yield Due("time-out", id, deadline, at=deadline)
        if clock and clock.reminder and deadline - clock.reminder > seconds(table.at):
            yield Due("reminder", id, deadline, side, at=deadline - clock.reminder)


def last_change(table: Table) -> int:
    """A final report from before this entry, such as an amended result, is out of date."""
    return max([table.witnessing.given_at, *table.changed_at.values()])


def share_due(table: Table) -> Due:
    """For a worker, unless the request that made it due has got the share by then."""
    last = table.witnessing.owed[-1]
    return Due("share", table.created.game, last.seq, at=seconds(table.at) + _SHARE_SECONDS)


def addressee(game: Game[Any], side: Side) -> str:
    """A side's player; for EVERYTHING, the judge."""
    table = game.table
    return (table.created.seats | table.players | {EVERYTHING: table.judge or ""})[side]


def is_talk(table: Table, entries: Sequence[Entry]) -> bool:
    """Whether a notice of them could wait, since they ask for no move and decide nothing."""
    return _has_talk(table, entries) and not _types(entries) & {*_EVENTS, "asked"}


def _has_talk(table: Table, entries: Sequence[Entry]) -> bool:
    addressed = any(seq >= entries[0].seq for seq in table.unanswered.values())
    return addressed or bool(_types(entries) & _TALK)


def _type(entry: Entry) -> str | None:
    return (fact_of(entry) or {}).get("type")


def _types(entries: Sequence[Entry]) -> set[str]:
    told = (entry for entry in entries if not is_secret_note(entry))
    values = (fact_of(entry) or (entry.body or {}).get("command") for entry in told)
    return {value["type"] for value in values if value}


def _to_be_told(game: Game[Any], entries: Sequence[Entry], earlier: Sequence[Entry]) -> list[str]:
    """One notice for a hand-over, however many commands led to it."""
    table, first, types = game.table, (earlier or entries)[0].body or {}, _types(entries)
    rolled = any(entry.kind == "roll" for entry in entries)
    types |= _types(earlier) & {"asked"} if rolled else set()
    late = rolled and not earlier and "for" in first and not table.pending
    renewed = any(entry.kind == "dice" for entry in entries)
    if types & _EVENTS or _has_talk(table, entries) or late or renewed:
        sides = table.sides
    else:
        # A tournament tells its players of their seats itself.
        seated = first["kind"] == "created" and not table.created.tournament
        resumes = first["kind"] == "joined" and not table.unseeded
        sides = game.waiting_for if "asked" in types or seated or resumes else []
    seats, sender = table.created.seats | table.players, first.get("by") or first.get("player")
    return [side for side in sides if seats.get(side) not in (None, sender, bot.BOT)]
