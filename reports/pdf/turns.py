"""The pages of one turn: its map, its events, its combats and the players' notes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from reportlab.platypus import CondPageBreak, Flowable

from engine.table.title.presentation import Presentation, Tally
from reports.pdf.chapters import Chapter
from reports.pdf.combats import battles, shots
from reports.pdf.fitting import Fitted
from reports.pdf.maps import MapPrinter
from reports.pdf.narrative import headline, narrative
from reports.pdf.notes import Comment, printed
from reports.pdf.story import Story
from reports.pdf.typeset import (
    CAPTION,
    CELL,
    HEADLINE,
    STRONG_CELL,
    heading,
    paragraph,
    prose,
    ruled,
    subheading,
)


def turn_pages(
    story: Story, chapter: Chapter, notes: Sequence[Comment], map_printer: MapPrinter
) -> Iterator[Flowable]:
    presentation, told = story.presentation, list(narrative(story, chapter))
    own = [each for each in notes if each.turn == chapter.turn]
    if not (told or own or chapter.pieces):
        return
    yield from heading(chapter.heading, room=120)
    yield paragraph(headline(story, chapter), HEADLINE)
    yield from map(prose, told)
    if own:
        yield from (*subheading(f"{chapter.heading}: notes", room=62), *printed(own))
    if chapter.pieces and chapter.score and any(tally.lines for tally in chapter.score):
        yield from (CondPageBreak(60), _score(chapter.score, presentation))
    if chapter.pieces:
        yield paragraph(" ".join(chapter.standing), CAPTION)
    combats: list[Flowable] = []
    if chapter.fights:
        combats += subheading(f"{chapter.heading}: combats", room=80)
        combats.append(shots(chapter) if presentation.combats == "shots" else battles(chapter))
    if chapter.pieces or chapter.fights:
        yield Fitted(partial(map_printer.action, chapter), combats)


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
