"""Which unit acts next on a chit, and how."""

from collections.abc import Iterator
from itertools import chain
from random import Random

from engine.table.core.types import Command
from engine.table.title.question import allowed
from engine.titles.beartrap.acting import cannot_act
from engine.titles.beartrap.bot import aims, fighting, guns, marching
from engine.titles.beartrap.bot.fighting import Option, best
from engine.titles.beartrap.bot.survey import Survey
from engine.titles.beartrap.chits import Initiative, chits_of
from engine.titles.beartrap.commands import Convoy, End, FirstChit
from engine.titles.beartrap.convoy import CONVOY
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA

#: Heavy weapons go first, so that the infantry finds its enemy disrupted.
_ORDER = ("buratino", "artillery", "t-80", "schmel", "bmp", "btr", "heavy-weapons", "infantry")
#: A gain for which a unit attacks without looking for a better place.
GOOD = 0.7


def first_chit(view: State) -> Command:
    """The guns, before their spotters move; or else whoever has the most to shoot at."""
    survey, chits = Survey(view, RUSSIA), chits_of(view, RUSSIA)
    if "artillery" in chits and any(map(survey.can_shell, guns.spotted(survey))):
        return FirstChit("artillery")
    engaged = [
        view.counter(id).formation for id, hex in view.on_map(RUSSIA) if survey.in_sight(hex)
    ]
    choices = Initiative().candidates(view, view.decisions[0])
    return max(choices, key=lambda choice: engaged.count(choice.chit))


def act(view: State, rng: Random) -> Command:
    chit = view.the_chit
    if view.convoy and chit.side == RUSSIA:
        return Convoy() if allowed(CONVOY.check, view, Convoy()) else End("activation")
    survey = Survey(view, chit.side)
    command = _follow_up(survey, rng)
    if command is None:
        command = _in_order(survey, rng) if chit.points is None else _best_first(survey, rng)
    return command or End("activation")


def _follow_up(survey: Survey, rng: Random) -> Command | None:
    view, action = survey.view, survey.view.action
    if action is None or not (piece := view.pieces[action.unit]).able or not piece.hex:
        return None
    if unload := marching.dismount(survey, action.unit):
        return unload
    option = best(fighting.shots(survey, action.unit))
    if option is None and not piece.travelled:
        option = best(marching.moves(survey, action.unit, rng))
    return option.command if option else None


def _attacks(survey: Survey, unit: str) -> Iterator[Option]:
    hex = survey.view.pieces[unit].hex
    if hex and survey.ranges[hex] <= 4:
        yield from fighting.shots(survey, unit)
        yield from fighting.support(survey, unit)
        yield from guns.bombardments(survey, unit)
        if survey.ranges[hex] <= 1:
            yield from fighting.assaults(survey, unit)


def _order_for(survey: Survey, unit: str, rng: Random) -> Command | None:
    view, piece = survey.view, survey.view.pieces[unit]
    if piece.place == "battery":
        option = best(guns.bombardments(survey, unit)) or best(guns.interdictions(survey, unit))
        return option.command if option else None
    if guns.awaits_guns(survey, unit):
        return None
    if piece.hex and (unload := marching.dismount(survey, unit)):
        return unload
    options = list(_attacks(survey, unit))
    if piece.hex and piece.side == RUSSIA:
        options += fighting.clearings(survey, unit)
    content = any(each.gain >= GOOD for each in options)
    posted = aims.on_guard(view, unit) and (piece.side == RUSSIA or piece.level == "upper")
    moves = () if content or posted else marching.moves(survey, unit, rng)
    option = best(chain(options, moves))
    return option.command if option and option.gain > 0 else None


def _in_order(survey: Survey, rng: Random) -> Command | None:
    """One pass through a formation: whoever comes before the last to act has chosen to wait."""
    view = survey.view

    def rank(unit: str) -> tuple[int, bool, str]:
        kind = view.counter(unit).type
        return _ORDER.index(kind) if kind in _ORDER else len(_ORDER), kind == "leader", unit

    done = rank(view.the_chit.acted[-1]) if view.the_chit.acted else (-1, False, "")
    for unit in sorted(_fresh(survey), key=rank):
        if rank(unit) > done and (command := _order_for(survey, unit, rng)):
            return command
    return None


def _best_first(survey: Survey, rng: Random) -> Command | None:
    """With few activations, the best attack comes first, and then those nearest the enemy."""
    view, units = survey.view, _fresh(survey)
    attack = best(option for unit in units for option in _attacks(survey, unit))
    if attack and attack.gain >= GOOD:
        return attack.command

    def urgency(unit: str) -> float:
        hex = view.pieces[unit].hex
        return (survey.ranges[hex] if hex else aims.FAR) + 3 * rng.random()

    orders = (_order_for(survey, unit, rng) for unit in sorted(units, key=urgency))
    return next(filter(None, orders), None)


def _fresh(survey: Survey) -> list[str]:
    view, again = survey.view, survey.view.the_chit.name == "desperation"
    return [
        unit
        for unit, piece in view.pieces.items()
        if piece.side == survey.side
        and (again or not piece.activated)
        and piece.place in ("on-map", "battery", "waiting")
        and not cannot_act(view, unit)
    ]
