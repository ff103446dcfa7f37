"""What a move that has not been ordered would cost."""

from engine.grid.hexes import Hex
from engine.table.core.types import Refusal, Tagged
from engine.table.orders.routes import hexes_entered
from engine.table.title.enquiries import Objection, PathCost, PathStep, Reply
from engine.table.title.presentation import listed
from engine.titles.beartrap.acting import action_of, cannot_act, going_on
from engine.titles.beartrap.commands import Move
from engine.titles.beartrap.facts import Moved
from engine.titles.beartrap.judging import workings
from engine.titles.beartrap.movement import MOVE
from engine.titles.beartrap.routes import Mover, Path
from engine.titles.beartrap.state import State
from engine.titles.beartrap.supposing import check_known, free_to_act, stand, take_for_infantry
from engine.titles.beartrap.terms import Level
from engine.titles.beartrap.terrain import ALL_POINTS


class PathOf(Tagged, frozen=True):
    unit: str
    route: tuple[Hex, ...]
    via: tuple[Hex, ...] = ()
    origin: Hex | None = None
    level: Level = "ground"


def path(view: State, asked: PathOf) -> Reply:
    reply, unit, level = Reply(), asked.unit, asked.level
    check_known(view, unit)
    take_for_infantry(view)
    piece = view.pieces[unit]
    hexes = hexes_entered([*asked.via, *asked.route], asked.origin or piece.hex)
    if elsewhere := asked.origin not in (None, piece.hex):
        stand(view, unit, asked.origin or "", "ground", hexes[0])
        reply.notes.append(f"This supposes {unit} in {asked.origin}, facing the way that it goes.")
    on_its_chit = view.chit is not None and view.chit.side == piece.side
    if elsewhere or not on_its_chit or (not going_on(view, unit) and cannot_act(view, unit)):
        free_to_act(view, [unit])
        reply.notes.append("This is for a fresh action, if nothing else changes.")
    mover = Mover(view, action_of(view, unit, on_map=False))
    move = Move(unit, path=hexes, level=level) if hexes[1:] else Move(unit, hexes[0], level=level)
    try:
        hexes = MOVE.check(view, move).path
        costs = _costs(mover, hexes)
    except Refusal as refusal:
        if move.to and (route := mover.reach(float("inf")).get(move.to)):
            hexes = route.path
        if len(costs := _costs(mover, hexes)) < len(hexes):
            raise
        reply.objection = Objection.of(refusal)
    if stairs := mover.stairs(hexes, level):
        costs.append(stairs)
    moved = Moved(unit, mover.origin, hexes, tuple(costs[: len(hexes)]), sum(costs), level, None)
    reply.path = PathCost(
        unit=unit,
        steps=list(map(PathStep.of, (*hexes, hexes[-1]), costs, workings(view, moved))),
        cost=sum(costs) / 2,
        allowance=mover.left / 2,
        legal=reply.objection is None,
    )
    if shelled := [hex for hex in hexes if hex in mover.shelled]:
        reply.notes.append(f"Interdiction fire may stop it in {listed(shelled)} (6.5.3).")
    return reply


def _costs(mover: Mover, hexes: Path) -> list[int]:
    """Of as many hexes as can be entered at any price."""
    costs = []
    for start, hex in zip((mover.origin, *hexes), hexes, strict=False):
        if start and hex not in mover.board.grid.neighbours[start]:
            break
        if isinstance(cost := mover.step(start, hex), Refusal):
            break
        costs.append(mover.left if cost >= ALL_POINTS else cost)
    return costs
