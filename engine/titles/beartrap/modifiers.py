"""6.4.2 Fire attack modifiers. The firer wants a low roll."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.table.core.types import Modifier
from engine.titles.beartrap.facing import aspect
from engine.titles.beartrap.sight import sees
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS

RULE = "6.4.2"


def cover(state: State, hex: Hex, off_map: bool, in_buildings: bool = True) -> Iterator[Modifier]:
    """A vehicle, and whoever rides on it, is not `in_buildings` (3.2)."""
    if state.board.hexes[hex].terrain == "woods":
        yield Modifier(+1, "woods", RULE)
    elif in_buildings and hex in state.rubble:
        yield Modifier(+2 if off_map else +3, "rubble", RULE)
    elif in_buildings and hex in state.board.city:
        yield Modifier(+1 if off_map else +2, "built-up", RULE)


def _activated(state: State, target: str) -> bool:
    """8.10: riders are activated with their tank."""
    piece = state.pieces[target]
    return piece.activated or (piece.carrier is not None and state.pieces[piece.carrier].activated)


def _exposure(state: State, target: str, off_map: bool) -> Iterator[Modifier]:
    riding = state.pieces[target].carrier is not None
    outside = riding or state.counter(target).vehicle
    yield from cover(state, state.hex_of(target), off_map, not outside)
    if riding:
        yield Modifier(-3, "riding on a tank", "8.10")
    if _activated(state, target):
        yield Modifier(-1, "target has acted", RULE)


def indirect(state: State, unit: str, target: str) -> Iterator[Modifier]:
    yield from _exposure(state, target, state.counter(unit).off_map)
    if not _activated(state, target):
        yield Modifier(+1, "target has not acted", RULE)
    yield from _against_buildings(state, unit, target)


def _against_buildings(state: State, unit: str, target: str) -> Iterator[Modifier]:
    if state.counter(unit).type == "t-80" and state.has_upper_level(state.hex_of(target)):
        yield Modifier(-1, "T-80 against buildings", RULE)


def direct(state: State, unit: str, target: str, moving: bool) -> Iterator[Modifier]:
    firer, victim = state.pieces[unit], state.pieces[target]
    gun, kind, hex = state.counter(unit), state.counter(target), state.hex_of(target)
    if moving:
        yield Modifier(+1, "moving and firing", RULE)
    if firer.status != "normal":
        yield Modifier(+1 if firer.status == "suppressed" else +2, f"firer {firer.status}", RULE)
    yield from _exposure(state, target, off_map=False)
    if firer.level != victim.level:
        above = victim.level == "upper"
        yield Modifier(+1, "target above", RULE) if above else Modifier(-2, "target below", RULE)
    elif firer.level == "ground" and (kind.troops or kind.sniper) and not victim.carrier:
        if any(state.counter(each).vehicle for each in state.at(hex, side=victim.side)):
            yield Modifier(+1, "beside a vehicle", RULE)
    yield from _aspect(state, unit, target)
    if victim.fired_on:
        yield Modifier(-1, "target already fired on", RULE)
    if gun.heavy and _in_the_open(state, target):
        yield Modifier(-2, "heavy weapon into clear terrain", RULE)
    yield from _against_buildings(state, unit, target)
    if firer.side == CHECHENS and state.night:
        yield Modifier(-1, "Chechens at night", RULE)
    if kind.troops and any(_helps(state, sniper, hex) for sniper in state.the_chit.snipers):
        yield Modifier(-1, "sniper support", "8.8")


def _helps(state: State, sniper: str, hex: Hex) -> bool:
    return state.pieces[sniper].place == "on-map" and sees(state, sniper, hex)


def _in_the_open(state: State, target: str) -> bool:
    board, hex = state.board, state.hex_of(target)
    if not state.counter(target).vehicle:
        return board.is_clear(hex)
    return state.options["heavy-fire"] == "all" and (board.is_clear(hex) or hex in board.city)


def _aspect(state: State, unit: str, target: str) -> Iterator[Modifier]:
    kind, struck = state.counter(target), aspect(state, target, state.hex_of(unit))
    if kind.type == "t-80":
        value = {"front": +1, "flank": -1, "rear": -2}[struck or "front"]
        yield Modifier(value, f"T-80 from the {struck or 'front'}", RULE)
    elif struck in ("flank", "rear"):
        yield Modifier(-3 if kind.vehicle and struck == "rear" else -2, f"from the {struck}", RULE)
