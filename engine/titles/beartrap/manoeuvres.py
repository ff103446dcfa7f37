"""The lesser ways to move: turning and reversing (3.4), and leaving the map (11.2)."""

from collections.abc import Iterator
from typing import Literal

from engine.grid.hexes import Hex, opposite
from engine.table.core.types import Refusal
from engine.table.title.play import Play
from engine.titles.beartrap import facing, fog, hits
from engine.titles.beartrap.acting import (
    Deed,
    action_of,
    begin,
    check_free,
    check_whole_action,
    going_on,
    points_left,
)
from engine.titles.beartrap.commands import Exit, Face, Reverse
from engine.titles.beartrap.facts import Award, Banked, Exited, Moved, Turned
from engine.titles.beartrap.movement import enter
from engine.titles.beartrap.routes import Mover
from engine.titles.beartrap.state import Action, State
from engine.titles.beartrap.terms import CHECHENS


def check_face(state: State, order: Face) -> Face:
    action, piece = action_of(state, order.unit), state.pieces[order.unit]
    board, hex = state.board, state.hex_of(order.unit)
    if piece.facing is None:
        raise Refusal("3.4", "Leaders have no facing.")
    facing.direction(board, order.face)
    if piece.rear:
        if order.face != piece.facing and not (board.is_clear(hex) or action.just_moved):
            message = f"Among buildings or trees {order.unit} turns only as it moves along a road."
            raise Refusal("3.4.2", message)
        facing.check_turn(board, hex, piece.facing, piece.rear, order.face)
    elif action.fired_at:
        facing.check_covers(board, hex, order.face, action.fired_at)
    return order


def _face(play: Play[State], order: Face) -> None:
    begin(play, order.unit)
    play.emit(Turned(order.unit, order.face))


def _turns(state: State, unit: str) -> Iterator[Face]:
    if not going_on(state, unit):  # Later turns are free, and so spend nothing.
        yield from (
            Face(unit, way) for way in state.board.facings if way != state.pieces[unit].facing
        )


def _behind(state: State, unit: str) -> Hex | None:
    board, piece, hex = state.board, state.pieces[unit], state.hex_of(unit)
    if board.is_clear(hex):
        return board.grid.ring[hex][opposite(facing.direction(board, piece.facing))]
    return board.grid.ring[hex][facing.direction(board, piece.rear)]


def _check_reverse(state: State, order: Reverse) -> Reverse:
    unit = order.unit
    check_whole_action(state, unit, "3.4.2")
    check_free(state)
    if not state.counter(unit).vehicle:
        raise Refusal("3.4.2", "Only vehicles reverse; foot turns and moves.")
    if (hex := _behind(state, unit)) is None:
        raise Refusal("3.4.2", f"The map ends behind {unit}; it can only go forwards.")
    mover = Mover(state, Action(unit))
    if isinstance(cost := mover.step(mover.origin, hex), Refusal):
        raise cost
    if cost > mover.left:
        raise Refusal("5.1", f"{unit} lacks the movement points to enter {hex}.")
    if refusal := mover.cannot_stop(hex, "ground"):
        raise refusal
    return order


def _reverse(play: Play[State], order: Reverse) -> None:
    state, unit = play.state, order.unit
    begin(play, unit)
    mover, hex, origin = Mover(state, Action(unit)), _behind(state, unit) or "", state.hex_of(unit)
    hit = hex in mover.shelled and hits.shelled(play, unit, hex)
    front = facing.towards(state.board, hex, origin)
    rear, left = facing.way_back(state.board, hex, front), mover.left
    halted: Literal["interdiction"] | None = "interdiction" if hit else None
    play.emit(Moved(unit, origin, (hex,), (left,), left, "ground", front, rear, True, True, halted))
    enter(play, unit, hex, "ground")
    if hit:
        hits.disrupt(play, unit)


def _check_exit(state: State, order: Exit) -> Exit:
    action, piece = action_of(state, order.unit), state.pieces[order.unit]
    if state.historical or piece.side != CHECHENS:
        raise Refusal("11.2", "Only Chechens leave the map, and only in the variant scenario.")
    if piece.hex not in state.board.east_edge or piece.level != "ground":
        raise Refusal("11.2", "A unit leaves from the ground level of a hex on the east edge.")
    if points_left(state, action) < 2 and not Mover(state, action).minimum:
        raise Refusal("5.1", f"Leaving costs 1 movement point, which {order.unit} does not have.")
    return order


def _exit(play: Play[State], order: Exit) -> None:
    begin(play, order.unit)
    fog.show_with_passengers(play, [order.unit])
    units = play.state.with_passengers([order.unit])[::-1]
    play.emit(Exited(tuple(units), play.state.hex_of(order.unit)))
    play.emit(Banked(Award(CHECHENS, len(units), f"{order.unit} left by the east edge", "11.2")))


FACE = Deed(check_face, _face, _turns)
REVERSE = Deed(_check_reverse, _reverse, lambda state, unit: [Reverse(unit)])
EXIT = Deed(_check_exit, _exit, lambda state, unit: [Exit(unit)])
