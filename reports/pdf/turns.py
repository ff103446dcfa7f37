"""The pages of one turn: its map, its events, its combats and the players' notes."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from reportlab.platypus import CondPageBreak, Flowable

from engine.table.title.presentation import Presentation, Tally
from reports.pdf.chapters import Chapter
from reports.pdf.combats import battles, shots
from reports.pdf.maps import MapPrinter
from reports.pdf.narrative import narrative
from reports.pdf.notes import Comment, printed
from reports.pdf.typeset import (
    CAPTION,
    CELL,
    STRONG_CELL,
    depth,
    heading,
    paragraph,
    ruled,
    subheading,
)

#: What a turn's first page keeps for the heading, the legend and the story.
_BESIDE_THE_MAP = 290


def turn_pages(
    chapter: Chapter,
    notes: Sequence[Comment],
    map_printer: MapPrinter,
    presentation: Presentation[Any],
    page_height: float,
) -> Iterator[Flowable]:
    further: list[Flowable] = []
    if chapter.pieces or chapter.fights:
        main, further = map_printer.action(chapter, page_height - _BESIDE_THE_MAP)
        yield from heading(chapter.heading, room=min(depth(main) + 60, page_height - 1))
        yield from main
    if told := list(narrative(chapter, presentation)):
        yield from subheading("What happened", room=48)
        yield from map(paragraph, told)
    if own := [each for each in notes if each.turn == chapter.turn]:
        yield from (*subheading(f"{chapter.heading}: notes", room=62), *printed(own))
    if chapter.pieces:
        yield paragraph(" ".join(chapter.standing), CAPTION)
    if chapter.pieces and chapter.score:
        yield CondPageBreak(60)
        yield _score(chapter.score, presentation)
    yield from further
    if chapter.fights:
        yield from subheading(f"{chapter.heading}: combats", room=90)
        yield shots(chapter) if presentation.combats == "shots" else battles(chapter)


def _score(score: Sequence[Tally], presentation: Presentation[Any]) -> Flowable:
    """The sides abreast, each with its points line by line."""
    head = [
        cell
        for tally in score
        for cell in ("", paragraph(presentation.headline(tally), STRONG_CELL))
    ]
    abreast = zip_longest(*(tally.lines for tally in score), fillvalue=("", ""))
    rows = [[paragraph(text, CELL) for line in lines for text in line] for lines in abreast]
    return ruled([head, *rows], (1, 9) * len(score), headed=True, padding=1.5)
