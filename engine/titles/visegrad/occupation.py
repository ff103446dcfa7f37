"""What follows when a unit enters a hex, by any means and even in passing."""

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.play import Play
from engine.titles.visegrad import victory
from engine.titles.visegrad.facts import (
    CentreWrecked,
    CityTaken,
    CountryViolated,
    ItalyAlarmed,
    SupplyWidened,
)
from engine.titles.visegrad.nations import RUSSIA, UNITED_STATES, WESTERN_COUNTRIES
from engine.titles.visegrad.state import State


def occupy(play: Play[State], unit: str, hex: Hex) -> None:
    state = play.state
    side, row = state.board.sides[unit], state.board.land[hex]
    if state.control.get(hex, side) != side:  # 7.5
        play.emit(CityTaken(side, hex))
    if side == RUSSIA and row.centre and hex not in state.wrecked:  # 4.0
        play.emit(CentreWrecked(hex, unit))
    if side == RUSSIA and hex in state.board.west:
        violate(play, side, hex)
        if alarms_italy(state, hex):
            play.emit(ItalyAlarmed(hex))
    if victory.wins_by_entering(state, side, [hex]):
        victory.declare_automatic_victory(play, side)


def violate(play: Play[State], side: Side, hex: Hex) -> None:
    """12.0: for a land unit, or an interdiction."""
    if side == RUSSIA and first_violation(play.state, hex):
        play.emit(CountryViolated(play.state.board.country(hex)))
    overfly(play, side, hex)


def overfly(play: Play[State], side: Side, hex: Hex) -> None:
    """7.5: for any Russian piece at all."""
    western = play.state.board.country(hex) in WESTERN_COUNTRIES
    if side == RUSSIA and western and not play.state.wider_supply:
        play.emit(SupplyWidened())


def hexes_that_hasten(state: State, side: Side) -> set[Hex]:
    """Those whose entry would bring an intervention nearer."""
    waits = UNITED_STATES not in state.intervened
    return {
        hex
        for hex in (state.board.west if side == RUSSIA else ())
        if (waits and first_violation(state, hex)) or alarms_italy(state, hex)
    }


def first_violation(state: State, hex: Hex) -> bool:
    country = state.board.country(hex)
    return country in WESTERN_COUNTRIES and country not in state.violated


def alarms_italy(state: State, hex: Hex) -> bool:
    """12.2."""
    row = state.board.land[hex]
    return row.capital and row.country in WESTERN_COUNTRIES and not state.italy_alarmed
