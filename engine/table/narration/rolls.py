"""Every roll of a record, and how each side's dice have fallen."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from engine.record.entries import Commanded, Entry, Roll, Share, Unwitnessed, read_body
from engine.table.core.types import Side


class Throw(NamedTuple):
    seq: int
    #: Whose command it followed from.
    side: Side | None
    roll: Roll
    #: A draw from a cup, whose range changes as the cup empties.
    draw: bool


class Spread(NamedTuple):
    """One side's rolls of one kind of die."""

    side: Side | None
    low: int
    high: int
    faces: Counter[int]

    @property
    def mean(self) -> float:
        return sum(self.faces.elements()) / self.faces.total()

    @property
    def expected(self) -> float:
        return (self.low + self.high) / 2


def throws(entries: Iterable[Entry], draws: Collection[str]) -> Iterator[Throw]:
    """Those that were taken back too. `draws` are the types of command that draw."""
    side, draw = None, False
    waiting: dict[int, tuple[Side | None, bool]] = {}
    for entry in entries:
        match read_body(entry) if entry.kind != "fact" else None:
            case Commanded() as body:
                side, draw = body.side, body.command["type"] in draws
                if body.rolls:
                    waiting[entry.seq] = side, draw
            case Share() | Unwitnessed() as share:
                side, draw = waiting.pop(share.covers, (side, draw))
            case Roll() as roll:
                yield Throw(entry.seq, side, roll, draw)


def spreads(ledger: Iterable[Throw]) -> list[Spread]:
    found: dict[tuple[Side | None, int, int], Counter[int]] = {}
    for throw in (each for each in ledger if not each.draw):
        kind = throw.side, throw.roll.low, throw.roll.high
        found.setdefault(kind, Counter())[throw.roll.value] += 1
    ordered = sorted(found, key=lambda kind: (kind[0] or "", kind[1:]))
    return [Spread(*kind, found[kind]) for kind in ordered]
