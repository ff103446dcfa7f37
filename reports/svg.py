"""A position as an SVG map, from which orders can be written."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from html import escape
from textwrap import wrap
from typing import Any

from engine.grid.hexes import Point
from engine.table.title.definition import Title
from engine.table.title.presentation import Presentation, Tally, Tiles
from engine.table.title.shapes import (
    PAPER,
    BaseMap,
    Box,
    Disc,
    Group,
    Jpeg,
    Label,
    Lines,
    Polygon,
    Shape,
    Stroke,
    legend,
    rectangle,
)
from reports.backdrop import on_backdrop
from reports.plain import printable

#: Drawing units to a hex. Browsers round very small font sizes up, so it cannot be 1.
_SCALE = 100
_PIXELS = 72
_FONTS = "Roboto, Helvetica, Arial, sans-serif"
_HEADING, _MARGIN, _TEXT = 0.9, 0.3, 0.26
_LINE = _TEXT * 1.45


def map_svg(title: Title[Any], state: Any, backdrop: bytes | None = None) -> bytes:
    """Hexes carry `data-hex` and counters `data-unit`, with whatever else the title tells."""
    presentation = title.presentation
    bounds, ground, key_height = _base(presentation.base_map, state.board, backdrop)
    heading = f"{title.name}: {presentation.stage(state)}"
    left, foot = bounds.left + _MARGIN, bounds.top + bounds.height + key_height + _MARGIN
    words: list[Shape] = [Label((left, bounds.top - 0.2), heading, 0.45, bold=True, anchor="start")]
    tallies = list(presentation.score(state))
    for n, tally in enumerate(tallies):
        at = left + n * bounds.width / len(tallies), foot + _LINE
        words.append(Group([*_tally(presentation, tally)], at, about={"score": tally.side}))
    foot += _LINE * max((len(tally.lines) + 1.6 for tally in tallies), default=0)
    for sentence in presentation.standing(state):
        for line in wrap(sentence, int(bounds.width / _TEXT / 0.62), break_on_hyphens=False):
            foot += _LINE
            words.append(Label((left, foot), line, _TEXT, anchor="start"))
    top = bounds.top - _HEADING
    page = Box(bounds.left, top, bounds.width, foot + _MARGIN - top)
    over = f"{ground}\n{_counters(presentation.counters(state))}\n"
    return page_svg(heading, page, words, over)


def board_svg(title: Title[Any], board: Any, backdrop: bytes | None = None) -> bytes:
    """For a screen, with the legend of `counters_svg`."""
    presentation = title.presentation
    bounds, ground, key_height = _base(presentation.base_map, board, backdrop, presentation.tiles)
    page = bounds._replace(height=bounds.height + key_height + _MARGIN)
    return page_svg(title.name, page, (), ground)


def counters_svg(title: Title[Any], state: Any) -> str:
    """For a screen: a group in the board's units."""
    presentation = title.presentation
    return _counters((presentation.tiles or presentation).counters(state))


def _counters(groups: Iterable[Group]) -> str:
    return f'<g xmlns="http://www.w3.org/2000/svg" id="counters">{_drawn(groups)}</g>'


def page_svg(heading: str, page: Box, shapes: Iterable[Shape], drawn: str = "") -> bytes:
    """`drawn` is SVG that goes over the shapes."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(_n, page))}" '
        f'width="{page.width * _PIXELS:.0f}" height="{page.height * _PIXELS:.0f}" '
        f'font-family="{_FONTS}" text-anchor="middle" '
        'stroke-linecap="round" stroke-linejoin="round">\n'
        f"<title>{_text(heading)}</title>\n"
        f"{_drawn([rectangle(page, PAPER), *shapes])}\n{drawn}</svg>\n"
    ).encode()


def _tally(presentation: Presentation[Any], tally: Tally) -> Iterator[Label]:
    colour = presentation.parties[tally.side].colour
    yield Label((0, 0), presentation.headline(tally), _TEXT, colour, bold=True, anchor="start")
    for n, (points, reason) in enumerate(tally.lines, 1):
        yield Label((0.7, n * _LINE), points, _TEXT, anchor="end")
        yield Label((0.9, n * _LINE), reason, _TEXT, anchor="start")


@lru_cache(maxsize=16)
def _base(
    base_map: Callable[[Any], BaseMap] | None,
    board: Any,
    backdrop: bytes | None,
    tiles: Tiles | None = None,
) -> tuple[Box, str, float]:
    if base_map is None:
        return Box(0, 0, 14, 0), "", 0
    base = on_backdrop(base_map(board), backdrop)
    bounds = base.bounds
    shown = base.keys
    if tiles:
        shown = [*(key for key in shown if key not in base.counter_keys), *tiles.keys()]
    keys, height = legend(shown, bounds.width - 2 * _MARGIN)
    below = Group(keys, (bounds.left + _MARGIN, bounds.top + bounds.height))
    # A click passes through scenery and lettering to the hex beneath.
    ground = f'<g id="map" pointer-events="none">{_drawn(base.shapes)}</g>'
    return bounds, f'{ground}\n<g id="legend">{_drawn([below])}</g>', height


def _drawn(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    match shape:
        case Polygon(points, fill, stroke):
            return f'<polygon points="{_points(points)}" {_paint(fill, stroke)}/>'
        case Lines(runs, stroke):
            path = "".join(f"M{_points(run)}" for run in runs)
            return f'<path d="{path}" {_paint(None, stroke)}/>' if runs else ""
        case Disc((x, y), radius, fill, stroke):
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}" {_paint(fill, stroke)}/>'
        case Label():
            return f"<text {' '.join(_lettering(shape))}>{_text(shape.text)}</text>"
        case Jpeg(box, content):
            left, top, width, height = map(_n, box)
            data = b64encode(content).decode()
            return (
                f'<image x="{left}" y="{top}" width="{width}" height="{height}" '
                f'preserveAspectRatio="none" href="data:image/jpeg;base64,{data}"/>'
            )
        case Group():
            return f"<g {' '.join(_placing(shape))}>{_drawn(shape.shapes)}</g>\n"
    raise TypeError(shape)


def _lettering(label: Label) -> Iterator[str]:
    yield f'x="{_n(label.at[0])}" y="{_n(label.at[1])}" font-size="{_n(label.size)}"'
    yield _paint(label.colour, Stroke(label.halo, label.size / 5) if label.halo else None)
    if label.halo:
        yield 'paint-order="stroke"'
    if label.bold:
        yield 'font-weight="bold"'
    if label.anchor != "middle":
        yield f'text-anchor="{label.anchor}"'
    if label.room and _breadth(label) > label.room:
        yield f'textLength="{_n(label.room)}" lengthAdjust="spacingAndGlyphs"'


def _breadth(label: Label) -> float:
    """A generous guess, since the viewer chooses the font."""
    ems = sum(0.34 if c in " ,-()Iijflrt" else 0.9 if c in "MWmw" else 0.66 for c in label.text)
    return ems * label.size * (1 if label.bold else 0.9)


def _placing(group: Group) -> Iterator[str]:
    if group.at != (0, 0) or group.degrees:
        yield f'transform="translate({_points([group.at])}) rotate({group.degrees:g})"'
    if "hex" in group.about:
        yield 'pointer-events="visiblePainted"'
    for name, value in group.about.items():
        yield f'data-{name}="{_text(value)}"'


def _paint(fill: str | None, stroke: Stroke | None) -> str:
    paint = f'fill="{fill or "none"}"'
    if stroke:
        paint += f' stroke="{stroke.colour}" stroke-width="{_n(stroke.width)}"'
        if stroke.dash:
            paint += f' stroke-dasharray="{" ".join(map(_n, stroke.dash))}"'
    return paint


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _n(length: float) -> str:
    return f"{round(length * _SCALE, 1):g}"


def _text(text: str) -> str:
    return escape(printable(text))
