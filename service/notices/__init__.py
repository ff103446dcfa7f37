"""Tell a player that the game wants them, by mail or by webhook."""

from collections.abc import Sequence
from typing import NamedTuple


class Message(NamedTuple):
    #: For a webhook.
    type: str
    #: When the thing that it tells of happened, so the same on every try.
    at: str
    data: object
    #: For mail. Each file has a name, a media type and its content.
    subject: str
    text: str
    files: Sequence[tuple[str, str, bytes]] = ()
