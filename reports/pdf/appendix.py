"""The complete log, a line for each entry."""

from collections.abc import Iterator
from typing import Any

from reportlab.platypus import Flowable, PageBreak, Paragraph

from engine.record.canon import canon
from engine.record.entries import Commanded
from engine.table.narration.narrator import Moment
from engine.table.order_text import write_order
from engine.table.title.definition import Title
from engine.table.title.presentation import when
from reports.pdf.story import Story
from reports.pdf.typeset import LISTED, heading, markup


def appendix(story: Story) -> Iterator[Flowable]:
    yield PageBreak()
    yield from heading("The complete log")
    for moment in story.moments:
        words = "[Taken back] " * moment.cancelled + _words(story.narrator.title, moment)
        yield Paragraph(markup(words), LISTED, bulletText=str(moment.entry.seq))


def _words(title: Title[Any], moment: Moment) -> str:
    body = moment.body
    if moment.told:
        return f"{moment.told.text} {moment.note or ''}"
    if isinstance(body, Commanded) and body.by:
        via = f" ({body.via})" if body.via else ""
        order = write_order(title, title.read_command(body.command)).replace("\n", "; ")
        return f"{body.by}, {when(body.at)}{via}: {order}"
    return canon((moment.entry.body or {}).get("fact", moment.entry.body)).decode()
