"""Indirect fire: batteries, Buratinos and mortars."""

from collections.abc import Iterator

from engine.grid.hexes import Hex
from engine.table.title.question import allowed
from engine.titles.beartrap.bot.fighting import Option
from engine.titles.beartrap.bot.survey import Survey, guess, harm, odds, worth
from engine.titles.beartrap.commands import Bombard, Interdict
from engine.titles.beartrap.hits import BATTERY_CF
from engine.titles.beartrap.indirect import BOMBARD, INTERDICT, MORTAR_CF
from engine.titles.beartrap.sight import seen_from
from engine.titles.beartrap.spotting import leaders
from engine.titles.beartrap.terms import RUSSIA

_UNSCATTERED = 0.3


def spotted(survey: Survey) -> set[Hex]:
    """The hexes that some unmoved leader sees."""
    view = survey.view
    still = (each for each in leaders(view, survey.side) if not view.pieces[each].exerted)
    return {hex for each in still for hex in seen_from(view, each, view.hex_of(each))}


def awaits_guns(survey: Survey, unit: str) -> bool:
    """Whether this is a Russian leader with a target, which he would lose by moving."""
    view = survey.view
    if view.counter(unit).combat or "artillery" not in view.cup or not view.pieces[unit].hex:
        return False
    return any(map(survey.can_shell, seen_from(view, unit, view.hex_of(unit))))


def bombardments(survey: Survey, unit: str) -> Iterator[Option]:
    """The best legal one, if there is any."""
    view, gun = survey.view, survey.view.counter(unit)
    hexes = list(survey.held)
    if not gun.off_map:
        if gun.type != "heavy-weapons" or survey.ranges[origin := view.hex_of(unit)] > 4:
            return
        hexes = [hex for hex in hexes if view.board.grid.distance(origin, hex) <= 4]
    seen = spotted(survey)
    found = [
        (_damage(survey, unit, hex) * (1 if hex in seen else _UNSCATTERED), hex)
        for hex in hexes
        if hex in seen or hex in view.control
    ]
    for gain, hex in sorted(found, reverse=True):
        if allowed(BOMBARD.check, view, Bombard(unit, hex)):
            yield Option(gain, Bombard(unit, hex))
            return


def _damage(survey: Survey, unit: str, hex: Hex) -> float:
    view, gun, total = survey.view, survey.view.counter(unit), 0.0
    for target in survey.held[hex]:
        counter = guess(view, target)
        needed = BATTERY_CF + 1 if gun.off_map else MORTAR_CF
        needed += (1 if view.pieces[target].activated else -1) - max(survey.cover(counter, hex), 0)
        total += odds(needed) * harm(gun, counter) * worth(view, target)
    return total


def interdictions(survey: Survey, unit: str) -> Iterator[Option]:
    """A curtain beside the enemy, well clear of the way that the Russians are about to go."""
    view = survey.view
    if not view.options["interdiction"] or view.interdiction_barred or len(view.shelled) > 1:
        return
    grid, friends = view.board.grid, [hex for _, hex in view.on_map(RUSSIA)]
    for hex in sorted(spotted(survey).difference(view.shelled)):
        if survey.ranges[hex] <= 2 and all(grid.distance(hex, at) > 2 for at in friends):
            if allowed(INTERDICT.check, view, Interdict(unit, hex)):
                yield Option(0.3, Interdict(unit, hex))
                return
