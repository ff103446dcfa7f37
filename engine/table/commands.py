"""The commands that every title has. No title may use their names."""

from typing import Annotated, get_args

from msgspec import Meta

from engine.table.terms import Command, type_name

MAX_NOTE = 10_000


class Note(Command, frozen=True):
    """Say something for the record. All who may read the game read it."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_NOTE)]


class Resign(Command, frozen=True):
    """Give up the game."""


class TakeBack(Command, frozen=True):
    """Undo your last commands, if none was final and no other side has played since."""

    count: Annotated[int, Meta(ge=1, le=10_000)] = 1


class Start(Command, frozen=True):
    """Logged when the last seat is taken. Nobody can send it."""


TableCommand = Note | Resign | TakeBack
TABLE_COMMANDS = frozenset(map(type_name, get_args(TableCommand)))
