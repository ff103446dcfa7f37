"""A game in a few sentences, each worked out from its facts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from engine.table.core.types import Side
from engine.table.title.presentation import counted, listed
from reports.pdf import attacks
from reports.pdf.chapters import Chapter
from reports.pdf.phrases import stretch, toll
from reports.pdf.story import Story
from reports.pdf.turning_points import ranked


def summary(story: Story) -> str:
    if len(story.chapters) == 1 or not story.played:
        return ""
    if story.presentation.reporting is None:
        return _extent(story)
    return " ".join([*_decisive_turn(story), *_hardest_blow(story), *_balance(story)])


def decisive(chapters: Sequence[Chapter], winner: Side) -> tuple[Chapter, Chapter] | None:
    """The turn, and the one before it, in which the winner's lead grew most. If it never grew,
    the one in which the losses were most in the winner's favour."""

    def lead(values: Mapping[Side, float]) -> float:
        return 2 * values.get(winner, 0) - sum(values.values())

    def swing(pair: tuple[Chapter, Chapter]) -> tuple[float, float]:
        before, after = (lead(each.metrics[0].values) for each in pair)
        losses = sum(each.cost for each in pair[1].casualties) - 2 * pair[1].lost(winner)
        return max(after - before, 0), losses

    best = max(pairwise(chapters), key=swing)
    return best if swing(best) > (0, 0) else None


def _decisive_turn(story: Story) -> Iterator[str]:
    winner, name = story.table.result and story.table.result.winner, story.presentation.name
    if not (winner and (pair := decisive(story.chapters, winner))):
        return
    (before, turn), (metric, now) = pair, pair[1].metrics[0]
    moved = [
        f"from {before.metrics[0].values[side]:g} to {value:g} for {name(side)}"
        for side, value in now.items()
        if value != before.metrics[0].values[side]
    ]
    how = f"when the tally of {metric} went {listed(moved)}"
    how = how if moved else f"which cost {toll(story, turn.casualties)}"
    entries = stretch(turn.first, turn.last)
    yield f"The best turn for {name(winner)} was turn {turn.turn}, {how}{entries}."


def _hardest_blow(story: Story) -> Iterator[str]:
    for chapter, fight in ranked(story)[:1]:
        place = f"the weightiest combat came on turn {chapter.turn}"
        yield attacks.told(story, fight, f"{place}, {story.places.where(fight.combat.hex)}", ":")


def _balance(story: Story) -> Iterator[str]:
    last, whole = story.chapters[-1], stretch(1, story.table.seq)
    casualties = [each for chapter in story.chapters for each in chapter.casualties]
    metric, values = last.metrics[0]
    tally = listed(f"{n:g} for {story.presentation.name(side)}" for side, n in values.items())
    cost = toll(story, casualties) if casualties else "no losses"
    when = f"By {'the end, in' if story.table.result else 'this point in'} turn {last.turn}"
    yield f"{when}, the game had cost {cost}, and the tally of {metric} stood at {tally}{whole}."


def _extent(story: Story) -> str:
    """hexlog knows nothing of what such a game's moves meant."""
    throws = story.dice.ledger.values()
    draws = sum(each.draw for each in throws)
    return (
        f"Play ran for {counted(len(story.chapters) - 1, 'turn')}, with "
        f"{counted(len(throws) - draws, 'die', 'dice')} rolled and {counted(draws, 'draw')} made."
    )
