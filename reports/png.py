"""Shapes as a PNG picture, by way of the pen that draws a report's maps."""

from collections.abc import Iterable
from io import BytesIO

from PIL.Image import Quantize
from pypdfium2 import PdfDocument
from reportlab.pdfgen.canvas import Canvas

from engine.table.title.shapes import Box, Shape
from reports.pdf.pen import draw


def png(box: Box, shapes: Iterable[Shape], scale: int) -> bytes:
    """What lies inside the box, at `scale` pixels to a hex."""
    size = round(box.width * scale), round(box.height * scale)
    canvas = Canvas(page := BytesIO(), size, pageCompression=0)
    canvas.scale(scale, scale)
    canvas.translate(-box.left, box.top + box.height)
    draw(canvas, shapes)
    canvas.save()
    with PdfDocument(page.getvalue()) as document:
        picture = document[0].render().to_pil()
    # A palette makes the file a third of the size.
    picture.quantize(256, Quantize.FASTOCTREE).save(file := BytesIO(), "PNG")
    return file.getvalue()
