"""Moves as arrows: solid for one side and hollow for the other, so that grey tells them apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.grid.hexes import Point
from engine.table.core.types import Side
from engine.table.title.presentation import Party, Trail
from engine.table.title.shapes import INK, PAPER, Colour, Key, Shape, Stroke, arrow

_SHAFT, _CASING = 0.04, 0.019
_DOTS = (0.01, 0.115)


class Route(NamedTuple):
    points: Sequence[Point]
    forced: bool = False
    #: How far from the last point the head stops.
    short: float = 0


def arrows(routes: Iterable[Route], colour: Colour, hollow: bool) -> list[Shape]:
    """All casings lie under all cores, so that arrows along one road merge into one."""
    casing, core = (colour, PAPER) if hollow else (PAPER, colour)
    width = _SHAFT if hollow else _SHAFT + 0.012
    under: list[Shape] = []
    over: list[Shape] = []
    for points, forced, short in routes:
        dash = _DOTS if forced else ()
        shaft, head = arrow(points, Stroke(core, width, dash), short)
        rim = _CASING if hollow else _CASING / 2
        under.append(shaft._replace(stroke=Stroke(casing, width + 2 * rim, dash)))
        under.append(head._replace(stroke=Stroke(casing, 2 * rim)))
        over += shaft, head
    return under + over


def arrow_keys(trails: Sequence[Trail], parties: Mapping[Side, Party]) -> Iterator[Key]:
    sample = Route([(-0.35, 0), (0.35, 0)])
    for n, (side, party) in enumerate(parties.items()):
        if any(trail.side == side for trail in trails):
            name = party.name.removeprefix("the ")
            yield Key(f"move: {name}", arrows([sample], party.colour, hollow=n > 0))
    if any(trail.forced for trail in trails):
        yield Key("retreat", arrows([sample._replace(forced=True)], INK, hollow=False))
