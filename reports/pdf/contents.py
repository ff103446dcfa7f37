"""The table of contents. Its page numbers are forms that are filled in later, so that the
document is laid out only once."""

from collections.abc import Iterator, Sequence

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph

from reports.pdf.fonts import REGULAR, one_line, width_of
from reports.pdf.typeset import HEADING, RULE, WIDTH, subheading

_SIZE, _LINE, _GUTTER = 9, 14, 28
_COLUMN = (WIDTH - _GUTTER) / 2


class Contents(Flowable):
    """Stands in a story for the list of all its headings."""


def headings(story: Sequence[Flowable]) -> list[Paragraph]:
    return [each for each in story if isinstance(each, Paragraph) and each.style is HEADING]


def contents(titles: Sequence[str]) -> Iterator[Flowable]:
    numbered, rows = list(enumerate(titles)), -(-len(titles) // 2)
    yield from subheading("Contents", room=min(rows, 12) * _LINE + 30)
    yield from (_Row(numbered[n::rows]) for n in range(rows))


def mark(canvas: Canvas, number: int, title: str) -> None:
    """The heading with this number is on the present page."""
    canvas.bookmarkPage(_key(number))
    canvas.addOutlineEntry(title, _key(number))
    page = str(canvas.getPageNumber())
    canvas.beginForm(_key(number), -40, -4, 0, _LINE)
    canvas.setFont(REGULAR, _SIZE)
    canvas.drawRightString(0, 0, page)
    canvas.endForm()


def _key(number: int) -> str:
    return f"Heading{number}"


class _Row(Flowable):
    def __init__(self, titles: Sequence[tuple[int, str]]) -> None:
        super().__init__()
        self.titles = titles
        self.width, self.height = WIDTH, _LINE

    def draw(self) -> None:
        canvas = self.canv
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.4)
        for number, title in self.titles:
            while width_of(title, REGULAR, _SIZE) > _COLUMN - 24:
                title = f"{title[:-2]}\N{HORIZONTAL ELLIPSIS}"
            canvas.drawText(one_line(canvas, title, REGULAR, _SIZE, 0, 4))
            canvas.line(0, 0, _COLUMN, 0)
            # PDF/A wants every annotation flagged as printable.
            canvas.linkRect("", _key(number), (0, 0, _COLUMN, _LINE), relative=1, F=4)
            canvas.translate(_COLUMN, 4)
            canvas.doForm(_key(number))
            canvas.translate(_GUTTER, -4)
