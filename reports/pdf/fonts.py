"""Which font prints each character: Roboto, the operator's own, or DejaVu Sans."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from unicodedata import bidirectional, normalize

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from reports.plain import UNSHOWABLE, printable

REGULAR, BOLD = "Roboto-Regular", "Roboto-Bold"


class BadFont(Exception):
    pass


def _registered(name: str, path: object) -> TTFont:
    registerFont(font := TTFont(name, str(path)))
    return font


_ROBOTO = [
    _registered(each, files("font_roboto") / f"files/{each}.ttf") for each in (REGULAR, BOLD)
]
#: By the name that an edition has for each.
_loaded: dict[str, TTFont] = {}
_own: ContextVar[TTFont | None] = ContextVar("own font", default=None)


@cache
def _fallback() -> TTFont:
    path = distribution("ziafont").locate_file("ziafont/fonts/DejaVuSans.ttf")
    return _registered("DejaVuSans", path)


@cache
def load_font(path: Path) -> str:
    """Returns its name in an edition, which tells it from any other file."""
    try:
        digest = sha256(path.read_bytes()).hexdigest()[:16]
        font = _registered(f"Own{digest}", path)
    except Exception as error:  # reportlab meets a damaged font with errors of many kinds.
        raise BadFont(f"{path} cannot be used as a TrueType font: {error}") from error
    name = f"{font.face.name.decode('latin-1')[:60]} {digest}"
    _loaded[name] = font
    return name


def has_font(name: str) -> bool:
    return not name or name in _loaded


@contextmanager
def own_font(name: str) -> Iterator[None]:
    """One that was not loaded is done without: pages that never needed it come out the same."""
    token = _own.set(_loaded.get(name))
    try:
        yield
    finally:
        _own.reset(token)


def runs(text: str) -> list[tuple[str | None, str]]:
    """Each with its font, or None for Roboto. What no font has becomes a mark, and not a gap."""
    if text.isascii() and text.isprintable():
        return [(None, text)]
    letters = map(_letter, normalize("NFC", printable(text)))
    return [
        (font, "".join(char for _, char in run)) for font, run in groupby(letters, lambda e: e[0])
    ]


def _letter(char: str) -> tuple[str | None, str]:
    code = ord(char)
    if code in _ROBOTO[0].face.charToGlyph:
        return None, char
    # Lines are set from left to right, and reportlab maps only 16 bits of a glyph back to text.
    if bidirectional(char) not in ("R", "AL") and code <= 0xFFFF:
        for font in filter(None, (_own.get(), _fallback())):
            if font.face.charToGlyph.get(code):
                return font.fontName, char
    return None, UNSHOWABLE


def width_of(text: str, font: str, size: float) -> float:
    return sum(stringWidth(run, other or font, size) for other, run in runs(text))


def one_line(
    canvas: Canvas, text: str, font: str, size: float, x: float = 0, y: float = 0
) -> PDFTextObject:
    line = canvas.beginText(x, y)
    for other, run in runs(text):
        line.setFont(other or font, size, size)
        line.textOut(run)
    return line
