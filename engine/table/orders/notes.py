"""The words before a note's text. They count only if the text stands in quotes, since a note
without quotes can begin with any word."""

import re

from engine.record.canon import Json
from engine.table.core.types import Malformed
from engine.table.orders.words import DOUBLE, Line

_TERM = r"(secret)|(?:(?:on|about|for)\s+)?(?:turn\s*([0-9]{1,9})|entry\s*([0-9]{1,15}))"
_HEAD = re.compile(rf"(?i)(?:[\s,:]*(?:{_TERM})\b){{1,3}}[\s,:]*(?=[{DOUBLE}])")
_MEANT_AS_SECRET = re.compile(
    rf"(?i)^(?:(?:{_TERM})[\s,:]+)?secret\b|[{DOUBLE}][\s,]*secret\b[\w\s]{{0,30}}$"
)


def note_in_full(line: Line, note: Json) -> Json:
    """`note` has for its text all that follows the word."""
    typed = re.split(r"(?i)note[\s:]*", line.text, maxsplit=1)[-1]
    if head := _HEAD.match(typed):
        typed = typed[head.end() :]
        note = note | {"text": Line.of(f"note {typed}").rest(1)}
        for secret, turn, seq in re.findall(f"(?i){_TERM}", head[0]):
            field, value = ("turn", turn) if turn else ("seq", seq)
            note |= {"secret": True} if secret else {field: int(value)}
    quoted = not typed.startswith(note["text"])
    if not (quoted or note.get("secret")) and _MEANT_AS_SECRET.search(note["text"]):
        raise Malformed(
            'Is the note secret? Write note secret "the text", or note "the text" for all to read.'
        )
    return note
