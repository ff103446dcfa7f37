"""Shapes onto a PDF canvas.

Paths are written as PDF operators: the canvas's own calls take several times as long.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from io import BytesIO
from math import cos, radians, sin

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from engine.grid.hexes import Point
from engine.table.title.shapes import (
    Colour,
    Disc,
    Group,
    Jpeg,
    Label,
    Lines,
    Polygon,
    Shape,
    Stroke,
)
from reports.pdf.fonts import BOLD, REGULAR, one_line, width_of

_ROUND_ENDS = "1 J 1 j"
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
#: How far a Bezier curve's handles reach, to make a quarter of a circle.
_HANDLE = 0.5523
_kept_width = lru_cache(maxsize=4096)(width_of)


def draw(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    """One unit of the canvas is one hex. Its y grows upwards, so every y is turned over."""
    canvas.addLiteral(_ROUND_ENDS)
    _draw(canvas, shapes)


def span(label: Label) -> tuple[float, float]:
    """Where a label starts, and how wide it is."""
    width = _ems(label) * label.size
    width = min(width, label.room or width)
    return label.at[0] - width * _ANCHORS[label.anchor], width


def _draw(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Label():
                _letter(canvas, shape)
            case Polygon(points, fill, stroke):
                canvas.addLiteral(_painted(f"{_path(points)} h", fill, stroke))
            case Lines(runs, stroke) if runs:
                canvas.addLiteral(_painted("\n".join(map(_path, runs)), None, stroke))
            case Disc(centre, radius, fill, stroke):
                canvas.addLiteral(_painted(_circle(centre, radius), fill, stroke))
            case Jpeg((left, top, width, height), content):
                canvas.drawImage(ImageReader(BytesIO(content)), left, -top - height, width, height)
            case Group(at=(x, y), degrees=degrees):
                c, s = cos(radians(degrees)), sin(radians(degrees))
                turn = f"{c:.4f} {-s:.4f} {s:.4f} {c:.4f}" if degrees else "1 0 0 1"
                canvas.addLiteral(f"q {turn} {x:.3f} {-y:.3f} cm")
                _draw(canvas, shape.shapes)
                canvas.addLiteral("Q")


def _path(points: Sequence[Point]) -> str:
    first, *onward = (f"{x:.3f} {-y:.3f}" for x, y in points)
    return f"{first} m {' l '.join(onward)} l"


def _circle(centre: Point, radius: float) -> str:
    def at(east: float, north: float) -> str:
        return f"{centre[0] + east * radius:.3f} {north * radius - centre[1]:.3f}"

    k = _HANDLE
    quarters = (
        f"{at(c - s * k, s + c * k)} {at(c * k - s, s * k + c)} {at(-s, c)} c"
        for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))
    )
    return f"{at(1, 0)} m {' '.join(quarters)} h"


def _painted(path: str, fill: Colour | None, stroke: Stroke | None) -> str:
    operator = ("B" if stroke else "f") if fill else "S" if stroke else "n"
    return f"{_inks(fill, stroke)} {path} {operator}"


@lru_cache(maxsize=512)
def _inks(fill: Colour | None, stroke: Stroke | None) -> str:
    inks = [f"{_rgb(fill)} rg"] if fill else []
    if stroke:
        dash = " ".join(f"{length:.4f}" for length in stroke.dash)
        inks.append(f"{_rgb(stroke.colour)} RG {stroke.width:.3f} w [{dash}] 0 d")
    return " ".join(inks)


def _rgb(colour: Colour) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:]))


def _ems(label: Label) -> float:
    """Other text can depend on the operator's font, so its width is not kept."""
    measure = _kept_width if label.text.isascii() else width_of
    return measure(label.text, BOLD if label.bold else REGULAR, 1)


def _letter(canvas: Canvas, label: Label) -> None:
    ems, (x, width), size = _ems(label), span(label), label.size
    if not ems:
        return
    words = one_line(canvas, label.text, BOLD if label.bold else REGULAR, 1)
    place = f"q {width / ems:.4f} 0 0 {size:.4f} {x:.3f} {-label.at[1]:.3f} cm"
    code = words.getCode()
    halo = f"q {_inks(None, Stroke(label.halo, 0.22))} 1 Tr {code} Q " if label.halo else ""
    canvas.addLiteral(f"{place} {halo}{_inks(label.colour, None)} {code} Q")


class Figure(Flowable):
    """Shapes measured in points, from its top left corner."""

    def __init__(self, width: float, height: float, shapes: Sequence[Shape]) -> None:
        super().__init__()
        self.width, self.height, self.shapes = width, height, shapes

    def draw(self) -> None:
        self.canv.translate(0, self.height)
        draw(self.canv, self.shapes)
