"""The report of a game with no map: what was said and done, and every roll."""

from collections import deque
from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from engine.table.narration.rolls import Throw
from reports.pdf.notes import Comment, printed
from reports.pdf.pictures import Pictures
from reports.pdf.story import Story
from reports.pdf.typeset import CAPTION, heading, paragraph, quotation, subheading, table

LONGEST_LEDGER = 3_000
#: All that is left of a table is measured again for each page.
_ROWS_A_TABLE = 300


def journal(story: Story, notes: Sequence[Comment]) -> Iterator[Flowable]:
    """What was taken back stays in, and says so."""
    yield from heading("Journal")
    elsewhere = {moment.entry.seq for moment in story.proceedings} | {each.seq for each in notes}
    placed = deque(each for each in notes if each.turn is not None)
    pictures = Pictures(story.record)
    for moment in story.moments:
        told = None if moment.entry.seq in elsewhere else moment.told
        turn = told and told.role == "turn" and not moment.cancelled
        # A note on a move follows all that came of the move.
        while placed and placed[0].place < (moment.entry.seq if turn else moment.number):
            yield from printed([placed.popleft()])
        if told and turn:
            yield from subheading(told.text, room=70)
        elif told and (told.role == "event" or moment.note):
            yield paragraph(f"{moment.number}. {'[Taken back] ' * moment.cancelled}{told.text}")
            yield from quotation(moment.note or "")
            yield from () if moment.cancelled else pictures.printed(moment.fact)
    yield from printed(placed)
    yield from (paragraph(each, CAPTION) for each in story.chapters[-1].standing)


def ledger(story: Story) -> Iterator[Flowable]:
    if throws := list(story.dice.ledger.values()):
        yield from heading("Dice ledger")
        header = "Entry", "Roll", "Seat", "Range", "Value", "Purpose"
        rows = [_throw(each) for each in throws[:LONGEST_LEDGER]]
        for first in range(0, len(rows), _ROWS_A_TABLE):
            yield table(header, rows[first : first + _ROWS_A_TABLE], (1, 1.3, 2, 1.2, 1, 7))
        if len(throws) > len(rows):
            shown = f"These are the first {len(rows):,} of {len(throws):,} rolls."
            yield paragraph(f"{shown} The attached record has them all.", CAPTION)


def _throw(throw: Throw) -> tuple[object, ...]:
    roll = throw.roll
    number = roll.n if roll.link else f"secret {roll.n}"
    return throw.seq, number, throw.side, f"{roll.low} to {roll.high}", roll.value, roll.purpose
