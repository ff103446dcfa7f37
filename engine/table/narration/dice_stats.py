"""How the dice fell for each side, and how much that says."""

from collections.abc import Mapping
from math import erfc, exp, lgamma, log, sqrt
from typing import Any

from msgspec import Struct

from engine.record.entries import Roll
from engine.record.file import Record
from engine.table.core.types import Side
from engine.table.narration.narrator import Moment, Narrator
from engine.table.narration.rolls import Spread, spreads, throws
from engine.table.title.definition import Title

#: Below this many rolls expected of each face, the chi-square test is not to be trusted.
LEAST_EXPECTED = 5
CAVEAT = (
    "These figures show how the dice fell, not whether they were fair: about one test in twenty "
    "looks odd by chance, and they cannot show that no roll was chosen. The verdict on the record "
    "says who could have chosen one."
)


class DieFigures(Struct, kw_only=True):
    side: Side | None
    low: int
    high: int
    rolls: int
    #: From the lowest face up.
    counts: list[int]
    mean: float
    expected_mean: float
    #: The chance that fair dice fall at least this unevenly; None with too few rolls to tell.
    p_value: float | None


class CombatLuck(Struct):
    side: Side
    attacks: int = 0
    successes: int = 0
    expected: float = 0
    #: The standard deviation of the successes.
    spread: float = 0


class DiceStatistics(Struct):
    dice: list[DieFigures]
    combat: list[CombatLuck]
    caveat: str = CAVEAT


def chi_square_tail(statistic: float, freedom: int) -> float:
    """Exact for whole degrees of freedom, by the recurrence of the incomplete gamma function."""
    half = statistic / 2
    if half == 0:
        return 1
    shape, tail = (0.5, erfc(sqrt(half))) if freedom % 2 else (1.0, exp(-half))
    while shape < freedom / 2:
        tail += exp(shape * log(half) - half - lgamma(shape + 1))
        shape += 1
    return min(tail, 1)


def figures(spread: Spread) -> DieFigures:
    counts = [spread.faces[face] for face in range(spread.low, spread.high + 1)]
    each = sum(counts) / len(counts)
    statistic = sum((count - each) ** 2 / each for count in counts)
    return DieFigures(
        side=spread.side,
        low=spread.low,
        high=spread.high,
        rolls=sum(counts),
        counts=counts,
        mean=spread.mean,
        expected_mean=spread.expected,
        p_value=chi_square_tail(statistic, len(counts) - 1) if each >= LEAST_EXPECTED else None,
    )


class DiceCount:
    """Shown each of a narrator's moments. Rolls that were taken back count too: they were made."""

    def __init__(self, narrator: Narrator) -> None:
        self._game, self._presentation = narrator.game, narrator.presentation
        self.ledger = {
            each.seq: each for each in throws(narrator.entries, self._presentation.draws)
        }
        self._luck = {side: CombatLuck(side) for side in self._game.table.sides}

    def note(self, moment: Moment) -> None:
        state, presentation = self._game.state, self._presentation
        if isinstance(moment.body, Roll):
            throw = self.ledger[moment.entry.seq]
            side = presentation.roller(state, moment.body.purpose, throw.side)
            side = None if self._game.table.unsettled else side  # Nobody has a side yet.
            self.ledger[throw.seq] = throw._replace(side=side, draw=throw.draw or side is None)
        elif moment.fact and (attack_chance := presentation.attack_chance(state, moment.fact)):
            own = self._luck[attack_chance.side]
            own.attacks, own.successes = own.attacks + 1, own.successes + attack_chance.won
            own.expected += attack_chance.chance
            own.spread = sqrt(own.spread**2 + attack_chance.chance * (1 - attack_chance.chance))

    def statistics(self) -> DiceStatistics:
        fought = [each for each in self._luck.values() if each.attacks]
        return DiceStatistics(list(map(figures, spreads(self.ledger.values()))), fought)


def dice_statistics(titles: Mapping[str, Title[Any]], record: Record) -> DiceStatistics:
    narrator = Narrator(titles, record)
    count = DiceCount(narrator)
    for moment in narrator:
        count.note(moment)
    return count.statistics()
