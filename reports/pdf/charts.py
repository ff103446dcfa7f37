"""The course of a game, turn by turn. A side's line differs by its dashes and its marks too."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, count

from reportlab.platypus import Flowable, Table

from engine.table.core.types import Side
from engine.table.title.presentation import Party, capital
from engine.table.title.shapes import INK, PAPER, Box, Disc, Label, Lines, Shape, Stroke, rectangle
from reports.pdf.fonts import REGULAR
from reports.pdf.pen import Figure
from reports.pdf.story import Story
from reports.pdf.typeset import CAPTION, WIDTH, heading, paragraph

_SIZE = WIDTH / 2, 150
_PLOT = Box(26, 42, _SIZE[0] - 44, 80)
_FAINT = Stroke("#d5d8dc", 0.5)
_MOST_TICKS = 5

Series = Mapping[Side, Sequence[float | None]]


def charts(story: Story) -> Iterator[Flowable]:
    found = {**_metrics(story), **_tracks(story)} if len(story.chapters) > 1 else {}
    if not found:
        return
    parties = story.presentation.parties or {"": Party("", INK)}
    drawn = [Figure(*_SIZE, [*_chart(name, each, parties)]) for name, each in found.items()]
    style = [("FONTNAME", (0, 0), (-1, -1), REGULAR), ("LEFTPADDING", (0, 0), (-1, -1), 0)]
    yield from heading("The course of the game", room=_SIZE[1] + 50)
    yield Table(
        [drawn[n : n + 2] for n in range(0, len(drawn), 2)], _SIZE[0], style=style, hAlign="LEFT"
    )
    yield paragraph("Each figure is taken as its turn ends; turn 0 is the set-up.", CAPTION)


def _metrics(story: Story) -> dict[str, Series]:
    reporting, turns = story.presentation.reporting, story.chapters
    if reporting is None:
        return {}
    found: dict[str, Series] = {
        metric.name: {
            side: [turn.metrics[n].values[side] for turn in turns] for side in metric.values
        }
        for n, metric in enumerate(turns[0].metrics)
    }
    found[f"{reporting.measure}s lost so far"] = {
        side: list(accumulate(turn.lost(side) for turn in turns)) for side in story.table.sides
    }
    return found


def _tracks(story: Story) -> dict[str, Series]:
    """They belong to no side, and have no value until they are first set."""
    turns = story.chapters
    return {name: {"": [turn.tracks.get(name) for turn in turns]} for name in turns[-1].tracks}


def _chart(name: str, series: Series, parties: Mapping[Side, Party]) -> Iterator[Shape]:
    turns = len(next(iter(series.values()))) - 1
    known = [value for values in series.values() for value in values if value is not None]
    lowest, highest = min(0, *known), max(1, *known)
    step = _step(highest - lowest)
    least, top = step * int(lowest // step), step * int(-(-highest // step))
    left, bottom = _PLOT.left, _PLOT.top + _PLOT.height

    def at(turn: int, value: float) -> tuple[float, float]:
        return left + _PLOT.width * turn / turns, bottom - _PLOT.height * (value - least) / (
            top - least
        )

    yield Label((0, 14), capital(name), 9.5, bold=True, anchor="start")
    for value in range(least, top + 1, step):
        yield Lines([[at(0, value), at(turns, value)]], _FAINT)
        yield Label((left - 6, at(0, value)[1] + 2.6), str(value), 7.5, anchor="end")
    for turn in range(0, turns + 1, turns // 15 + 1):
        yield Label((at(turn, 0)[0], bottom + 13), str(turn), 7.5)
    yield Label((left + _PLOT.width / 2, bottom + 25), "turn", 7.5)
    for n, (side, values) in enumerate(series.items()):
        second, party, x = side != next(iter(parties)), parties[side], left + 90 * n
        points = [at(turn, value) for turn, value in enumerate(values) if value is not None]
        yield from _line(points, party.colour, second)
        if party.name:
            yield from _line([(x, 27), (x + 20, 27)], party.colour, second)
            yield Label((x + 27, 29.6), capital(party.name), 7.5, INK, anchor="start")


def _step(highest: float) -> int:
    rounds: Iterator[int] = (n * 10**power for power in count() for n in (1, 2, 5))
    return next(each for each in rounds if highest <= each * _MOST_TICKS)


def _line(points: Sequence[tuple[float, float]], colour: str, second: bool) -> Iterator[Shape]:
    yield Lines([points], Stroke(colour, 1.3, (3, 3) if second else ()))
    for x, y in points:
        square = rectangle(Box(x - 2, y - 2, 4, 4), PAPER, Stroke(colour, 1))
        yield square if second else Disc((x, y), 2.3, colour)
