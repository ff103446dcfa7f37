"""The table of a turn's combats."""

from itertools import groupby
from operator import attrgetter

from reportlab.platypus import Flowable

from engine.table.title.presentation import modified
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.narrative import merged
from reports.pdf.typeset import CELL, SMALL_CELL, SMALL_STRONG_CELL, STRONG_CELL, paragraph, ruled

#: Each with its share of the width.
_BATTLE_COLUMNS = {
    "Map": 22,
    "Combat": 76,
    "Attacker": 62,
    "Defender": 48,
    "Odds": 55,
    "Shifts and modifiers": 98,
    "Dice": 24,
    "Result": 126,
}
_SHOT_COLUMNS = {
    "Entry": 24,
    "Map": 20,
    "Combat": 46,
    "Attacker": 58,
    "Target": 58,
    "Range, factor": 52,
    "Modifiers = modified die": 140,
    "Dice": 20,
    "Result": 96,
}


def battles(chapter: Chapter) -> Flowable:
    head, marks = [paragraph(name, STRONG_CELL) for name in _BATTLE_COLUMNS], chapter.marks
    rows = [_battle(fight, marks[fight.combat.hex]) for fight in chapter.fights]
    return ruled([head, *rows], list(_BATTLE_COLUMNS.values()), headed=True)


def shots(chapter: Chapter) -> Flowable:
    """A line or two for each, and bold where something came of it."""
    head, marks = [paragraph(name, SMALL_STRONG_CELL) for name in _SHOT_COLUMNS], chapter.marks
    rows = [_shot(fight, marks[fight.combat.hex]) for fight in chapter.fights]
    return ruled([head, *rows], list(_SHOT_COLUMNS.values()), headed=True, padding=1.5)


def _shot(fight: Fight, mark: int) -> list[list[Flowable]]:
    combat = fight.combat
    modifiers = "; ".join(
        f"{modified(alike)} ({rule})"
        for rule, alike in groupby(combat.modifiers, attrgetter("rule"))
    )
    texts = (
        str(fight.seq),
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
    result: list[Flowable] = [
        paragraph(combat.result, SMALL_STRONG_CELL if fight.aftermath else SMALL_CELL),
        paragraph(merged(each for each in fight.aftermath if each not in implied), SMALL_CELL),
    ]
    cells: list[list[Flowable]] = [[paragraph(text, SMALL_CELL)] for text in texts]
    return [*cells, result]


def _battle(fight: Fight, mark: int) -> list[list[Flowable]]:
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
        _cell(merged(fight.aftermath), strong=combat.result),
    ]


def _cell(*texts: str, strong: str = "") -> list[Flowable]:
    styled = [(strong, STRONG_CELL), *((text, CELL) for text in texts)]
    return [paragraph(text, style) for text, style in styled if text]
