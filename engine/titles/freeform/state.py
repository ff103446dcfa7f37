"""A freeform game as one reader knows it, and what each fact does to it."""

from msgspec import Struct

from engine.record.canon import Json, plain_object
from engine.table.core.types import Position, Side
from engine.table.title.changes import Changes
from engine.titles.freeform import facts as f
from engine.titles.freeform.shapes import CupView, Proposal, Summary


class NoBoard:
    """The players keep their own."""


class Cup(Struct):
    #: Sorted. To a reader who has not seen a secret draw, its items still seem to be here.
    items: list[str]
    size: int
    open: list[str] = []
    #: How many each side holds, and which if the reader knows.
    holds: dict[Side, int] = {}
    hands: dict[Side, list[str]] = {}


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

    @property
    def seats(self) -> list[Side]:
        return [side for side in self.sides if side not in self.vacated]


def summary(state: State) -> Json:
    """The position as the API shows it."""
    shown = Summary(
        turn=state.turn,
        side=state.side,
        seats=state.seats,
        decisions=state.decisions,
        cups={
            name: CupView(size=cup.size, open=cup.open, holds=cup.holds, hands=cup.hands)
            for name, cup in state.cups.items()
        },
        sealed=state.sealed,
        proposal=state.proposal,
    )
    return plain_object(shown)


apply: Changes[State] = Changes()


@apply.on(f.TurnBegan)
def _turn(state: State, fact: f.TurnBegan) -> None:
    state.turn, state.side, state.proposal, state.rolls = fact.turn, fact.side, None, 0


@apply.on(f.Posted)
def _posted(state: State, fact: f.Posted) -> None:
    state.moves += 1


@apply.on(f.Rolled)
def _rolled(state: State, fact: f.Rolled) -> None:
    state.rolls += 1


@apply.on(f.CupMade)
def _cup(state: State, fact: f.CupMade) -> None:
    state.cups[fact.cup] = Cup(sorted(fact.items), len(fact.items))


@apply.on(f.Drew)
def _drew(state: State, fact: f.Drew) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.items.remove(item)
    cup.size -= len(fact.items)
    cup.open += fact.items


@apply.on(f.DrewSecretly)
def _drew_secretly(state: State, fact: f.DrewSecretly) -> None:
    cup = state.cups[fact.cup]
    cup.size -= fact.count
    cup.holds[fact.side] = cup.holds.get(fact.side, 0) + fact.count


@apply.on(f.Held)
def _held(state: State, fact: f.Held) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.items.remove(item)
        cup.hands.setdefault(fact.side, []).append(item)


@apply.on(f.Shown)
def _shown(state: State, fact: f.Shown) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.hands.get(fact.side, cup.items).remove(item)
    cup.holds[fact.side] -= len(fact.items)
    cup.open += fact.items


@apply.on(f.Returned)
def _returned(state: State, fact: f.Returned) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.open.remove(item)
    cup.items, cup.size = sorted([*cup.items, *fact.items]), cup.size + len(fact.items)


@apply.on(f.Sealed)
def _sealed(state: State, fact: f.Sealed) -> None:
    state.sealed.setdefault(fact.side, {})[fact.label] = fact.text


@apply.on(f.Revealed)
def _revealed(state: State, fact: f.Revealed) -> None:
    del state.sealed[fact.side][fact.label]


@apply.on(f.Proposed)
def _proposed(state: State, fact: f.Proposed) -> None:
    state.proposal = Proposal(fact.winner, [fact.side])


@apply.on(f.Agreed)
def _agreed(state: State, fact: f.Agreed) -> None:
    assert state.proposal is not None
    state.proposal.agreed.append(fact.side)


@apply.on(f.Objected, f.Vacated)
def _lapsed(state: State, fact: f.Objected | f.Vacated) -> None:
    state.proposal = None
    if isinstance(fact, f.Vacated):
        state.vacated.append(fact.side)
