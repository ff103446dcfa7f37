"""How a title tells and shows its game."""

from dataclasses import dataclass
from typing import Generic

from engine.table.play import S


@dataclass(frozen=True, kw_only=True)
class Teller(Generic[S]):
    pass
