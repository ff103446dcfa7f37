"""The pages of one turn: its map, its events, its combats and the players' notes."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from engine.table.telling import Tally, Teller
from reports.pdf.chapters import Chapter
from reports.pdf.combats import battles, shots
from reports.pdf.maps import Atlas
from reports.pdf.typeset import (
    CAPTION,
    CELL,
    HEADING,
    QUOTE,
    STRONG_CELL,
    SUBHEADING,
    paragraph,
    ruled,
)
from reports.plain import lines

_MAP_HEIGHT = 490


def turn_pages(chapter: Chapter, atlas: Atlas, teller: Teller[Any]) -> Iterator[Flowable]:
    if chapter.pieces or chapter.fights:
        yield PageBreak()
        yield paragraph(chapter.heading, HEADING)
        yield from atlas.action(chapter, _MAP_HEIGHT)
    if chapter.events:
        yield from subheading("What happened", room=48)
        yield paragraph(" ".join(chapter.events))
    if chapter.pieces:
        yield paragraph(" ".join(chapter.standing), CAPTION)
    if chapter.pieces and chapter.score:
        yield CondPageBreak(60)
        yield _score(chapter.score, teller)
    if chapter.fights:
        yield from subheading(f"{chapter.heading}: combats", room=120)
        yield shots(chapter) if teller.combats == "shots" else battles(chapter)
    if chapter.remarks:
        yield from subheading(f"{chapter.heading}: notes", room=62)
    for remark in chapter.remarks:
        yield CondPageBreak(32)
        yield paragraph(f"At entry {remark.seq}, {remark.introduction}", CAPTION)
        yield from (paragraph(line, QUOTE) for line in lines(remark.text))


def subheading(text: str, room: float = 80) -> Iterator[Flowable]:
    """`keepWithNext` would move a whole long table to the next page with its heading."""
    yield CondPageBreak(room)
    yield paragraph(text, SUBHEADING)


def _score(score: Sequence[Tally], teller: Teller[Any]) -> Flowable:
    """The sides abreast, each with its points line by line."""
    head = [
        cell for tally in score for cell in ("", paragraph(teller.headline(tally), STRONG_CELL))
    ]
    abreast = zip_longest(*(tally.lines for tally in score), fillvalue=("", ""))
    rows = [[paragraph(text, CELL) for line in lines for text in line] for lines in abreast]
    return ruled([head, *rows], (1, 9) * len(score), headed=True, padding=1.5)
