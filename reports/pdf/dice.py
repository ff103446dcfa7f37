"""How each side's dice fell."""

from collections.abc import Iterator
from typing import Any

from reportlab.platypus import Flowable

from engine.table.narration.dice_stats import DiceStatistics, DieFigures
from engine.table.title.presentation import Presentation, capital
from reports.pdf.typeset import CAPTION, heading, paragraph, table

_FACES_LISTED = 20


def statistics(found: DiceStatistics, presentation: Presentation[Any]) -> Iterator[Flowable]:
    if not found.dice:
        return
    header = "Side", "Die", "Rolls", "Mean", "Expected", "Each face, lowest first", "Fair dice"
    rows = [(capital(presentation.name(die.side or "")), *_figures(die)) for die in found.dice]
    yield from heading("Dice statistics")
    yield table(header, rows, (2, 1.2, 1, 1, 1.3, 5, 2.2))
    for luck in found.combat:
        yield paragraph(
            f"{capital(presentation.name(luck.side))}: {luck.successes} of {luck.attacks} attacks "
            f"succeeded, against {luck.expected:.1f} expected, give or take {luck.spread:.1f}."
        )
    key = "“Fair dice” is how often they would fall at least this unevenly."
    yield paragraph(f"{key} {found.caveat}", CAPTION)


def _figures(die: DieFigures) -> tuple[object, ...]:
    return (
        f"{die.low} to {die.high}",
        die.rolls,
        f"{die.mean:.2f}",
        f"{die.expected_mean:.2f}",
        ", ".join(map(str, die.counts)) if len(die.counts) <= _FACES_LISTED else "see the ledger",
        "too few rolls" if die.p_value is None else f"{die.p_value:.0%}",
    )
