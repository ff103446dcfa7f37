"""How the dice treated each side's attacks, against the chances that they had."""

from collections.abc import Iterable, Iterator
from math import sqrt
from typing import NamedTuple

from engine.table.core.types import Side
from engine.table.title.presentation import capital, counted
from reports.pdf import attacks
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.phrases import cite, percent
from reports.pdf.story import Story

#: In standard deviations.
_NOTABLE_IN_A_TURN = 1.75
_FEWEST_ATTACKS = 4


class Luck(NamedTuple):
    fights: list[Fight]
    won: int
    expected: float
    #: In standard deviations above what was to be expected.
    surplus: float

    @property
    def words(self) -> str:
        return (
            f"{self.won or 'none'} of {counted(len(self.fights), 'attack')} succeeded, where the "
            f"odds promised {self.expected:.1f}{cite(each.number for each in self.fights)}"
        )


def luck_of(chapters: Iterable[Chapter], side: Side) -> Luck:
    rolled = {f: f.chance for c in chapters for f in c.fights if f.chance and f.chance.side == side}
    won = sum(each.won for each in rolled.values())
    expected = sum(each.chance for each in rolled.values())
    spread = sqrt(sum(each.chance * (1 - each.chance) for each in rolled.values()))
    return Luck([*rolled], won, expected, (won - expected) / spread if spread else 0)


def luck_of_a_turn(story: Story, chapter: Chapter) -> Iterator[str]:
    for side, party in story.presentation.parties.items():
        luck = luck_of([chapter], side)
        if abs(luck.surplus) >= _NOTABLE_IN_A_TURN and len(luck.fights) >= _FEWEST_ATTACKS:
            how = "smiled on" if luck.surplus > 0 else "deserted"
            yield f"The dice {how} {party.name}: {luck.words}."


def luck_of_the_game(story: Story) -> Iterator[str]:
    """A paragraph for each side that attacked."""
    for side, party in story.presentation.parties.items():
        if not (luck := luck_of(story.chapters, side)).fights:
            continue
        how = "had about average dice"
        if abs(luck.surplus) >= 1 and abs(luck.won - luck.expected) >= 1:
            degree = "very" if abs(luck.surplus) >= 2 else "rather"
            how = f"had {degree} {'good' if luck.surplus > 0 else 'poor'} dice"
        extremes = [_extreme(story, luck, won) for won in (True, False)]
        yield " ".join([f"{capital(party.name)} {how}: {luck.words}.", *filter(None, extremes)])


def _extreme(story: Story, luck: Luck, won: bool) -> str:
    alike = (each for each in luck.fights if each.chance and each.chance.won == won)
    fight = min(alike, key=attacks.likelihood, default=None)
    if (
        not (fight and fight.attack and fight.chance)
        or attacks.likelihood(fight) > attacks.SURPRISE
    ):
        return ""
    what = "biggest stroke of luck" if won else "worst let-down"
    return (
        f"The {what} was {story.places.where(fight.combat.hex)}, when {fight.attack.words} with "
        f"{percent(fight.chance.chance)} chance to {fight.attack.aim}{cite([fight.number])}."
    )
