"""The players' and the judge's notes, each at the turn or entry that it is about."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import convert
from reportlab.platypus import CondPageBreak, Flowable

from engine.record.entries import Commanded
from engine.table.core.commands import Note
from engine.table.game import fact_of
from reports.pdf.story import Story
from reports.pdf.typeset import BYLINE, heading, paragraph, quotation


class Comment(NamedTuple):
    #: The index of its chapter; None for a word after the game that is about no part of it.
    turn: int | None
    #: The entry that it is about or was written at; for a whole turn, the turn's last.
    place: int
    seq: int
    byline: str
    text: str


def comments(story: Story) -> list[Comment]:
    """In the order of the game."""
    starts = [chapter.first for chapter in story.chapters]
    ends = [*(each - 1 for each in starts[1:]), story.table.seq]
    found, over = [], False
    for moment in story.moments:
        seq, body = moment.entry.seq, moment.body
        if (kind := (fact_of(moment.entry) or {}).get("type")) in ("ended", "resumed"):
            over = kind == "ended"
        if not (isinstance(body, Commanded) and body.command["type"] == "note"):
            continue
        note = convert(body.command, Note)
        reached = note.turn is not None and note.turn < len(starts)
        place = ends[note.turn or 0] if reached else min(note.seq or seq, seq)
        turn, written = (bisect_right(starts, each) - 1 for each in (place, seq))
        about = f" on entry {note.seq}" if note.seq else ""
        if note.turn is not None and not reached:
            about = f" on turn {note.turn}"
        when = [
            *["in secret"] * note.secret,
            *["after the game"] * over,
            *[f"during turn {written}" if written else "at set-up"]
            * (turn != written and not over),
        ]
        role = story.presentation.name(body.side) if body.side else "the judge"
        role = "bidding" if body.side and story.table.bid_for(seq) else role
        byline = ", ".join([f"{body.by} ({role}){about}", *when]) + f" [{seq}]"
        loose = over and not reached and not note.seq
        found.append(Comment(None if loose else turn, place, seq, byline, moment.note or ""))
    return sorted(found, key=lambda each: (each.place, each.seq))


def printed(comments: Iterable[Comment]) -> Iterator[Flowable]:
    for each in comments:
        yield from (CondPageBreak(32), paragraph(each.byline, BYLINE), *quotation(each.text))


def post_mortem(comments: Iterable[Comment]) -> Iterator[Flowable]:
    if later := [each for each in comments if each.turn is None]:
        yield from (*heading("Post-mortem", room=90), *printed(later))
