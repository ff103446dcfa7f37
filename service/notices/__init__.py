"""Tell a player that the game wants them, by mail or by webhook."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from reports.mail import Section


class File(NamedTuple):
    name: str
    content: bytes
    media_type: str = "application/octet-stream"


class Mail(NamedTuple):
    subject: str
    sections: Sequence[Section]
    files: Sequence[File] = ()


class Message(NamedTuple):
    #: For a webhook.
    type: str
    #: When the thing that it tells of happened, so the same on every try.
    at: str
    data: object
    #: Called only if there is an address. Each mail goes only if the one before it is refused.
    mails: Callable[[], Iterable[Mail]]
