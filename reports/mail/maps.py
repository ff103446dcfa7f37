"""The map in a mail: close views of where the units are, or else all of it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.table.core.types import Side
from engine.table.title.presentation import Party
from engine.table.title.shapes import PAPER, BaseMap, Box, Group, Shape, legend, rectangle
from reports.mail import Picture
from reports.pdf.arrows import arrow_keys
from reports.pdf.chapters import Chapter
from reports.pdf.framing import frame
from reports.pdf.lettering import is_lettering
from reports.pdf.overlay import Overlay
from reports.png import png

#: Pixels to a hex. A hex's number is then 14 pixels high, or 11 on the whole map.
_CLOSE, _WHOLE = 80, 64
_MOST_VIEWS = 3
#: What a hex counts for in choosing a view, where one that is merely near a unit counts for 1.
_UNIT, _FIGHT = 20, 60
_NEAR = 2


def map_pictures(
    base: BaseMap, parties: Mapping[Side, Party], news: Chapter, whole: bool, name: str
) -> Iterator[Picture]:
    overlay = Overlay(base, parties)
    boxes = [base.bounds] if whole else [*_views(base, overlay, news)]
    scale = _WHOLE if whole else _CLOSE
    for n, box in enumerate(boxes, 1):
        shapes = [*_ground(base, box), *overlay.shapes(box, news.counters, news.trails, news.marks)]
        if n == 1:
            keys, depth = legend([*base.keys, *arrow_keys(news.trails, parties)], box.width - 0.2)
            foot = Box(box.left, box.top + box.height, box.width, depth + 0.2)
            shapes += rectangle(foot, PAPER), Group(keys, (foot.left + 0.1, foot.top + 0.1))
            box = box._replace(height=box.height + foot.height)
        caption = "Another part of the map." if n > 1 else f"{news.stage}."
        if whole:
            caption += " Open the picture to read its numbers."
        if n == len(boxes):
            caption += _beyond(overlay, boxes, news)
        content = png(box, shapes, scale)
        yield Picture(f"{name}-map-{n}.png", content, round(box.width * scale), caption)


def _ground(base: BaseMap, box: Box) -> Iterator[Shape]:
    """The overlay has the lettering, and hexes beyond the box would only cost time."""
    for shape in base.shapes:
        hex = shape.about.get("hex") if isinstance(shape, Group) else None
        if not is_lettering(shape) and (not hex or box.holds(base.grid.centre(hex), -1)):
            yield shape


def _views(base: BaseMap, overlay: Overlay, news: Chapter) -> Iterator[Box]:
    wanted = dict.fromkeys((each.hex for each in news.pieces), _UNIT)
    wanted |= dict.fromkeys(news.marks, _FIGHT)
    for _ in range(_MOST_VIEWS):
        weights = Counter({near: 1 for hex in wanted for near in base.grid.within(hex, _NEAR)})
        weights.update(wanted)
        points = {base.grid.centre(hex): weight for hex, weight in weights.items()}
        yield (box := frame(points, base.bounds, tallest=1.2, enough=1))
        wanted = {hex: n for hex, n in wanted.items() if not overlay.shows(box, hex)}
        if not wanted:
            return


def _beyond(overlay: Overlay, boxes: list[Box], news: Chapter) -> str:
    unseen = [
        f"{each.unit} in {each.hex}"
        for each in news.pieces
        if not any(overlay.shows(box, each.hex) for box in boxes)
    ]
    return f" Out of the picture: {', '.join(unseen)}." if unseen else ""
