"""Entries read straight into structs, facts and all. They can be folded, but not hashed."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from engine.record.entries import (
    Commanded,
    Created,
    Joined,
    NewDice,
    Opened,
    Roll,
    Share,
    Unwitnessed,
)
from engine.table.core.facts import TableFact
from engine.table.core.types import Fact

F = TypeVar("F", bound=Fact)


class FactBody(Struct, Generic[F], frozen=True, gc=False, tag_field="kind", tag="fact"):
    fact: F


class Event(Struct, Generic[F], frozen=True, kw_only=True, forbid_unknown_fields=True, gc=False):
    """An `Entry` that is not sealed."""

    seq: int
    audience: list[str] | None = None
    body: FactBody[F] | Commanded | Roll | Created | Joined | Opened | NewDice | Share | Unwitnessed
    hash: str


def event_reader(facts: Any) -> Callable[[bytes], list[Event[Fact]]]:
    """Of a JSON array of entries, whose facts are the table's or in this union."""
    event: Any = Event
    return msgspec.json.Decoder(list[event[facts | TableFact]]).decode
