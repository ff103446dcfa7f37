"""What became of each unit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from reportlab.platypus import Flowable

from engine.table.title.presentation import capital
from reports.pdf.story import Story
from reports.pdf.typeset import heading, subheading, table


def fates(story: Story) -> Iterator[Flowable]:
    if not story.chapters[-1].pieces and len(story.chapters) == 1:
        return
    # From every turn, since a title may forget a piece that has gone back to its pool.
    units = {fate.unit: fate for chapter in story.chapters for fate in chapter.fates}
    remembered = {fate.unit for fate in story.chapters[-1].fates}
    wounds: dict[str, dict[str, bool]] = defaultdict(dict)
    for chapter in story.chapters:
        for each in chapter.casualties:
            wounds[each.unit][f"at {each.place} on turn {chapter.turn}"] = each.eliminated
    yield from heading("The units' fates")
    header = "Unit", "Name", "At the end" if story.table.result else "Now", "Losses"
    for side in story.table.sides:
        rows = [
            (
                unit,
                fate.name,
                capital(fate.condition) if unit in remembered else "Back in the pool",
                _history(wounds[unit], back=not fate.condition.startswith("eliminated")),
            )
            for unit, fate in units.items()
            if fate.side == side
        ]
        if rows:
            yield from subheading(capital(story.presentation.name(side)))
            yield table(header, rows, (1.2, 3, 3, 6))


def _history(wounds: Mapping[str, bool], back: bool) -> str:
    """Each wound is a place and a time, and whether it was mortal."""
    told = [
        f"eliminated {when}{', but returned' * (back or n < len(wounds))}"
        if mortal
        else f"reduced {when}"
        for n, (when, mortal) in enumerate(wounds.items(), 1)
    ]
    return capital("; ".join(told))
