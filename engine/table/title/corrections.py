"""How a title lets a judge correct its position."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from engine.table.core.types import Corrected, Refusal
from engine.table.title.play import Play, S


@dataclass(frozen=True, kw_only=True)
class Corrections(Generic[S]):
    #: On the public view: raise a Refusal, or return it as it is properly spelt.
    check: Callable[[S, Corrected], Corrected]
    #: Stored games hold these, so a setting never changes its meaning.
    apply: Callable[[S, Corrected], None]
    #: Whatever must follow at once.
    settle: Callable[[Play[S]], None] = lambda play: None


def one_of(typed: str, allowed: Sequence[str], described: str = "") -> str:
    for each in allowed:
        if each.casefold() == typed.casefold():
            return each
    raise Refusal("disputes", f"In place of {typed!r}, give {described or ' or '.join(allowed)}.")


def count(typed: str, most: int) -> str:
    return one_of(typed, list(map(str, range(most + 1))), f"a number from 0 to {most}")
