"""The odds of a shot, a bombardment or an assault that has not been ordered."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from engine.grid.hexes import Hex
from engine.record.canon import Json
from engine.table.core.types import Command, Refusal, Tagged
from engine.table.title.enquiries import Objection, Odds, Reply
from engine.table.title.presentation import listed
from engine.titles.beartrap import commands as c
from engine.titles.beartrap.acting import allowance, going_on
from engine.titles.beartrap.activation import DEEDS
from engine.titles.beartrap.asked_sight import hex_for
from engine.titles.beartrap.indirect import exposed
from engine.titles.beartrap.names import named, place
from engine.titles.beartrap.routes import Mover
from engine.titles.beartrap.state import Action, State
from engine.titles.beartrap.supposing import check_known, now_or_later, stand, take_for_infantry
from engine.titles.beartrap.terms import RUSSIA, Level

_VERBS = {
    "fire": "firing at",
    "assault": "assaulting",
    "bombard": "bombarding",
    "interdict": "interdicting",
    "clear": "clearing",
}
_FIGURES = ("range", "range"), ("cf", "CF")


class OddsOf(Tagged, frozen=True):
    units: tuple[str, ...]
    origins: dict[str, Hex]
    #: A hex or, for direct fire, a unit.
    target: str
    deed: Literal["fire", "assault", "bombard", "interdict", "clear"] = "fire"
    #: Of the hex that is assaulted, or else of the one that is fired from.
    level: Level | None = None
    #: By default, a unit is moving if it fires from somewhere else.
    moving: bool | None = None
    spotter: str | None = None
    unspotted: bool = False


def odds(view: State, asked: OddsOf) -> Reply:
    reply, hex = Reply(), hex_for(view, asked.target)
    for unit in *asked.units, *filter(None, [asked.spotter]):
        check_known(view, unit)
    if len({view.pieces[unit].side for unit in asked.units}) > 1:
        raise Refusal("4.3", "The units must all be of one side.")
    names = {unit: named(view, unit) for unit in view.pieces}
    if unknown := [unit for unit in take_for_infantry(view) if view.where(unit) == hex]:
        reply.notes.append(f"You have not seen {listed(unknown)}: infantry is supposed (3.6).")
    if view.convoy and view.pieces[asked.units[0]].side == RUSSIA:
        view.convoy = False
        reply.notes.append("This supposes that the Russians are free to fight (10.1.2).")
    if asked.moving is False:
        view.action = None
    moved = [unit for unit in asked.units if _go(view, unit, asked, hex, reply)]
    refusals = []
    for order, units in _orders(view, asked, hex, moved):
        try:
            found, objection = now_or_later(view, units, partial(_forecast, view, order))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        aim = place(view, hex, getattr(order, "level", "ground"))
        aim = f"{names[order.target]} in {aim}" if isinstance(order, c.Fire) else aim
        figures = "".join(f", {name} {found[key]}" for key, name in _FIGURES if key in found)
        about = f"{listed(names[unit] for unit in units)} {_VERBS[asked.deed]} {aim}{figures}."
        reply.odds.append(Odds(about=about, forecast=found))
        if objection and not reply.objection:
            reply.objection = Objection.of(objection)
            reply.notes.append("These are the odds for a later action, if nothing else changes.")
    if not reply.odds:
        raise refusals[0]
    reply.notes += dict.fromkeys(each.message for each in refusals)
    return reply


def _forecast(view: State, order: Command) -> Json:
    deed = DEEDS[type(order)]
    assert deed.forecast is not None
    return deed.forecast(view, deed.check(view, order))


def _go(view: State, unit: str, asked: OddsOf, towards: Hex, reply: Reply) -> bool:
    """Put the unit where it is supposed to be. Returns whether that is somewhere else."""
    piece, firing = view.pieces[unit], asked.deed == "fire"
    hex = asked.origins.get(unit, piece.hex)
    level = (asked.level if firing else None) or (piece.level if hex == piece.hex else "ground")
    if hex is None or (hex, level) == (piece.hex, piece.level):
        return False
    note = f"This supposes {unit} in {place(view, hex, level)}"
    if firing and asked.moving is not False:
        note += ", moving as it fires"
        if not _within_half_a_move(view, unit, hex, level):
            note += ". It cannot get there and fire in one action (5.1.3)"
            note += ": for a later one, add the word stationary"
    stand(view, unit, hex, level, towards)
    reply.notes.append(f"{note}.")
    return True


def _within_half_a_move(view: State, unit: str, hex: Hex, level: Level) -> bool:
    if view.pieces[unit].hex is None:
        return True  # It is not known where it will start from.
    action = going_on(view, unit) or Action(unit)
    route = Mover(view, action).routes().get((hex, level))
    return route is not None and action.spent + route.cost <= allowance(view, unit, firing=True)


def _orders(
    view: State, asked: OddsOf, hex: Hex, moved: list[str]
) -> Iterator[tuple[Command, tuple[str, ...]]]:
    """Each with the units that act. Fire at a hex is an order for each enemy in it."""
    if asked.deed == "assault":
        yield c.Assault(hex, asked.units, asked.level or "ground"), asked.units
        return
    for unit in asked.units:
        if asked.deed == "fire":
            side, moving = view.pieces[unit].side, asked.moving
            there = [each for each in exposed(view, hex) if view.pieces[each].side != side]
            if not (targets := there if asked.target == hex else [asked.target]):
                raise Refusal("6.4", f"No enemy is in {hex}. To ask what is seen, ask for sight.")
            for target in targets:
                yield c.Fire(unit, target, unit in moved if moving is None else moving), (unit,)
        elif asked.deed == "clear":
            yield c.Clear(unit, hex), (unit,)
        else:
            kind = c.Bombard if asked.deed == "bombard" else c.Interdict
            yield kind(unit, hex, asked.spotter, asked.unspotted), (unit,)
