"""A game in a few sentences, each worked out from its facts."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from engine.table.core.types import Side
from engine.table.title.presentation import capital, counted, listed
from engine.table.title.reporting import Casualty
from reports.pdf.chapters import Chapter, Fight
from reports.pdf.story import Story


def summary(story: Story) -> str:
    if len(story.chapters) == 1:
        return ""
    if (reporting := story.presentation.reporting) is None:
        return _extent(story)
    sentences = *_turning_point(story, reporting.measure), *_costliest(story, reporting.measure)
    return " ".join([*sentences, *_objectives(story)])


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


def _turning_point(story: Story, measure: str) -> Iterator[str]:
    winner = story.table.result.winner if story.table.result else None
    if winner and (pair := decisive(story.chapters, winner)):
        before, turn = pair
        name, (metric, now), was = (
            story.presentation.name,
            turn.metrics[0],
            before.metrics[0].values,
        )
        moved = [
            f"from {was[side]:g} to {value:g} for {name(side)}"
            for side, value in now.items()
            if value != was[side]
        ]
        how = [f"{metric} went {listed(moved)}"] * bool(moved)
        how += [f"the fighting cost {_toll(story, turn, measure)}"] * bool(turn.casualties)
        yield f"Turn {turn.turn} was decisive: {'; '.join(how)}."
    elif (turn := max(story.chapters, key=lambda c: _cost(c.casualties))).casualties:
        yield f"Turn {turn.turn} was the bloodiest, costing {_toll(story, turn, measure)}."


def _costliest(story: Story, measure: str) -> Iterator[str]:
    fights = [(chapter, fight) for chapter in story.chapters for fight in chapter.fights]
    if not any(fight.casualties for _, fight in fights):
        yield "No combat cost anything." if fights else "There was no combat."
        return
    chapter, fight = max(fights, key=lambda each: _cost(each[1].casualties))
    combat = fight.combat
    target = f" on {combat.defender}" * bool(combat.defender)
    yield (
        f"The costliest combat was turn {chapter.turn}'s attack by {combat.attacker}{target} "
        f"at {combat.place}, which cost {_toll(story, fight, measure)}."
    )


def _cost(casualties: Sequence[Casualty]) -> int:
    return sum(each.cost for each in casualties)


def _toll(story: Story, scene: Chapter | Fight, measure: str) -> str:
    lost = {
        side: _cost([each for each in scene.casualties if each.side == side])
        for side in story.table.sides
    }
    return listed(
        f"{story.presentation.name(s)} {counted(n, measure)}" for s, n in lost.items() if n
    )


def _objectives(story: Story) -> Iterator[str]:
    """Of an objective that changed hands often, only the last time that each side took it."""
    last = {
        (deed.side, thing): (chapter.turn, deed)
        for chapter in story.chapters
        for deed in chapter.deeds
        for thing in deed.things
        if deed.objective
    }
    kinds: dict[tuple[Side, str], dict[int, list[str]]] = {}
    for (_, thing), (turn, deed) in sorted(last.items(), key=lambda each: each[1][0]):
        kinds.setdefault((deed.side, deed.clause), {}).setdefault(turn, []).append(thing)
    for (side, clause), turns in kinds.items():
        things = "; ".join(f"{listed(things)} on turn {turn}" for turn, things in turns.items())
        plural = "s" * (sum(map(len, turns.values())) > 1)
        yield f"{capital(story.presentation.name(side))} {clause.format(things=things, s=plural)}."
    if not last:
        yield "No objective fell."


def _extent(story: Story) -> str:
    """hexlog knows nothing of what such a game's moves meant."""
    throws = story.dice.ledger.values()
    draws = sum(each.draw for each in throws)
    return (
        f"Play ran for {counted(len(story.chapters) - 1, 'turn')}, with "
        f"{counted(len(throws) - draws, 'die', 'dice')} rolled and {counted(draws, 'draw')} made."
    )
