"""A freeform game in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from engine.table.core.facts import Ended
from engine.table.title.presentation import Presentation, Told, counted, listed
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import State


def _items(items: Iterable[str]) -> str:
    names = (
        (f"\u201c{name}\u201d" if "," in name else name, n) for name, n in Counter(items).items()
    )
    return listed(name if n == 1 else f"{name} x{n}" for name, n in names)


def _some(fact: f.Picked | f.Displayed | f.Gave | f.WentBack) -> str:
    return _items(fact.items) if fact.items else f"{counted(fact.count, 'item')} of {fact.cup}"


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
            return Told(f"Into the hand of {side} came {_items(fact.items)}.", "event")
        case f.Parted():
            return Told(f"Out of the hand of {side} went {_items(fact.items)}.")
        case f.Added():
            source = f", which was all of {fact.source}" if fact.source else ""
            return Told(f"{side} shuffled {_items(fact.items)} into {fact.cup}{source}.", "event")
        case f.Removed():
            items = _items((*fact.open, *fact.held))
            return Told(f"{side} took {items} of {fact.cup} out of play.", "event")
        case f.Picked():
            where = (
                "to lie open"
                if fact.items
                else "and kept it"
                if fact.count == 1
                else "and kept them"
            )
            picked = f"{side} picked {_some(fact)} at random from the hand of {fact.of}"
            return Told(f"{picked}, {where}.", "event")
        case f.Displayed():
            return Told(f"{side} let {fact.to or 'all'} see {_some(fact)}, and kept them.", "event")
        case f.Gave():
            return Told(f"{side} gave {_some(fact)} to {fact.to}.", "event")
        case f.WentBack():
            return Told(f"{side} shuffled {_some(fact)} back into {fact.cup}.", "event")
        case f.HandReturned():
            return Told(f"The hand of {side} was shuffled back into {fact.cup}, unseen.", "event")
        case f.Looked(items=()):
            return Told(f"{side} looked at the top {fact.count} of {fact.cup}.", "event")
        case f.Looked():
            return Told(f"From the top, {side} saw {listed(fact.items)}.", "event")
        case f.Shuffled():
            return Told(f"{side} shuffled {fact.cup}.", "event")
        case f.ChoiceCalled():
            what = f"an item from {fact.cup}" if fact.cup else "in secret"
            return Told(
                f"{side} had {listed(fact.seats)} choose {what}, for {fact.label}.", "event"
            )
        case f.Chose(text=None):
            return Told(f"{side} sealed a choice for {fact.label}.", "event")
        case f.Chose():
            return Told(f"Under the seal, {side} chose:", quote=fact.text)
        case f.ChoicesOpened():
            seats = state.choice.seats if state.choice else ()
            chosen = (
                f"{seat}: {' '.join(text.split())}"
                for seat, text in zip(seats, fact.texts, strict=True)
            )
            return Told(
                f"The choices for {fact.label} were opened:", "event", quote="\n".join(chosen)
            )
        case f.ChoiceCalledOff():
            return Told(f"{side} called off the choice {fact.label}, unopened.", "event")
        case f.CounterSet():
            before = f" from {state.counters[fact.name]}" if fact.name in state.counters else ""
            return Told(f"{side} set {fact.name}{before} to {fact.value}.", "event")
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
    if state.counters:
        yield "; ".join(f"{name}: {value}" for name, value in state.counters.items()) + "."
    if choice := state.choice:
        yield f"The choice {choice.label} waits for {listed(state.yet_to_choose)}."
    for name, cup in state.cups.items():
        known = {side: _items(items) for side, items in cup.hands.items()}
        held = {side: known.get(side, counted(n, "item")) for side, n in cup.holds.items() if n}
        hands = (f"{side} holds {items}" for side, items in held.items())
        lying = [f"lying open: {_items(cup.open)}"] if cup.open else []
        lying += [f"out of play: {_items(cup.removed)}"] * bool(cup.removed)
        lying += [f"on top: {listed(cup.top)}"] * bool(cup.top)
        yield "; ".join([f"The cup {name} has {counted(cup.size, 'item')}", *lying, *hands]) + "."
    for side, orders in state.sealed.items():
        if orders:
            yield f"Still sealed by {side}: {listed(orders)}."


PRESENTATION: Presentation[State] = Presentation(
    tasks={"turn": "play", "result": "agree or object to the result", "choice": "choose"},
    tell=tell,
    ending=_ending,
    stage=lambda state: f"Turn {state.turn}, {state.side} to play" if state.turn else "Not begun",
    standing=_standing,
    draws=("draw", "pick", "look"),
    sealed_commands=dict.fromkeys(
        ("sealed", "choice-called", "chose", "displayed", "gave", "went-back"), 1
    ),
    tracks=lambda state: state.counters,
)
