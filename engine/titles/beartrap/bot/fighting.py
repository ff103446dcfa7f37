"""Direct fire and close assault, each with what it is expected to gain."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.core.types import Command
from engine.table.title.question import allowed
from engine.titles.beartrap import modifiers
from engine.titles.beartrap.acting import cannot_act, going_on
from engine.titles.beartrap.assault import ASSAULT, CF, assault_modifiers
from engine.titles.beartrap.bot import aims
from engine.titles.beartrap.bot.survey import Survey, guess, harm, odds, worth
from engine.titles.beartrap.commands import Assault, Clear, Fire, Support
from engine.titles.beartrap.fire import CLEAR, FIRE
from engine.titles.beartrap.sight import in_line, reach
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import Level


class Option(NamedTuple):
    gain: float
    command: Command


def best(options: Iterator[Option]) -> Option | None:
    return max(options, key=lambda option: option.gain, default=None)


def shots(survey: Survey, unit: str) -> Iterator[Option]:
    """The best legal one, if there is any."""
    return islice(all_shots(survey, unit), 1)


def all_shots(survey: Survey, unit: str) -> Iterator[Option]:
    """Best first."""
    view, gun = survey.view, survey.view.counter(unit)
    action, limit = going_on(view, unit), reach(view, unit)
    found = []
    for foe, distance in survey.in_sight(view.hex_of(unit)) if gun.combat else ():
        if distance <= limit and view.pieces[foe.unit].counter:
            added = modifiers.direct(view, unit, foe.unit, bool(action and action.spent))
            gain = odds(gun.cf - sum(each.value for each in added)) * harm(gun, foe.counter)
            gain *= worth(view, foe.unit) + 2 * (foe.hex in view.control)
            found.append((gain * (1 if foe.reach >= 0 else 0.8), foe.unit))
    for gain, target in sorted(found, reverse=True):
        if gain and allowed(FIRE.check, view, Fire(unit, target)):
            yield Option(gain, Fire(unit, target))


def assaults(survey: Survey, unit: str) -> Iterator[Option]:
    view, origin = survey.view, survey.view.hex_of(unit)
    if not _can_storm(view, unit):
        return
    for hex in (origin, *view.board.grid.neighbours[origin]):
        for level in sorted({view.pieces[each].level for each in survey.held.get(hex, ())}):
            if hex == origin or level == view.pieces[unit].level == "ground":
                yield from _storm(survey, unit, hex, level)


def _can_storm(view: State, unit: str) -> bool:
    fit = view.counter(unit).troops and view.pieces[unit].status == "normal"
    return fit and not cannot_act(view, unit)


def _storm(survey: Survey, unit: str, hex: Hex, level: Level) -> Iterator[Option]:
    """The loser is wiped out, so every unit that joins is also staked."""
    view, side = survey.view, survey.side
    defenders = [each for each in survey.held[hex] if view.pieces[each].level == level]
    kinds = [guess(view, each) for each in defenders]
    opposed = any(each.combat and not each.sniper for each in kinds)
    prize = sum(worth(view, each) for each in defenders) + 3 * (hex in view.control)
    around = (hex, *(view.board.grid.neighbours[hex] if level == "ground" else ()))
    others = [u for at in around for u in view.at(at, side=side) if u != unit]
    party: tuple[str, ...] = ()
    for joiner in unit, *others:
        if not _can_storm(view, joiner):
            continue
        if view.where(joiner) != hex and aims.on_guard(view, joiner):
            continue
        # The first to join stays last, where the pass through the units looks for it.
        order = Assault(hex, (joiner, *party), level)
        added = assault_modifiers(view, order.units, defenders, level) if opposed else None
        chance = 1 if added is None else odds(CF[side] - sum(each.value for each in added))
        if allowed(ASSAULT.check, view, order):
            party = order.units
            gain = chance * prize - (1 - chance) * sum(worth(view, each) for each in party)
            yield Option(gain / len(party) ** 0.5, order)


def clearings(survey: Survey, unit: str) -> Iterator[Option]:
    """A vehicle with nothing better to do opens the street ahead."""
    view = survey.view
    if view.obstacles and view.counter(unit).vehicle and (goal := aims.objective(view, unit)):
        origin, field = view.hex_of(unit), aims.to_hex(view, goal)
        for hex in sorted(view.obstacles.keys() & in_line(view, origin).keys()):
            if field[hex] < field[origin] and allowed(CLEAR.check, view, Clear(unit, hex)):
                yield Option(0.5, Clear(unit, hex))


def support(survey: Survey, unit: str) -> Iterator[Option]:
    """8.8: worth a point only if several shots can follow it."""
    view, chit = survey.view, survey.view.the_chit
    if view.counter(unit).sniper and not chit.snipers:
        seen = survey.in_sight(view.hex_of(unit))
        troops = sum(foe.counter.troops for foe, far in seen if far <= reach(view, unit))
        left = (chit.points or 0) - len(chit.acted) - 1
        if min(troops, left) >= 3:
            yield Option(0.4 * min(troops, left), Support(unit))
