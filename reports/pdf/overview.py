"""The whole game on a page: its stages, and how luck fell."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from reportlab.platypus import Flowable

from engine.table.title.reporting import Deed
from reports.pdf.attacks import heaviest, told, weight
from reports.pdf.chapters import Chapter
from reports.pdf.luck import luck_of_the_game
from reports.pdf.phrases import by_kind, cited, clause, sentences, stretch, toll
from reports.pdf.places import Area
from reports.pdf.story import Story
from reports.pdf.typeset import CAPTION, heading, paragraph, prose, subheading

#: The least weight of an attack that is told here.
_WEIGHTY = 4


def overview(story: Story) -> Iterator[Flowable]:
    if parts := [*stages(story)]:
        yield from heading("How the game went")
        yield from map(prose, parts)
        yield paragraph("Numbers in square brackets are entries of the game's log.", CAPTION)
    if luck := [*luck_of_the_game(story)]:
        yield from (*subheading("How luck fell"), *map(prose, luck))


def stages(story: Story) -> Iterator[str]:
    """A stage lasts while the fighting is heaviest in one place."""
    areas = [(heaviest(story, chapter), chapter) for chapter in story.chapters[1:]]
    for n, (_, group) in enumerate(groupby(areas, lambda each: each[0] and each[0].name)):
        own = list(group)
        yield " ".join(_stage(story, [chapter for _, chapter in own], own[0][0], n))


def _stage(story: Story, turns: Sequence[Chapter], area: Area | None, n: int) -> Iterator[str]:
    first, last = turns[0], turns[-1]
    follows_fighting = any(each.attack for each in story.chapters[first.turn - 1].fights)
    when = f"turn {first.turn}"
    if len(turns) > 1:
        when = f"turns {first.turn} {'and' if len(turns) == 2 else 'to'} {last.turn}"
    words = f"Neither side attacked in {when}"
    if area:
        where = area.where if len(turns) == 1 else f"around {area.name}"
        words = (
            f"In {when} the fighting was heaviest {where}",
            f"The battle shifted to {area.name} in {when}",
            f"The hardest fighting of {when} was {where}",
            f"In {when} the action centred on {area.name}",
        )[n % 4 if follows_fighting else 0]
    if casualties := [each for turn in turns for each in turn.casualties]:
        words += (
            f"; {'the turn' if len(turns) == 1 else 'those turns'} cost {toll(story, casualties)}"
        )
    yield f"{words}{stretch(first.first, last.last)}."
    deeds = [each for turn in turns for each in turn.deeds if each[1].objective]
    weights = {f: weight(turn, f) for turn in turns for f in turn.fights if f.attack}
    if max(weights.values(), default=0) >= _WEIGHTY:
        fight = max(weights, key=weights.__getitem__)
        yield from _gains(story, [each for each in deeds if each[0] < fight.number])
        yield told(story, fight, story.places.where(fight.combat.hex))
        deeds = [each for each in deeds if each[0] >= fight.number]
    yield from _gains(story, deeds)
    if last.ending:
        number, text = last.ending
        yield from cited({e: n for e, n in last.events.items() if n == number} | {text: number})


def _gains(story: Story, deeds: Sequence[tuple[int, Deed]]) -> Iterator[str]:
    """Side by side, in the order in which they were made."""
    for side, run in groupby(deeds, lambda each: each[1].side):
        clauses = [clause(story, kind) for kind in by_kind(run)]
        yield from sentences(story, side, clauses, named=False)
