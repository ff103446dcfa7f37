"""A turn as a person would tell it: what befell both sides, then each side's part."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.table.core.types import Side
from engine.table.title.presentation import Presentation, capital, counted, listed
from engine.table.title.reporting import Deed
from reports.pdf.chapters import Chapter

#: Fewer combats in one place than this are no focus of the fighting.
_HEAVY = 3
#: An id, perhaps with a name in brackets.
_SUBJECT = re.compile(r"[\w-]+( \([^)]*\))?")


def narrative(chapter: Chapter, presentation: Presentation[Any]) -> Iterator[str]:
    """In paragraphs."""
    paragraphs = [
        [*dict.fromkeys(chapter.events), *_focus(chapter)],
        *([*_part(chapter, side, presentation)] for side in presentation.parties),
        [chapter.ending] * bool(chapter.ending),
    ]
    return (" ".join(sentences) for sentences in paragraphs if sentences)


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


def _clause(deeds: Sequence[Deed]) -> str:
    """For deeds of one kind."""
    things = dict.fromkeys(thing for deed in deeds for thing in deed.things)
    count = len(things) or len(deeds)
    return deeds[0].clause.format(things=listed(things), count=count, s="s" * (count > 1))


def _by_kind(deeds: Iterable[Deed]) -> list[list[Deed]]:
    kinds: dict[tuple[Side, str], list[Deed]] = {}
    for deed in deeds:
        kinds.setdefault((deed.side, deed.clause), []).append(deed)
    return list(kinds.values())


def _part(chapter: Chapter, side: Side, presentation: Presentation[Any]) -> Iterator[str]:
    kinds = _by_kind(deed for deed in chapter.deeds if deed.side == side)
    effort = [_clause(kind) for kind in kinds if "{count}" in kind[0].clause]
    gains = [_clause(kind) for kind in kinds if "{count}" not in kind[0].clause]
    clauses = [listed(effort)] if effort else []
    clauses += (", and ".join(gains[n : n + 2]) for n in range(0, len(gains), 2))
    clauses += _losses(chapter, side, presentation)
    party = presentation.parties[side]
    for n, words in enumerate(clauses):
        yield f"{capital(party.pronoun if n else party.name)} {words}."


def _losses(chapter: Chapter, side: Side, presentation: Presentation[Any]) -> Iterator[str]:
    if presentation.reporting and (lost := chapter.lost(side)):
        fallen = [each.unit for each in chapter.casualties if each.side == side and each.eliminated]
        names = listed(dict.fromkeys(fallen))
        which = (
            f": {names}"
            if presentation.reporting.measure == "unit"
            else f", with {names} eliminated"
        )
        yield f"lost {counted(lost, presentation.reporting.measure)}{which if fallen else ''}"


def _focus(chapter: Chapter) -> Iterator[str]:
    for place, count in Counter(each.combat.place for each in chapter.fights).most_common(1):
        if count >= _HEAVY:
            share = f"{count} of the turn's {len(chapter.fights)} combats"
            yield f"The fighting was heaviest at {place}, which saw {share}."
