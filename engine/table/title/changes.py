"""A title's `apply`, written as one small function for each type of fact."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from engine.table.core.types import Fact
from engine.table.title.play import S

F = TypeVar("F", bound=Callable[..., None])


class Changes(Generic[S]):
    def __init__(self) -> None:
        self.by_type: dict[type[Fact], Callable[[S, Any], None]] = {}

    def on(self, *types: type[Fact]) -> Callable[[F], F]:
        def register(change: F) -> F:
            self.by_type |= dict.fromkeys(types, change)
            return change

        return register

    def nothing(self, *types: type[Fact]) -> None:
        """These facts only tell; what comes of them has facts of its own."""
        self.on(*types)(lambda state, fact: None)

    def __call__(self, state: S, fact: Fact) -> None:
        self.by_type[type(fact)](state, fact)
