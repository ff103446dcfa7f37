"""The pages of one turn: its map, its events, its combats and the players' notes."""

from collections.abc import Iterator

from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from reports.pdf.chapters import Chapter, Fight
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
#: Each with its share of the width.
_COLUMNS = {
    "Map": 22,
    "Combat": 76,
    "Attacker": 62,
    "Defender": 48,
    "Odds": 55,
    "Shifts and modifiers": 98,
    "Dice": 24,
    "Result": 126,
}


def turn_pages(chapter: Chapter, atlas: Atlas) -> Iterator[Flowable]:
    if chapter.pieces or chapter.fights:
        yield PageBreak()
        yield paragraph(chapter.heading, HEADING)
        yield from atlas.action(chapter, _MAP_HEIGHT)
    if chapter.events:
        yield from subheading("What happened")
        yield paragraph(" ".join(chapter.events))
    if chapter.pieces:
        yield paragraph(" ".join(chapter.standing), CAPTION)
    if chapter.fights:
        yield from subheading(f"{chapter.heading}: combats", room=120)
        head = [paragraph(name, STRONG_CELL) for name in _COLUMNS]
        marks = chapter.marks
        rows = [_row(fight, marks[fight.combat.hex]) for fight in chapter.fights]
        yield ruled([head, *rows], list(_COLUMNS.values()), headed=True)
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


def _row(fight: Fight, mark: int) -> list[list[Flowable]]:
    combat = fight.combat
    shifts = [f"{each.value:+} {each.reason}, {each.rule}" for each in combat.modifiers]
    return [
        _cell(strong=str(mark)),
        _cell(combat.place, f"entry {fight.seq}", strong=combat.kind),
        _cell(combat.attacker),
        _cell(combat.defender),
        _cell(combat.odds),
        _cell(*shifts or ["none"], combat.resolved_on and f"= {combat.resolved_on}"),
        _cell(strong=", ".join(map(str, combat.dice))),
        _cell(" ".join(fight.aftermath), strong=combat.result),
    ]


def _cell(*texts: str, strong: str = "") -> list[Flowable]:
    styled = [(strong, STRONG_CELL), *((text, CELL) for text in texts)]
    return [paragraph(text, style) for text, style in styled if text]
