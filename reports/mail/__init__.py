"""A mail's content, and its forms as text and as HTML."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from reports.plain import printable

_PAGE = Environment(
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(str(value)),
).from_string((files(__name__) / "mail.html").read_text("utf-8"))


class Picture(NamedTuple):
    """A PNG file."""

    name: str
    content: bytes
    #: In pixels.
    width: int
    caption: str

    @property
    def id(self) -> str:
        """The Content-ID by which the HTML finds it."""
        return f"{self.name}@hexlog"


class Section(NamedTuple):
    """Its parts come in this order. All of it is plain text."""

    heading: str
    lines: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    #: Lines as a terminal shows them, where spaces count.
    listing: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    link: str | None = None


def as_html(title: str, sections: Sequence[Section]) -> str:
    return _PAGE.render(title=title, sections=sections)


def as_text(sections: Sequence[Section]) -> str:
    return "\n\n".join("\n".join(map(printable, _lines(each))) for each in sections)


def _lines(section: Section) -> Iterator[str]:
    if section.heading:
        yield f"{section.heading}:"
    yield from section.lines
    widths = [max(map(len, column)) for column in zip(*section.rows, strict=True)]
    for row in section.rows:
        yield "  ".join(["", *map(str.ljust, row, widths)]).rstrip()
    yield from section.listing
    yield from (f"[{each.name}] {each.caption}" for each in section.pictures)
    if section.link:
        yield section.link
