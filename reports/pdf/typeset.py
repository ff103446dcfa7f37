"""The page, the styles, and the one way in which text gets into a paragraph."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import CondPageBreak, Flowable, Paragraph, Table

from engine.table.title.shapes import INK
from reports.pdf.fonts import BOLD, REGULAR, runs, width_of
from reports.plain import lines

MARGIN = 42.0
#: Of the text, on either size of paper.
WIDTH = A4[0] - 2 * MARGIN
GREY, RULE, TINT = HexColor("#565c64"), HexColor("#c4c8cd"), HexColor("#eef0f2")
#: A row of a table cannot be higher than a page, and only a forged record comes near this.
_LONGEST_FIELD = 1500
_CITATION = re.compile(r" (\[[0-9][0-9, \N{EN DASH}]*\])")
_EDGES = "LEFT", "RIGHT", "TOP", "BOTTOM"


def _style(size: float, font: str = REGULAR, **settings: Any) -> ParagraphStyle:
    settings = {"textColor": HexColor(INK), "bulletFontName": font, **settings}
    return ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.3, **settings)


TITLE = _style(30, BOLD)
SUBTITLE = _style(13, textColor=GREY, spaceAfter=10)
RESULT = _style(12, BOLD, spaceAfter=8)
WARNING = _style(
    10,
    BOLD,
    backColor=HexColor("#fde7e4"),
    borderColor=HexColor("#b3261e"),
    borderWidth=1.5,
    borderPadding=6,
    leftIndent=7,
    rightIndent=7,
    spaceBefore=14,
    spaceAfter=12,
)
HEADING = _style(18, BOLD, spaceBefore=16, spaceAfter=6)
SUBHEADING = _style(11, BOLD, spaceBefore=10, spaceAfter=4)
HEADLINE = _style(12, textColor=GREY, spaceAfter=6)
BODY = _style(9.5, spaceAfter=5)
QUOTE = _style(9.5, leftIndent=14, spaceAfter=6)
BYLINE = _style(8.5, BOLD, leftIndent=14, spaceBefore=3, spaceAfter=1)
LEAD = _style(10.5, spaceAfter=6)
LISTED = _style(7.5, leftIndent=30, bulletFontSize=7.5, bulletColor=GREY)
CAPTION = _style(8, textColor=GREY, spaceBefore=3, spaceAfter=3)
FIELD, FIELD_NAME = _style(9), _style(9, BOLD)
CELL, STRONG_CELL = _style(7.5), _style(7.5, BOLD)
SMALL_CELL, SMALL_STRONG_CELL = _style(7), _style(7, BOLD)


def markup(text: str) -> str:
    """For a paragraph. Markup in the text stays text."""
    return "".join(
        f'<font name="{font}">{escape(run)}</font>' if font else escape(run)
        for font, run in runs(text)
    )


class _Paragraph(Paragraph):
    """A table asks for its size three times, and breaking lines is most of a table's cost."""

    #: The top part of a split paragraph comes with lines, but not with any that can be drawn.
    _wrapped = False

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if self._wrapped and hasattr(self, "blPara") and self.width == width:
            return self.width, self.height
        self._wrapped = True
        return super().wrap(width, height)


def paragraph(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    return _Paragraph(markup(text), style)


def prose(text: str, style: ParagraphStyle = BODY) -> Paragraph:
    """The entries that it cites are set lighter, and stay with the word before them."""
    small = f'<font size="{style.fontSize - 2}" color="{GREY.hexval()}">&nbsp;\\1</font>'
    return Paragraph(_CITATION.sub(small, markup(text)), style)


def quotation(text: str) -> Iterator[Flowable]:
    return (paragraph(line, QUOTE) for line in lines(text))


def heading(text: str, room: float = 130) -> Iterator[Flowable]:
    """It gets a bookmark and a line in the contents."""
    yield from (CondPageBreak(room), paragraph(text, HEADING))


def subheading(text: str, room: float = 80) -> Iterator[Flowable]:
    """`keepWithNext` would move a whole long table to the next page with its heading."""
    yield from (CondPageBreak(room), paragraph(text, SUBHEADING))


def fields(named: Iterable[tuple[str, str]]) -> Flowable:
    rows = [
        [paragraph(name, FIELD_NAME), paragraph(value[:_LONGEST_FIELD], FIELD)]
        for name, value in named
    ]
    return ruled(rows, (1, 6.5), padding=2)


def ruled(
    rows: Sequence[list[Any]],
    shares: Sequence[float],
    headed: bool = False,
    padding: float = 3,
    width: float = WIDTH,
) -> Flowable:
    """A cell is a paragraph, a list of them, or what `small_cell` gives."""
    style: list[Any] = [
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
        ("FONTSIZE", (0, 0), (-1, -1), SMALL_CELL.fontSize),
        ("LEADING", (0, 0), (-1, -1), SMALL_CELL.leading),
        ("TEXTCOLOR", (0, 0), (-1, -1), SMALL_CELL.textColor),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
        *((f"{edge}PADDING", (0, 0), (-1, -1), padding) for edge in _EDGES),
    ]
    if headed:
        style.append(("BACKGROUND", (0, 0), (-1, 0), TINT))
    widths = [width * share / sum(shares) for share in shares]
    return Table(rows, widths, style=style, repeatRows=int(headed), spaceAfter=6)


def small_cell(text: str, width: float) -> str | Paragraph:
    """A table draws a bare line several times as fast as a paragraph."""
    bare = text.isascii() and text.isprintable()
    if bare and width_of(text, REGULAR, SMALL_CELL.fontSize) <= width:
        return text
    return paragraph(text, SMALL_CELL)


def abreast(left: list[Flowable], right: list[Flowable], left_width: float) -> Flowable:
    style: list[Any] = [
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        *((f"{edge}PADDING", (0, 0), (-1, -1), 0) for edge in _EDGES),
    ]
    return Table([[left, right]], [left_width, WIDTH - left_width], style=style, spaceAfter=4)


def table(
    header: tuple[str, ...], rows: Sequence[tuple[object, ...]], shares: tuple[float, ...]
) -> Flowable:
    cells = [[paragraph(str(cell)[:_LONGEST_FIELD], CELL) for cell in row] for row in rows]
    head = [paragraph(name, STRONG_CELL) for name in header]
    return ruled([head, *cells], shares, headed=True, padding=2)


def depth(flowables: Sequence[Flowable]) -> float:
    """The most that they take of a page's height."""
    return sum(
        each.wrap(WIDTH, float("inf"))[1] + each.getSpaceBefore() + each.getSpaceAfter()
        for each in flowables
    )
