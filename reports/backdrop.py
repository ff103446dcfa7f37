"""An owner's picture of the printed map: measured, straightened, and laid under the counters."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from math import sqrt
from typing import Any

from msgspec import convert
from PIL import ExifTags, Image, ImageOps

from engine.record.canon import Json
from engine.table.components import Backdrop
from engine.table.components.backdrop import Scan, projection
from engine.table.title.definition import Title
from engine.table.title.shapes import BaseMap, Group, Jpeg

MOST_BYTES, MOST_PIXELS = 10 * 2**20, 40_000_000
#: Of a straightened picture: to a hex, and in all.
_FINEST, MOST_STRAIGHTENED = 110, 6_000_000
#: The EXIF orientations that exchange width and height.
_ON_ITS_SIDE = 5, 6, 7, 8
_TOO_MANY_PIXELS = f"It has more than the limit of {MOST_PIXELS // 10**6} megapixels. Shrink it."


class BadPicture(Exception):
    pass


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        limit = f"{MOST_BYTES // 2**20} MiB"
        raise BadPicture(f"It is larger than the limit of {limit}. Shrink it, or save it as JPEG.")


def check_header(content: bytes) -> tuple[int, int]:
    """Its size as stored. Nothing is decoded."""
    with _opened(content) as picture:
        return picture.size


def measured(content: bytes) -> Scan:
    """It is decoded too, to find any damage."""
    with _opened(content) as picture:
        width, height = picture.size
        picture.draft(None, (1, 1))
        picture.load()
        if picture.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
            width, height = height, width
    return Scan(sha256(content).hexdigest(), width, height)


def straightened(content: bytes, title: Title[Any], components: Json) -> bytes:
    """A JPEG of just the map's bounds, with none of the picture's metadata."""
    assert title.presentation.base_map
    base = title.presentation.base_map(title.board(components))
    fit = projection(base.grid, convert(components["backdrop"], Backdrop).points)
    left, top, width, height = base.bounds
    given = [fit.width(base.grid.centre(hex)) for hex in base.grid.axial]
    scale = min(max(*given, 20), _FINEST, sqrt(MOST_STRAIGHTENED / width / height))
    # A transform skips pixels where it should blend them, which would break thin lines.
    step = max(round(min(given) / scale), 1)
    with _opened(content) as picture:
        ImageOps.exif_transpose(picture, in_place=True)
        source = _on_white(picture).reduce(step)
    size = int(width * scale), int(height * scale)
    rows = fit.from_origin((left, top), 1)
    terms = [
        term / by / rows.depth[2]
        for (a, b, c), by in zip(rows, (step, step, 1), strict=True)
        for term in (a * width / size[0], b * height / size[1], c)
    ]
    flat = source.transform(
        size, Image.Transform.PERSPECTIVE, terms[:8], Image.Resampling.BICUBIC, fillcolor="white"
    )
    flat.info = {}
    flat.save(jpeg := BytesIO(), "JPEG", quality=75)
    return jpeg.getvalue()


def on_backdrop(base: BaseMap, jpeg: bytes | None) -> BaseMap:
    """The hexes stay, hidden under the picture, for a page to find them by."""
    if jpeg is None:
        return base
    hexes = [each for each in base.shapes if isinstance(each, Group) and "hex" in each.about]
    return BaseMap(base.grid, [*hexes, Jpeg(base.bounds, jpeg)], base.counter_keys)


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    check_size(len(content))
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
        if picture.width * picture.height > MOST_PIXELS:
            raise BadPicture(_TOO_MANY_PIXELS)
        yield picture
    except Image.DecompressionBombError as error:
        raise BadPicture(_TOO_MANY_PIXELS) from error
    except (BadPicture, MemoryError):
        raise
    except Exception as error:  # A damaged picture fails in many ways.
        raise BadPicture("It is not a whole PNG or JPEG picture. Save it again as one.") from error


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # A scanner's 16 bits of grey.
        picture = picture.point(lambda value: value / 257)
    if not picture.has_transparency_data:
        return picture if picture.mode == "RGB" else picture.convert("RGB")
    clear = picture if picture.mode == "RGBA" else picture.convert("RGBA")
    page = Image.new("RGB", picture.size, "white")
    page.paste(clear, mask=clear)
    return page
