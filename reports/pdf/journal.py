"""The report of a game with no map: what was said and done, then the dice."""

from collections.abc import Iterator

from reportlab.platypus import CondPageBreak, Flowable

from engine.record.file import Record
from engine.table.chronicle import Chronicle
from engine.table.ledger import Spread, Throw, spreads, throws
from reports.pdf.typeset import (
    CAPTION,
    HEADING,
    QUOTE,
    SUBHEADING,
    paragraph,
    table,
)
from reports.plain import lines

_ROOM_FOR_A_HEADING = 70
_FACES_LISTED = 20


def journal(chronicle: Chronicle) -> Iterator[Flowable]:
    """Walks the chronicle. What was taken back stays in, and says so."""
    yield from _heading("Journal")
    for moment in chronicle:
        told = moment.told
        if told and told.role == "turn" and not moment.cancelled:
            yield from (CondPageBreak(_ROOM_FOR_A_HEADING), paragraph(told.text, SUBHEADING))
        elif told and (told.role == "event" or moment.note):
            yield paragraph(f"{moment.entry.seq}. {'[Taken back] ' * moment.cancelled}{told.text}")
            yield from (paragraph(line, QUOTE) for line in lines(moment.note or ""))
    yield from (
        paragraph(each, CAPTION) for each in chronicle.teller.standing(chronicle.game.state)
    )


def dice_pages(record: Record, chronicle: Chronicle) -> Iterator[Flowable]:
    if not (ledger := list(throws(record.entries, chronicle.teller.draws))):
        return
    if found := spreads(ledger):
        yield from _heading("Dice statistics")
        header = "Seat", "Die", "Rolls", "Mean", "Expected", "How often each face came up"
        yield table(header, [_spread(each) for each in found], (2, 1, 1, 1, 1.2, 7))
        caution = (
            "Means stray far in short runs; it is the record's checks that show the dice fair."
        )
        yield paragraph(caution, CAPTION)
    yield from _heading("Dice ledger")
    header = "Entry", "Roll", "Seat", "Range", "Value", "Purpose"
    yield table(header, [_throw(each) for each in ledger], (1, 1.3, 2, 1.2, 1, 7))


def _heading(text: str) -> Iterator[Flowable]:
    yield from (CondPageBreak(_ROOM_FOR_A_HEADING), paragraph("", SUBHEADING))
    yield paragraph(text, HEADING)


def _spread(spread: Spread) -> tuple[object, ...]:
    faces = range(spread.low, spread.high + 1)
    counts = "; ".join(f"{face}: {spread.faces[face]}" for face in faces[:_FACES_LISTED])
    if len(faces) > _FACES_LISTED:
        counts = f"From {min(spread.faces)} to {max(spread.faces)}; see the ledger."
    rolls, mean = spread.faces.total(), f"{spread.mean:.2f}"
    return spread.side, f"d{len(faces)}", rolls, mean, f"{spread.expected:.2f}", counts


def _throw(throw: Throw) -> tuple[object, ...]:
    roll = throw.roll
    number = roll.n if roll.link else f"secret {roll.n}"
    return (
        throw.seq,
        number,
        throw.side,
        f"{roll.low} to {roll.high}",
        roll.value,
        roll.purpose[:200],
    )
