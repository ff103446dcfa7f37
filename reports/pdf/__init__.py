"""The after-action report."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate

from engine.record.file import Record
from engine.table.chronicle import Chronicle
from engine.titles import TITLES
from reports.pdf.chapters import chapters
from reports.pdf.covers import evidence, front_page, kind_of_report
from reports.pdf.maps import Atlas
from reports.pdf.turns import turn_pages
from reports.pdf.typeset import GREY, HEIGHT, MARGIN, PAGE, REGULAR, WIDTH, showable


def make_report(record: Record) -> bytes:
    """From the record alone: the same record gives the same bytes."""
    chronicle = Chronicle(TITLES, record)
    turns = chapters(chronicle)
    atlas = Atlas(chronicle.teller.base_map(chronicle.game.board), chronicle.teller.parties)
    story = [
        *front_page(record, chronicle, atlas, turns[-1]),
        *(each for turn in turns for each in turn_pages(turn, atlas, chronicle.teller)),
        *evidence(record),
    ]
    name = f"{chronicle.title.name}: {kind_of_report(chronicle)}"
    footer = showable(f"{name}, game {record.created.game[:60]}")

    def number_page(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.setFont(REGULAR, 8)
        canvas.setFillColor(GREY)
        canvas.drawString(MARGIN, MARGIN - 16, footer)
        canvas.drawRightString(MARGIN + WIDTH, MARGIN - 16, f"Page {canvas.getPageNumber()}")

    output = BytesIO()
    frame = Frame(MARGIN, MARGIN, WIDTH, HEIGHT, 0, 0, 0, 0)
    BaseDocTemplate(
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
    return output.getvalue()
