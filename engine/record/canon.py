"""The one spelling of a value that gets hashed and signed."""

from hashlib import sha256
from typing import Any

import msgspec

Json = dict[str, Any]

#: Equal to RFC 8785 while keys are ASCII and numbers are integers below 2**53.
canon = msgspec.json.Encoder(order="sorted").encode


def digest(value: object) -> bytes:
    return sha256(canon(value)).digest()


def plain(value: object) -> Any:
    """The value as it will read back from a log: only dicts, lists and scalars."""
    return msgspec.json.decode(msgspec.json.encode(value))


def plain_object(value: msgspec.Struct) -> Json:
    found: Json = plain(value)
    return found
