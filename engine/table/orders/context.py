"""What the reading of a text may rest on, beside its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.table.core.types import Side


@dataclass(frozen=True)
class Sender:
    #: None for a judge or a spectator.
    side: Side | None
    #: The position as they knew it when they wrote. Few texts need it, and it may take a replay.
    view: Callable[[], Any]
    #: The sides that were being bid for when they wrote, if any were.
    bidding: Sequence[Side] = ()


@dataclass(frozen=True)
class Context:
    board: Any
    sender: Sender | None
    #: The units that earlier lines have named, which may have left the hex where the view has them.
    named: set[str] = field(default_factory=set)
