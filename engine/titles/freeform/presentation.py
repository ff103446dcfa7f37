"""A freeform game in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from engine.table.core.facts import Ended
from engine.table.title.presentation import Presentation, Told, counted, listed
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import State


def _items(items: Iterable[str]) -> str:
    return listed(item if n == 1 else f"{item} x{n}" for item, n in Counter(items).items())


def _result(winner: str | None) -> str:
    return f"a win for {winner}" if winner else "a draw"


def tell(state: State, fact: f.Facts) -> Told:
    side = fact.side
    match fact:
        case f.TurnBegan():
            return Told(f"Turn {fact.turn}: {side}", "turn")
        case f.Posted():
            file = f", with the file {fact.filename} (SHA-256 {fact.attachment})"
            return Told(f"{side} moved{file if fact.attachment else ''}:", "event", quote=fact.text)
        case f.Rolled():
            faces = ", ".join(map(str, fact.values))
            total = "" if fact.values == (fact.total,) else f", making {fact.total}"
            return Told(
                f"{side} rolled {fact.dice} for \u201c{fact.purpose}\u201d: {faces}{total}.",
                "event",
            )
        case f.CupMade():
            return Told(f"{side} made the cup {fact.cup}, with {_items(fact.items)}.", "event")
        case f.Drew():
            return Told(f"{side} drew {_items(fact.items)} from {fact.cup}.", "event")
        case f.DrewSecretly():
            return Told(
                f"{side} drew {counted(fact.count, 'item')} from {fact.cup} in secret.", "event"
            )
        case f.Held():
            return Told(f"The secret draw of {side} was {_items(fact.items)}.", "event")
        case f.Shown():
            return Told(f"{side} played {_items(fact.items)}, drawn from {fact.cup}.", "event")
        case f.Returned():
            return Told(f"{side} put {_items(fact.items)} back into {fact.cup}.", "event")
        case f.Sealed(text=None):
            return Told(f"{side} sealed an order, labelled {fact.label}.", "event")
        case f.Sealed():
            return Told(f"Under the seal, {fact.label} read:", "event", quote=fact.text)
        case f.Revealed():
            return Told(f"{side} revealed the order {fact.label}:", "event", quote=fact.text)
        case f.Proposed():
            return Told(f"{side} proposed {_result(fact.winner)}.", "event")
        case f.Agreed():
            return Told(f"{side} agreed.", "event")
        case f.Objected():
            return Told(f"{side} turned the result down.", "event")
        case f.Vacated():
            return Told(f"{side} took no further turns.")
        case _:
            assert_never(fact)


def _ending(state: State, result: Ended) -> str:
    return f"The players agreed on {_result(result.winner)}."


def _standing(state: State) -> Iterator[str]:
    for name, cup in state.cups.items():
        known = {side: _items(items) for side, items in cup.hands.items()}
        held = {side: known.get(side, counted(n, "item")) for side, n in cup.holds.items() if n}
        hands = (f"{side} holds {items}" for side, items in held.items())
        lying = [f"lying open: {_items(cup.open)}"] if cup.open else []
        yield "; ".join([f"The cup {name} has {counted(cup.size, 'item')}", *lying, *hands]) + "."
    for side, orders in state.sealed.items():
        if orders:
            yield f"Still sealed by {side}: {listed(orders)}."


PRESENTATION: Presentation[State] = Presentation(
    tasks={"turn": "play", "result": "agree or object to the result"},
    tell=tell,
    ending=_ending,
    stage=lambda state: f"Turn {state.turn}, {state.side} to play" if state.turn else "Not begun",
    standing=_standing,
    draws=("draw",),
)
