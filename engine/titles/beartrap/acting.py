"""4.3 Activations: who may act on a chit, and how much of an action is left."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from engine.record.canon import Json
from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import C
from engine.titles.beartrap import fog
from engine.titles.beartrap.facts import Activated
from engine.titles.beartrap.state import Action, State
from engine.titles.beartrap.terms import RUSSIA

_SLOWED_BY = {"suppressed": 1, "pinned": 2}  # 5.1.2


@dataclass(frozen=True)
class Deed(Generic[C]):
    """One kind of thing that a unit can do with its action."""

    check: Callable[[State, C], C]
    resolve: Callable[[Play[State], C], None]
    #: What a unit might try; those that fail the check are not listed, unless these are `sure`.
    offers: Callable[[State, str], Iterable[C]]
    sure: bool = False
    forecast: Callable[[State, C], Json] | None = None
    #: Where offers are slow to list: a quick look, which is true only if there is one.
    obvious: Callable[[State, str], bool] = lambda state, unit: False


def check_own(state: State, side: Side, unit: str) -> None:
    if unit not in state.pieces:
        raise Refusal("4.3", f"This game has no unit {unit!r}. The map shows those in play.")
    if state.pieces[unit].side != side:
        raise Refusal("4.3", f"{unit} is not yours: you can give orders only to your own units.")


def cannot_act(state: State, unit: str) -> Refusal | None:
    """Why one of the chit's side cannot begin an action. It needs to know no secret."""
    piece, chit = state.pieces[unit], state.the_chit
    if piece.place == "aboard":
        return Refusal("8.2", f"{unit} is aboard {piece.carrier}; unload it, or let it assault.")
    due = piece.place == "waiting" and piece.due <= state.turn
    if piece.place not in ("on-map", "battery") and not due:
        return Refusal("4.3", f"{unit} is not in play now; order a unit that is.")
    if unit in chit.acted or (piece.activated and chit.name != "desperation"):
        return Refusal("4.3", f"{unit} has acted; a unit has one action in a turn.")
    if not piece.able:
        return Refusal("6.3", f"{unit} is {piece.status}, and can do nothing until it recovers.")
    if chit.points is not None and len(chit.acted) >= chit.points:
        return Refusal("4.3.2", f"This chit's {chit.points} activations are used; end activation.")
    if chit.name == "desperation":
        message = f"A desperate action takes a Normal unit in sight of a leader; {unit} was not."
        return None if unit in chit.rallied else Refusal("9.0", message)
    return _wrong_chit(state, unit) if piece.side == RUSSIA else None


def acts_on(formation: str, chit: str) -> bool:
    """4.3.1: whether a Russian chit activates units of this formation."""
    return formation in ("any", chit, chit.partition("/")[2])


def _wrong_chit(state: State, unit: str) -> Refusal | None:
    chit, counter, piece = state.the_chit.name, state.counter(unit), state.pieces[unit]
    formation: str = counter.formation
    if state.convoy and counter.off_map:
        return Refusal("10.1.2", "The guns are silent until the Chechens attack, or turn 2.")
    if state.convoy and piece.place == "waiting" and formation == "any":
        formation = counter.regiment  # 10.1.2: a Schmel enters with its regiment.
    if acts_on(formation, chit):
        return None
    return Refusal("4.3.1", f"{unit} acts on a chit of {formation}, and this one is {chit}.")


def activations_left(state: State) -> int:
    chit = state.the_chit
    return len(state.pieces) if chit.points is None else chit.points - len(chit.acted)


def check_fresh(state: State, units: Sequence[str]) -> None:
    """That these units can all begin an action now."""
    chit = state.the_chit
    for unit in units:
        check_own(state, chit.side, unit)
        if refusal := cannot_act(state, unit):
            raise refusal
    if (left := activations_left(state)) < len(units):
        raise Refusal("4.3.2", f"That takes {len(units)} activations, and this chit has {left}.")


def check_unfired(state: State, unit: str, rule: str, message: str) -> None:
    """Only a desperate action (9.0) lets a unit that has fired fight again."""
    check_own(state, state.the_chit.side, unit)
    if state.pieces[unit].fired and state.the_chit.name != "desperation":
        raise Refusal(rule, f"{unit} has fired; {message}.")


def going_on(state: State, unit: str) -> Action | None:
    for action in state.open_actions:
        if action.unit == unit:
            return action
    return None


def action_of(state: State, unit: str, on_map: bool = True) -> Action:
    """The action that a unit is in the middle of, or one that it can begin."""
    action = going_on(state, unit)
    if action is None or not state.pieces[unit].able:
        check_fresh(state, [unit])
    place = state.pieces[unit].place
    if place == "battery" or (on_map and place != "on-map"):
        raise Refusal("4.3", f"{unit} must be on the map for that.")
    return action or Action(unit)


def check_whole_action(state: State, unit: str, rule: str) -> None:
    action = action_of(state, unit)
    if action.spent or action.fired_at:
        raise Refusal(rule, f"That takes a whole action, and {unit} has begun to move or fire.")


def allowance(state: State, unit: str, firing: bool) -> int:
    """5.1.2 and 5.1.3, in half points."""
    printed = state.counter(unit).movement
    if firing:
        return 2 * ((printed + 1) // 2)
    return 2 * max(printed - _SLOWED_BY.get(state.pieces[unit].status, 0), 0)


def points_left(state: State, action: Action) -> int:
    return allowance(state, action.unit, action.fired_at is not None) - action.spent


def check_free(state: State) -> None:
    """10.1.2."""
    if state.convoy and state.the_chit.side == RUSSIA:
        raise Refusal("10.1.2", "Until the Chechens attack, or turn 2, the convoy only drives on.")


def begin(play: Play[State], unit: str) -> None:
    """Whoever acts is seen."""
    fog.show(play, unit)
    if not going_on(play.state, unit):
        play.emit(Activated((unit,), open=True))
