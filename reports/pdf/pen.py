"""Shapes onto a PDF canvas."""

from collections.abc import Iterable, Sequence
from typing import Final

from reportlab.pdfgen.canvas import Canvas

from engine.grid.hexes import Point
from engine.table.scene import Colour, Disc, Group, Label, Lines, Polygon, Shape, Stroke
from reports.pdf.typeset import BOLD, REGULAR, showable

_ROUND = 1
_OUTLINED: Final = 1
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def draw(canvas: Canvas, shapes: Iterable[Shape]) -> None:
    """One unit of the canvas is one hex. Its y grows upwards, so every y is turned over."""
    canvas.setLineCap(_ROUND)
    canvas.setLineJoin(_ROUND)
    for shape in shapes:
        match shape:
            case Polygon(points, fill, stroke):
                _trace(canvas, [points], fill, stroke, closed=True)
            case Lines(runs, stroke) if runs:
                _trace(canvas, runs, None, stroke, closed=False)
            case Disc((x, y), radius, fill, stroke):
                _dip(canvas, fill, stroke)
                canvas.circle(x, -y, radius, stroke=bool(stroke), fill=True)
            case Label():
                _letter(canvas, shape)
            case Group():
                canvas.saveState()
                canvas.translate(shape.at[0], -shape.at[1])
                canvas.rotate(-shape.degrees)
                draw(canvas, shape.shapes)
                canvas.restoreState()


def _dip(canvas: Canvas, fill: Colour | None, stroke: Stroke | None) -> None:
    if fill:
        canvas.setFillColor(fill)
    if stroke:
        canvas.setStrokeColor(stroke.colour)
        canvas.setLineWidth(stroke.width)
        canvas.setDash(list(stroke.dash))


def _trace(
    canvas: Canvas,
    runs: Sequence[Sequence[Point]],
    fill: Colour | None,
    stroke: Stroke | None,
    closed: bool,
) -> None:
    path = canvas.beginPath()
    for (x, y), *onward in runs:
        path.moveTo(x, -y)
        for x, y in onward:
            path.lineTo(x, -y)
        if closed:
            path.close()
    _dip(canvas, fill, stroke)
    canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill))


def _letter(canvas: Canvas, label: Label) -> None:
    text, font = showable(label.text), BOLD if label.bold else REGULAR
    x = label.at[0] - canvas.stringWidth(text, font, label.size) * _ANCHORS[label.anchor]
    canvas.setFont(font, label.size)
    if label.halo:
        # The way of rendering text outlasts the text, unless it is saved and restored.
        canvas.saveState()
        _dip(canvas, None, Stroke(label.halo, label.size / 5))
        canvas.drawString(x, -label.at[1], text, mode=_OUTLINED)
        canvas.restoreState()
    canvas.setFillColor(label.colour)
    canvas.drawString(x, -label.at[1], text)
