"""What is wrong with a request's fields: by path for a program, and in sentences for a person."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from marshmallow.exceptions import SCHEMA

from engine.record.clipping import clipped
from engine.table.title.presentation import capital
from service.errors import Invalid

Path = tuple[str | int, ...]

_MOST_FAULTS = 20
#: The fields whose names alone would not tell a person what is meant.
_SUBJECTS = {
    "about": "the description",
    "answer": "the time to answer",
    "components": "the code of the components",
    "email": "the e-mail address",
    "round_days": "the number of days for a round",
    "rounds": "the number of rounds",
    "seq": "the entry's number",
    "unrated": "the rating of the unrated",
}
#: What a key and a value are, in the fields that hold an object of the sender's own names.
_MEMBERS = {"seats": {"key": "a seat's name", "value": "the name of the player for {}"}}
_PREDICATES = {
    "Missing data for required field.": "Must be given.",
    "Field may not be null.": "Must be given.",
    "Unknown field.": "Must be left out, since it is unknown.",
    "Not a valid string.": "Must be text.",
    "Not a valid integer.": "Must be a whole number.",
    "Not a valid number.": "Must be a number.",
    "Not a valid boolean.": "Must be true or false.",
    "Not a valid list.": "Must be a list.",
}


class InvalidFields(Invalid):
    def __init__(self, messages: Any) -> None:
        """`messages` are marshmallow's, nested by field."""
        faults = islice(_flattened(messages, ()), _MOST_FAULTS)
        shown = {path: clipped(message) for path, message in faults}
        super().__init__("invalid-request", " ".join(_sentence(*each) for each in shown.items()))
        self.errors = {".".join(f"{step!s:.60}" for step in p): text for p, text in shown.items()}


def _flattened(messages: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(messages, Mapping):
        for name, inner in messages.items():
            yield from _flattened(inner, (*path, name))
    else:
        yield path, " ".join(dict.fromkeys(messages))


def _sentence(path: Path, message: str) -> str:
    subject, message = capital(_subject(path)), _PREDICATES.get(message, message)
    joined = message.startswith("Must ")
    return f"{subject} m{message[1:]}" if joined else f"{subject}: {message}"


def _subject(path: Path) -> str:
    """Below the top, marshmallow has `key` and `value` for the two halves of an object's member."""
    match path:
        case (str(field), name, "key" | "value" as half) if field in _MEMBERS:
            return _MEMBERS[field][half].format(f"{name!s:.60}")
    steps = [path[0], *(each for each in path[1:] if each not in ("key", "value"))]
    return " of ".join(_named(each) for each in reversed(steps) if each != SCHEMA) or "the request"


def _named(step: str | int) -> str:
    if isinstance(step, int):
        return f"item {step + 1}"
    return _SUBJECTS.get(step, f"the {step.replace('_', ' '):.60}")
