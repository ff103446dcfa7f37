"""Orders filed ahead for a chit: which turn they are for, and what they do when it is drawn."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from engine.table.core.types import Decision, Gap, Refusal, Side
from engine.table.title.question import allowed
from engine.table.title.standing import ListStep
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import standing as s
from engine.titles.beartrap import stops
from engine.titles.beartrap.acting import acts_on
from engine.titles.beartrap.activation import DEEDS, Activation, ready
from engine.titles.beartrap.chits import battalions, chits_of, owner
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, OwnChit

ORDERS = s.ForChit | s.PassIdle | s.StopOn

#: The rule that refuses a line for want of activations.
_CUT_OFF = "4.3.2"


def _to_come(view: State, chit: OwnChit) -> bool:
    """Whether the chit has yet to be played this turn. Arrivals come before the playing."""
    if view.stage != "activations":
        return chit in chits_of(view, owner(chit))
    if chit == "chechen":
        return chit in view.cup or bool(view.chit and view.chit.name == chit and _placing(view))
    return chit in chits_of(view, RUSSIA) and chit not in view.drawn


def _placing(view: State) -> bool:
    return any(decision.kind == "arrivals" for decision in view.decisions)


def _in_play(view: State, chit: OwnChit, turn: int) -> bool:
    if turn not in view.board.turns:
        return False
    if chit == "artillery":
        return not view.board.turns[turn].night
    return chit == "chechen" or chit in battalions(view, turn)


def next_turn(view: State, chit: OwnChit) -> int | None:
    """The first in which the chit can still be drawn."""
    first = view.turn if view.turn and _to_come(view, chit) else view.turn + 1
    return min(
        (t for t in view.board.turns if t >= first and _in_play(view, chit, t)), default=None
    )


def completed(view: State, side: Side, order: s.Order) -> s.Order:
    if isinstance(order, s.StopOn):
        return replace(order, known=stops.known(view, side))
    if isinstance(order, s.ForChit) and order.turn is None:
        return replace(order, turn=next_turn(view, order.chit))
    return order


def lapsed(view: State, order: s.Order) -> bool:
    if not isinstance(order, s.ForChit) or order.turn is None or order.turn > view.turn:
        return False
    playing = view.chit is not None and view.chit.name == order.chit
    return order.turn < view.turn or not (playing or _to_come(view, order.chit))


def objection(view: State, side: Side, order: s.Order) -> str | None:
    chit = order.chit if isinstance(order, s.ForChit) else getattr(order, "target", None)
    if chit and owner(chit) != side:
        return f"The {chit} chit is the other side's."
    if not isinstance(order, s.ForChit):
        return None
    if order.turn is None and next_turn(view, order.chit) is None:
        return f"The {chit} chit will not be drawn again."
    if order.turn and (lapsed(view, order) or not _in_play(view, order.chit, order.turn)):
        return f"The {chit} chit is not to come in turn {order.turn}; leave the turn out."
    return _unplayable(view, side, order) if isinstance(order, s.OnChit) else None


def _unplayable(view: State, side: Side, line: s.OnChit) -> str | None:
    """A Chechen line may name a piece that has yet to be drawn."""
    command, counters = line.command, view.board.counters
    if isinstance(command, c.End):
        return None if command.phase == Activation.kind else "A list can end only an activation."
    actor = command.carrier if isinstance(command, c.Unload) else getattr(command, "unit", None)
    for unit in filter(None, (actor, *getattr(command, "units", ()))):
        russian = unit in counters and counters[unit].side == RUSSIA
        if not (russian if side == RUSSIA else unit.startswith("C-")):
            return f"{unit!r} is not one of your units."
    if actor and side == RUSSIA and not acts_on(counters[actor].formation, line.chit):
        return f"{actor} acts on a chit of {counters[actor].formation}, not on {line.chit}."
    return None


def gaps(view: State, side: Side, orders: Sequence[s.Order]) -> Iterator[Gap]:
    filed = {(order.chit, order.turn) for order in orders if isinstance(order, s.ForChit)}
    own: Sequence[OwnChit] = ["chechen"] if side == CHECHENS else battalions(view)
    due = ((chit, next_turn(view, chit)) for chit in own)
    if bare := [chit for chit, turn in due if turn and (chit, turn) not in filed]:
        about = f"the next draw of {', '.join(bare)}"
        yield Gap("activation", about, f"standing on {bare[0]} pass")


def step(
    view: State, decision: Decision, orders: Sequence[s.Order], used: Collection[int]
) -> ListStep | None:
    if decision.kind != Activation.kind:
        return None
    chit, now = view.the_chit, (view.the_chit.name, view.turn)
    filed = {
        n: o for n, o in enumerate(orders) if isinstance(o, s.ForChit) and (o.chit, o.turn) == now
    }
    lines = {n: o.command for n, o in filed.items() if isinstance(o, s.OnChit) and n not in used}
    kinds = set(map(type, filed.values()))
    # Chechen chits share one list. Once it has run out, the later ones are not its to end.
    if lines or (filed and chit.acted) or kinds & {s.PassChit, s.AskChit}:
        return _next_line(view, decision, lines, s.AskChit in kinds, stops.on(chit.name, orders))
    if s.PassIdle() in orders and not chit.acted and _is_idle(view):
        return _closing(view, decision, {})
    return None


def _next_line(
    view: State,
    decision: Decision,
    lines: dict[int, c.Action | c.End],
    then_ask: bool,
    stop: s.StopOn | None,
) -> ListStep:
    if stop and any(ready(view)) and (event := stops.happened(view, decision.side, stop)):
        return ListStep(stopped=f"Your list has stopped: {event}.")
    skipped: dict[int, Refusal] = {}
    for line, command in lines.items():
        try:
            return ListStep(Activation().check(view, decision, command), line, skipped)
        except Refusal as refusal:
            if refusal.rule == _CUT_OFF:
                return _closing(view, decision, skipped)
            if stop and "skip" in stop.events:
                return _stopped("its next line is illegal", [refusal])
            skipped[line] = refusal
    if then_ask and any(ready(view)):
        return _stopped("no legal line is left", skipped.values())
    return _closing(view, decision, skipped)


def _closing(view: State, decision: Decision, skipped: dict[int, Refusal]) -> ListStep:
    if allowed(Activation().check, view, decision, end := c.End("activation")):
        return ListStep(end, None, skipped)
    return _stopped("the convoy is not all on the road", skipped.values())


def _stopped(why: str, refusals: Collection[Refusal]) -> ListStep:
    reasons = "".join(f" {each.message}" for each in list(refusals)[:3])
    return ListStep(stopped=f"Your list has stopped: {why}.{reasons}")


def _is_idle(view: State) -> bool:
    attacks = [DEEDS[kind] for kind in (c.Fire, c.Assault, c.Bombard)]
    return not any(
        view.pieces[unit].place == "waiting"
        or any(allowed(deed.check, view, o) for deed in attacks for o in deed.offers(view, unit))
        for unit in ready(view)
    )
