"""A stand-in map as a camera would see it: turned, skewed, and stored on its side."""

from functools import cache
from io import BytesIO
from math import hypot

from PIL import ExifTags, Image

from engine.table.title.shapes import Disc
from engine.titles import TITLES
from reports.png import png

SIZE, SPOT = (1500, 1300), (255, 0, 255)


def stand_in(title):
    return TITLES[title].presentation.base_map(TITLES[title].board(TITLES[title].stand_ins()))


@cache
def photograph(title, scale=40, size=SIZE):
    """A JPEG with a spot on every hex's centre, and backdrop.csv for four far hexes."""
    base = stand_in(title)
    box, centres = base.bounds, {hex: base.grid.centre(hex) for hex in base.grid.axial}
    spots = [Disc(centre, 0.13, "#ff00ff") for centre in centres.values()]
    flat = Image.open(BytesIO(png(box, [*base.shapes, *spots], scale))).convert("RGB")
    # From a place in the photograph to one on the map, each as a share of its width and height.
    a, b, c, d, e, f, g, h = 1.5, 0.25, -0.27, -0.2, 1.5, -0.03, 0.14, 0.09
    (w, v), (x, y) = size, flat.size
    terms = a * x / w, b * x / v, c * x, d * y / w, e * y / v, f * y, g / w, h / v
    seen = flat.transform(size, Image.Transform.PERSPECTIVE, terms, 2, fillcolor="#654")

    def pixel(hex):
        p, q = (centres[hex][0] - box.left) / box.width, (centres[hex][1] - box.top) / box.height
        (k, m, r), (n, o, s) = (a - g * p, b - h * p, p - c), (d - g * q, e - h * q, q - f)
        return w * (r * o - m * s) / (k * o - m * n), v * (k * s - r * n) / (k * o - m * n)

    corners = [(box.left + box.width * i, box.top + box.height * j) for i in (0, 1) for j in (0, 1)]
    hexes = [
        min(centres, key=lambda h: hypot(centres[h][0] - i, centres[h][1] - j)) for i, j in corners
    ]
    rows = "".join("{},{:.1f},{:.1f}\n".format(hex, *pixel(hex)) for hex in hexes)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Anna at home"
    seen.transpose(Image.Transpose.ROTATE_90).save(file := BytesIO(), "JPEG", quality=90, exif=exif)
    return file.getvalue(), f"hex,x,y\n{rows}"
