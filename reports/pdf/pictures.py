"""The files that came with moves: those that a report carries, and the pictures that it prints."""

from collections.abc import Iterator
from io import BytesIO

from msgspec.structs import replace
from PIL import Image, ImageOps
from reportlab.platypus import Flowable, Spacer
from reportlab.platypus import Image as Printed

from engine.record.file import Record, attached, is_picture
from reports.pdf.typeset import CAPTION, WIDTH, paragraph

MOST_CARRIED = 24 * 2**20
#: Of one picture, and of all that one report decodes.
MOST_PIXELS, MOST_PIXELS_IN_ALL = 40_000_000, 600_000_000
_LONGEST_SIDE, _HEIGHT = 1400, 330
_FORMATS = "PNG", "JPEG", "GIF", "WEBP"


def with_files_that_fit(record: Record) -> Record:
    """Pictures come before other files, and later ones before earlier."""

    def rank(hash: str) -> tuple[bool, int]:
        command = (record.entries[named[hash] - 1].body or {})["command"]
        return not is_picture(str(command.get("filename"))), -named[hash]

    named, room, kept = attached(record.entries), MOST_CARRIED, set()
    for hash in sorted(named.keys() & record.attachments.keys(), key=rank):
        if len(record.attachments[hash]) <= room:
            room -= len(record.attachments[hash])
            kept.add(hash)
    files = {h: file for h, file in record.attachments.items() if h in kept or h not in named}
    return replace(record, attachments=files)


class Pictures:
    def __init__(self, record: Record) -> None:
        self._files, self._pixels_left = record.attachments, MOST_PIXELS_IN_ALL

    def printed(self, fact: object) -> Iterator[Flowable]:
        if not is_picture(getattr(fact, "filename", None) or ""):
            return
        if small := self._reduced(self._files.get(getattr(fact, "attachment", ""), b"")):
            scale = min(WIDTH / small.width, _HEIGHT / small.height, 1)
            small.save(jpeg := BytesIO(), "JPEG", quality=75)
            yield Printed(jpeg, small.width * scale, small.height * scale, hAlign="LEFT")
            yield Spacer(0, 8)
        else:
            yield paragraph("The picture is too large to print, or cannot be read.", CAPTION)

    def _reduced(self, content: bytes) -> Image.Image | None:
        try:
            picture = Image.open(BytesIO(content), formats=_FORMATS)
            if (pixels := picture.width * picture.height) > min(MOST_PIXELS, self._pixels_left):
                return None
            self._pixels_left -= pixels
            picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
        except Exception:  # A damaged picture fails in many ways.
            return None
        page = Image.new("RGB", upright.size, "white")
        page.paste(upright, mask=upright)
        return page
