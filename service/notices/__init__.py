"""Tell a player that the game wants them, by mail or by webhook."""

from collections.abc import Sequence
from typing import NamedTuple


class Message(NamedTuple):
    #: For a webhook.
    type: str
    data: object
    #: For mail. Each file has a name, a media type and its content.
    subject: str
    text: str
    files: Sequence[tuple[str, str, bytes]] = ()
