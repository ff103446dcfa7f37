"""Many hexes in one cell: the ranges of hexes.csv, and the paths of roads and rivers."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.grid.hexes import Hex
from engine.table.components import RoadEnd
from engine.table.components.cells import BadCell, read_cell

#: A hyphen, or what a word processor makes of one.
_DASH = "[-\u2010-\u2015\u2212]"
_ARROW = re.compile(f"{_DASH}?>|\u2192")
_SPACED_DASH = re.compile(f" ?{_DASH} ?")


def hexes_in(text: str, is_path: bool) -> Iterator[str]:
    """In the order written. A path may have `off`, and a dash between any two of its hexes."""
    kind = RoadEnd if is_path else Hex
    with suppress(BadCell):  # The comma of 905,00 parts nothing.
        yield str(read_cell(text, kind))
        return
    for part in re.findall("[^ ,;]+", _SPACED_DASH.sub("-", _ARROW.sub(" ", text))) or [text]:
        ends = part.split("-")
        if not all(len(end) > 2 for end in ends):
            ends = [part]  # Perhaps a date, and the message will say so.
        yield (start := str(read_cell(ends[0], kind)))
        for end in (str(read_cell(each, kind)) for each in ends[1:]):
            if start[:2] == end[:2] or start[2:] == end[2:]:
                yield from _onward(start, end) if start != end else [end]
            elif is_path:
                yield end
            else:
                raise BadCell(
                    f"{start}-{end} is no range: its ends must share their first two digits or "
                    "their last two, as in 3501-3510 or 0105-0905."
                )
            start = end


def _onward(start: Hex, end: Hex) -> Iterator[Hex]:
    step = (1 if start[:2] == end[:2] else 100) * (1 if start < end else -1)
    return (f"{number:04}" for number in range(int(start) + step, int(end) + step, step))
