"""The after-action report."""

from collections.abc import Iterator
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate, Paragraph

from engine.record.file import Record
from engine.table.chronicle import Chronicle
from engine.table.luck import dice_statistics
from engine.titles import TITLES
from reports.pdf.attachment import with_record
from reports.pdf.chapters import chapters
from reports.pdf.covers import evidence, front_page, kind_of_report
from reports.pdf.dice import statistics
from reports.pdf.journal import dice_pages, journal
from reports.pdf.maps import Atlas
from reports.pdf.turns import turn_pages
from reports.pdf.typeset import GREY, HEADING, HEIGHT, MARGIN, PAGE, REGULAR, WIDTH, showable

_FRONT_MAP_HEIGHT = 380


class _Bookmarked(BaseDocTemplate):
    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, Paragraph) and flowable.style is HEADING:
            text = flowable.getPlainText()
            key = f"{self.page} {text}"
            self.canv.bookmarkPage(key)
            self.canv.addOutlineEntry(text, key)


def make_report(record: Record) -> bytes:
    """From the record alone: the same record gives the same bytes."""
    chronicle = Chronicle(TITLES, record)
    story = [*_pages(record, chronicle), *evidence(record)]
    name = f"{chronicle.title.name}: {kind_of_report(chronicle)}"
    footer = showable(f"{name}, game {record.created.game[:60]}")

    def number_page(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.setFont(REGULAR, 8)
        canvas.setFillColor(GREY)
        canvas.drawString(MARGIN, MARGIN - 16, footer)
        canvas.drawRightString(MARGIN + WIDTH, MARGIN - 16, f"Page {canvas.getPageNumber()}")

    output = BytesIO()
    frame = Frame(MARGIN, MARGIN, WIDTH, HEIGHT, 0, 0, 0, 0)
    _Bookmarked(
        output,
        pagesize=PAGE,
        pageTemplates=[PageTemplate(frames=[frame], onPageEnd=number_page)],
        title=name,
        author="hexlog",
        creator="hexlog",
        subject=f"Final hash {record.entries[-1].hash}",
        lang="en",
        invariant=1,
        initialFontName=REGULAR,
    ).build(story)
    return with_record(output.getvalue(), record)


def _pages(record: Record, chronicle: Chronicle) -> Iterator[Flowable]:
    """The chronicle is walked first, since the front page tells how it ends."""
    teller = chronicle.teller
    if teller.base_map is None:
        entries = list(journal(chronicle))
        yield from (*front_page(record, chronicle), *entries, *dice_pages(record, chronicle))
        return
    turns = chapters(chronicle)
    atlas = Atlas(teller.base_map(chronicle.game.board), teller.parties)
    yield from front_page(record, chronicle)
    if turns[-1].pieces:
        yield from atlas.position(turns[-1], _FRONT_MAP_HEIGHT)
    for turn in turns:
        yield from turn_pages(turn, atlas, teller)
    yield from statistics(dice_statistics(TITLES, record), teller)
