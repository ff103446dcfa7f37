"""A freeform game as one reader knows it."""

from collections.abc import Iterable

from msgspec import Struct

from engine.record.canon import Json, plain_object
from engine.table.core.types import Position, Refusal, Side
from engine.titles.freeform.shapes import Choice, CupView, Proposal, Summary


class NoBoard:
    """The players keep their own."""


class Cup(Struct):
    #: Sorted. To a reader, whatever is in a hand that they cannot see still seems to be here.
    items: list[str]
    size: int
    open: list[str] = []
    #: How many each side holds, and which if the reader knows.
    holds: dict[Side, int] = {}
    hands: dict[Side, list[str]] = {}
    removed: list[str] = []
    #: How many of `items` have a fixed place on top, and as many of those as the reader has seen.
    fixed: int = 0
    top: list[str] = []

    @property
    def has_secrets(self) -> bool:
        return bool(self.fixed or any(self.holds.values()))

    def take_in(self, items: Iterable[str], count: int) -> None:
        """Shuffled in. The reader may know fewer items than came."""
        self.items, self.size = sorted([*self.items, *items]), self.size + count
        self.fixed, self.top = 0, []

    def give_out(self, count: int) -> None:
        self.size -= count
        self.fixed, self.top = max(self.fixed - count, 0), self.top[count:]

    def expose(self, side: Side, items: Iterable[str]) -> None:
        """They leave a hand for all to see."""
        for item in items:
            self.hands.get(side, self.items).remove(item)
            self.holds[side] -= 1

    def return_hand(self, side: Side) -> None:
        self.take_in(self.hands.pop(side, ()), self.holds.pop(side, 0))


class State(Position, kw_only=True):
    board: NoBoard
    turn: int = 0
    #: Whose turn it is.
    side: Side | None = None
    vacated: list[Side] = []
    moves: int = 0
    #: In this turn.
    rolls: int = 0
    cups: dict[str, Cup] = {}
    #: By side and label; the text is None to those who may not read it.
    sealed: dict[Side, dict[str, str | None]] = {}
    proposal: Proposal | None = None
    choice: Choice | None = None
    counters: dict[str, int] = {}

    @property
    def seats(self) -> list[Side]:
        return [side for side in self.sides if side not in self.vacated]

    @property
    def yet_to_choose(self) -> list[Side]:
        choice = self.choice
        return [side for side in choice.seats if side not in choice.chosen] if choice else []

    def seat(self, typed: str) -> Side:
        for side in self.seats:
            if side.casefold() == typed.strip().strip('"').casefold():
                return side
        raise Refusal("seats", f"The seats still playing are {', '.join(self.seats)}.")

    def cup(self, name: str) -> Cup:
        if name not in self.cups:
            known = ", ".join(self.cups) or "none"
            raise Refusal("cups", f"There is no such cup. The cups: {known}.")
        return self.cups[name]


def summary(state: State) -> Json:
    """The position as the API shows it."""
    shown = Summary(
        turn=state.turn,
        side=state.side,
        seats=state.seats,
        decisions=state.decisions,
        cups={
            name: CupView(**{field: getattr(cup, field) for field in CupView.__struct_fields__})
            for name, cup in state.cups.items()
        },
        sealed=state.sealed,
        proposal=state.proposal,
        choice=state.choice,
        counters=state.counters,
    )
    return plain_object(shown)
