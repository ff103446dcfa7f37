"""Flowables onto numbered pages, with bookmarks and contents."""

from collections.abc import Iterable
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from reports.edition import Paper, Progress
from reports.pdf.contents import Contents, contents, headings, mark
from reports.pdf.fonts import REGULAR, one_line
from reports.pdf.typeset import GREY, MARGIN, WIDTH

rl_config.useA85 = 0  # Streams as text are a quarter larger, and slow to write.

_SIZES = {"a4": A4, "letter": LETTER}
_LONGEST_FOOTER = 100


def page_height(paper: Paper) -> float:
    """Of the text."""
    return _SIZES[paper][1] - 2 * MARGIN


def bind(flowables: Iterable[Flowable], footer: str, paper: Paper, progress: Progress) -> bytes:
    given = list(flowables)
    titles = {id(each): each.getPlainText() for each in headings(given)}
    numbers = {key: n for n, key in enumerate(titles)}
    story: list[Flowable] = []
    for each in given:
        story += contents([*titles.values()]) if isinstance(each, Contents) else [each]
    left, total, done = (_SIZES[paper][0] - WIDTH) / 2, len(story), 0.0

    class Document(BaseDocTemplate):
        def afterFlowable(self, flowable: Flowable) -> None:
            if id(flowable) in titles:
                mark(self.canv, numbers[id(flowable)], titles[id(flowable)])

    def finish_page(canvas: Canvas, document: BaseDocTemplate) -> None:
        nonlocal done
        canvas.setFillColor(GREY)
        canvas.drawText(one_line(canvas, footer[:_LONGEST_FOOTER], REGULAR, 8, left, MARGIN - 18))
        canvas.setFont(REGULAR, 8)
        canvas.drawRightString(left + WIDTH, MARGIN - 18, f"Page {canvas.getPageNumber()}")
        done = max(1 - len(story) / total, done)  # A split makes the story longer.
        progress("Laying out the pages", done)

    output = BytesIO()
    frame = Frame(left, MARGIN, WIDTH, page_height(paper), 0, 0, 0, 0)
    Document(
        output,
        pagesize=_SIZES[paper],
        pageTemplates=[PageTemplate(frames=[frame], onPageEnd=finish_page)],
        title=footer,  # The file's identifier is made from it.
        lang="en",
        invariant=1,
        initialFontName=REGULAR,
    ).build(story)
    return output.getvalue()
