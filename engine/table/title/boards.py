"""One board for all the games, audits and reports that have the same components."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from msgspec import json

from engine.record.canon import Json

B = TypeVar("B")

_KEPT = 8


def shared(make: Callable[[Json], B]) -> Callable[[Json], B]:
    """A board never changes, and what is worked out from it, such as lines of sight, is dear."""
    made = lru_cache(_KEPT)(lambda encoded: make(json.decode(encoded)))
    return lambda components: made(json.encode(components))
