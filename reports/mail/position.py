"""What a side needs to think about its move, from the record as that side may read it."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from engine.record.file import Record
from engine.table.core.types import Side
from engine.table.narration.narrator import Narrator
from engine.table.title.presentation import Presentation, capital, counted
from engine.titles import TITLES
from reports.backdrop import on_backdrop
from reports.mail import Section
from reports.mail.maps import map_pictures
from reports.pdf.chapters import Chapter
from reports.text import unit_rows


def position_sections(
    record: Record, side: Side, after: int, name: str, backdrop: bytes | None = None
) -> tuple[list[Section], list[Section]]:
    """Those to take in at a glance, and those with the detail.

    Moves, combats and losses are those after an entry. `name` begins each picture's name.
    """
    narrator, news = Narrator(TITLES, record, after=after), Chapter("")
    for moment in narrator:
        if moment.told and not moment.cancelled:
            news.add(narrator, moment, moment.told)
    news.close(narrator)
    presentation, glance = narrator.presentation, []
    if presentation.base_map:
        base = on_backdrop(presentation.base_map(narrator.game.board), backdrop)
        # A side with no unit on the map may have to bring one on anywhere.
        absent = side in presentation.parties and all(each.side != side for each in news.pieces)
        whole = absent or presentation.setting_up(narrator.game.state)
        pictures = [*map_pictures(base, presentation.parties, news, whole, name)]
        glance.append(Section("The map", _combats(news), pictures=pictures))
    if reporting := presentation.reporting:
        glance += _losses(presentation, reporting.measure, news), _score(presentation, news)
    standing = [f"{news.stage}.", *news.standing, *presentation.absent(narrator.game.state)]
    sides = sorted(presentation.parties, key=lambda each: each != side)
    units = (_units(presentation, narrator.game.state, each, own=each == side) for each in sides)
    return glance, [Section("How things stand", standing), *chain(*units)]


def _combats(news: Chapter) -> list[str]:
    marks = ", ".join(f"{n} in {hex}" for hex, n in news.marks.items())
    return [f"A number on yellow marks a combat: {marks}."] if marks else []


def _losses(presentation: Presentation[Any], measure: str, news: Chapter) -> Section:
    heading = "Losses since you last saw the game"
    if not news.casualties:
        return Section(heading, ["None."])
    totals = [
        f"{capital(party.name)} lost {counted(news.lost(side), measure)}."
        for side, party in presentation.parties.items()
    ]
    rows = [
        (
            each.unit,
            capital(presentation.name(each.side)),
            f"{'eliminated' if each.eliminated else 'reduced'} at {each.place}",
        )
        for each in sorted(news.casualties, key=lambda each: each.side)
    ]
    return Section(heading, [" ".join(totals)], rows)


def _score(presentation: Presentation[Any], news: Chapter) -> Section:
    """A game that counts no victory points is won by its first metric."""
    if not news.score:
        name, values = news.metrics[0]
        each = (f"{value:g} for {presentation.name(side)}" for side, value in values.items())
        return Section("The score", [f"{capital(name)}: {', '.join(each)}."])
    rows = [
        (points, capital(presentation.name(tally.side)), reason)
        for tally in news.score
        for points, reason in tally.lines
    ]
    return Section("The score", [*map(presentation.headline, news.score)], rows)


def _units(presentation: Presentation[Any], state: Any, side: Side, own: bool) -> Iterator[Section]:
    present, coming = unit_rows(presentation, state, side)
    heading = "Your units" if own else f"Units of {presentation.name(side)}"
    rows = [(unit, place, "; ".join(filter(None, more))) for unit, place, *more in present]
    yield Section(heading, [f"{capital(counted(len(rows), 'unit'))} on the map."], rows)
    if own and coming:
        yield Section("Your reinforcements", [], coming)
