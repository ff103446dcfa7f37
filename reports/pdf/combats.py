"""The table of a turn's combats."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from reportlab.platypus import Flowable

from engine.table.title.presentation import listed, modified
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.typeset import (
    CELL,
    SMALL_CELL,
    SMALL_STRONG_CELL,
    STRONG_CELL,
    WIDTH,
    paragraph,
    ruled,
    small_cell,
)

#: Each with its share of the width.
_BATTLE_COLUMNS = {
    "Map": 26,
    "Combat": 104,
    "Attacker": 62,
    "Defender": 52,
    "Odds": 60,
    "Shifts and modifiers": 104,
    "Dice": 27,
    "Result": 122,
}
_SHOT_COLUMNS = {
    "Entry": 21,
    "Map": 18,
    "Combat": 46,
    "Attacker": 54,
    "Target": 54,
    "Range, factor": 47,
    "Modifiers = modified die": 178,
    "Dice": 18,
    "Result": 75,
}
_PADDING = 1.5
_SHOT_ROOM = [
    WIDTH * share / sum(_SHOT_COLUMNS.values()) - 2 * _PADDING for share in _SHOT_COLUMNS.values()
]
#: An id, perhaps with a name in brackets.
_SUBJECT = re.compile(r"[\w-]+( \([^)]*\))?")


def battles(chapter: Chapter) -> Flowable:
    head, marks = [paragraph(name, STRONG_CELL) for name in _BATTLE_COLUMNS], chapter.marks
    rows = [_battle(fight, marks[fight.combat.hex]) for fight in chapter.fights]
    return ruled([head, *rows], list(_BATTLE_COLUMNS.values()), headed=True)


def shots(chapter: Chapter) -> Flowable:
    """A line or two for each, and bold where something came of it."""
    head, marks = [paragraph(name, SMALL_STRONG_CELL) for name in _SHOT_COLUMNS], chapter.marks
    rows = [_shot(fight, marks[fight.combat.hex]) for fight in chapter.fights]
    return ruled([head, *rows], list(_SHOT_COLUMNS.values()), headed=True, padding=_PADDING)


def merged(sentences: Iterable[str]) -> str:
    """Units of which the same is said share a sentence."""
    subjects: dict[str, list[str]] = {}
    for sentence in sentences:
        found = _SUBJECT.match(sentence)
        subject = found[0] if found else ""
        subjects.setdefault(sentence.removeprefix(subject), []).append(subject)
    return " ".join(
        listed(units) + (rest.replace(" was ", " were ", 1) if len(units) > 1 else rest)
        for rest, units in subjects.items()
    )


def _shot(fight: Fight, mark: int) -> list[object]:
    combat = fight.combat
    modifiers = "; ".join(
        f"{modified(alike)} ({rule})"
        for rule, alike in groupby(combat.modifiers, attrgetter("rule"))
    )
    texts = (
        str(fight.number),
        str(mark),
        f"{combat.kind} {combat.hex}",
        combat.attacker,
        combat.defender,
        combat.odds,
        f"{modifiers} = {combat.resolved_on}" if combat.resolved_on else modifiers,
        ", ".join(map(str, combat.dice)),
    )
    effect = combat.result.removeprefix("Hit: ").partition(" ")[0]
    implied = [f"{combat.defender} {verb} {effect}." for verb in ("was", "became")]
    cells = [*map(small_cell, texts, _SHOT_ROOM)]
    if not fight.aftermath:
        return [*cells, small_cell(combat.result, _SHOT_ROOM[-1])]
    result = [paragraph(combat.result, SMALL_STRONG_CELL)]
    if more := merged(each for each in fight.aftermath if each not in implied):
        result.append(paragraph(more, SMALL_CELL))
    return [*cells, result]


def _battle(fight: Fight, mark: int) -> list[list[Flowable]]:
    combat = fight.combat
    shifts = [f"{each.value:+} {each.reason}, {each.rule}" for each in combat.modifiers]
    return [
        _cell(strong=str(mark)),
        _cell(f"{combat.place}, entry {fight.number}", strong=combat.kind),
        _cell(combat.attacker),
        _cell(combat.defender),
        _cell(combat.odds),
        _cell(*shifts or ["none"], combat.resolved_on and f"= {combat.resolved_on}"),
        _cell(strong=", ".join(map(str, combat.dice))),
        _cell(merged(fight.aftermath), strong=combat.result),
    ]


def _cell(*texts: str, strong: str = "") -> list[Flowable]:
    styled = [(strong, STRONG_CELL), *((text, CELL) for text in texts)]
    return [paragraph(text, style) for text, style in styled if text]
