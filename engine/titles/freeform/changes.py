"""What each fact does to a freeform game."""

from engine.table.title.changes import Changes
from engine.titles.freeform import facts as f
from engine.titles.freeform.shapes import Choice, Proposal
from engine.titles.freeform.state import Cup, State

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
    cup.give_out(len(fact.items))
    cup.open += fact.items


@apply.on(f.DrewSecretly)
def _drew_secretly(state: State, fact: f.DrewSecretly) -> None:
    cup = state.cups[fact.cup]
    cup.give_out(fact.count)
    cup.holds[fact.side] = cup.holds.get(fact.side, 0) + fact.count


@apply.on(f.Held)
def _held(state: State, fact: f.Held) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.items.remove(item)
        cup.hands.setdefault(fact.side, []).append(item)


@apply.on(f.Parted)
def _parted(state: State, fact: f.Parted) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.hands[fact.side].remove(item)
    cup.items = sorted([*cup.items, *fact.items])


@apply.on(f.Shown)
def _shown(state: State, fact: f.Shown) -> None:
    state.cups[fact.cup].expose(fact.side, fact.items)
    state.cups[fact.cup].open += fact.items


@apply.on(f.Returned)
def _returned(state: State, fact: f.Returned) -> None:
    cup = state.cups[fact.cup]
    for item in fact.items:
        cup.open.remove(item)
    cup.take_in(fact.items, len(fact.items))


@apply.on(f.Added)
def _added(state: State, fact: f.Added) -> None:
    cup = state.cups[fact.cup]
    cup.take_in(fact.items, len(fact.items))
    if fact.source:
        state.cups[fact.source].items = []
        state.cups[fact.source].give_out(len(fact.items))
        return
    for item in (each for each in fact.items if each in cup.removed):
        cup.removed.remove(item)


@apply.on(f.Removed)
def _removed(state: State, fact: f.Removed) -> None:
    cup = state.cups[fact.cup]
    for item in fact.open:
        cup.open.remove(item)
    cup.expose(fact.side, fact.held)
    cup.removed += (*fact.open, *fact.held)


@apply.on(f.Picked)
def _picked(state: State, fact: f.Picked) -> None:
    cup = state.cups[fact.cup]
    if fact.items:
        cup.expose(fact.of, fact.items)
        cup.open += fact.items
    else:
        cup.holds[fact.of] -= fact.count
        cup.holds[fact.side] = cup.holds.get(fact.side, 0) + fact.count


@apply.on(f.Gave)
def _gave(state: State, fact: f.Gave) -> None:
    holds = state.cups[fact.cup].holds
    holds[fact.side] -= fact.count
    holds[fact.to] = holds.get(fact.to, 0) + fact.count


@apply.on(f.WentBack)
def _went_back(state: State, fact: f.WentBack) -> None:
    state.cups[fact.cup].holds[fact.side] -= fact.count
    state.cups[fact.cup].take_in((), fact.count)


@apply.on(f.HandReturned)
def _hand_returned(state: State, fact: f.HandReturned) -> None:
    state.cups[fact.cup].return_hand(fact.side)


@apply.on(f.Looked)
def _looked(state: State, fact: f.Looked) -> None:
    cup = state.cups[fact.cup]
    cup.fixed, cup.top = max(cup.fixed, fact.count), [*fact.items, *cup.top[len(fact.items) :]]


@apply.on(f.Shuffled)
def _shuffled(state: State, fact: f.Shuffled) -> None:
    state.cups[fact.cup].take_in((), 0)


@apply.on(f.Displayed)
def _displayed(state: State, fact: f.Displayed) -> None:
    """Nothing moves."""


@apply.on(f.ChoiceCalled)
def _choice_called(state: State, fact: f.ChoiceCalled) -> None:
    state.choice = Choice(fact.label, fact.seats, fact.cup)


@apply.on(f.Chose)
def _chose(state: State, fact: f.Chose) -> None:
    assert state.choice is not None
    state.choice.chosen[fact.side] = fact.text


@apply.on(f.ChoicesOpened)
def _choices_opened(state: State, fact: f.ChoicesOpened) -> None:
    choice, state.choice = state.choice, None
    if choice and choice.cup:
        for side, item in zip(choice.seats, fact.texts, strict=True):
            _shown(state, f.Shown(side, choice.cup, (item,)))


@apply.on(f.ChoiceCalledOff)
def _called_off(state: State, fact: f.ChoiceCalledOff) -> None:
    state.choice = None


@apply.on(f.CounterSet)
def _counter_set(state: State, fact: f.CounterSet) -> None:
    state.counters[fact.name] = fact.value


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
