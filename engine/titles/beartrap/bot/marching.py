"""Moving: each place that a unit can reach is weighed against where it stands."""

from collections.abc import Iterator
from random import Random

from engine.grid.hexes import Hex
from engine.table.title.question import allowed
from engine.titles.beartrap import facing
from engine.titles.beartrap.acting import allowance, going_on
from engine.titles.beartrap.bot import aims
from engine.titles.beartrap.bot.fighting import Option
from engine.titles.beartrap.bot.survey import Survey
from engine.titles.beartrap.commands import Move, Reverse, Unload
from engine.titles.beartrap.manoeuvres import REVERSE
from engine.titles.beartrap.movement import MOVE
from engine.titles.beartrap.routes import Mover
from engine.titles.beartrap.state import Action
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Level
from engine.titles.beartrap.transport import HANDLING, UNLOAD, free_to_get_down

#: Passengers get down when the enemy is this near.
DISMOUNT = 5
#: How much of the danger in a place counts against it: the enemy has other targets too.
CAUTION = {RUSSIA: 0.3, CHECHENS: 0.5}


class Errand:
    """One unit's wishes."""

    def __init__(self, survey: Survey, unit: str) -> None:
        view = survey.view
        self.survey, self.view, self.unit, self.counter = survey, view, unit, view.counter(unit)
        self.goal = aims.objective(view, unit) if survey.side == RUSSIA else self._post()
        self.field = aims.to_hex(view, self.goal, self.counter.vehicle) if self.goal else None
        #: The Russian loses unless he gets on, so he grows bolder as time runs out.
        self.haste = 0.08 + 0.012 * view.turn if survey.side == RUSSIA else 0.2
        self.scout = not self.counter.combat
        #: 11.1: the last few Chechens lose the game at once if none of them can fight.
        self.hiding = survey.side == CHECHENS and view.turn > 4 and survey.friends <= 4

    def _post(self) -> Hex | None:
        """An undermanned landmark close by."""
        view, origin = self.view, self.view.hex_of(self.unit)
        if aims.on_guard(view, self.unit) or self.counter.type == "president":
            return origin
        wanting = (hex for hex in view.control if aims.shortfall(view, hex) > 0)
        distance, hex = min(
            ((view.board.grid.distance(origin, hex), hex) for hex in wanting), default=(99, origin)
        )
        return hex if distance <= 4 and not self.counter.vehicle else None

    def standing(self, hex: Hex, level: Level) -> float:
        """The worth of being there, apart from any shot this turn."""
        survey, view, gap = self.survey, self.view, self.survey.ranges[hex]
        if self.hiding:
            return min(gap, 8) - survey.danger(self.unit, hex, level)
        value = -self.haste * (self.field[hex] if self.field else 1.5 * max(gap, 2))
        if hex == self.goal and self.counter.combat:
            value += 2.5
        if hex in view.control and view.control[hex] != survey.side and self.counter.combat:
            value += 1.5
        if gap > 6:
            return value
        value -= CAUTION[survey.side] * survey.danger(self.unit, hex, level)
        if self.scout:
            return value + self._lookout(hex, level)
        if self.counter.vehicle and gap < 3:  # Infantry should go first.
            value -= 0.25 * (3 - gap)
        return value + 0.4 * survey.promise(self.unit, hex, level)

    def _lookout(self, hex: Hex, level: Level) -> float:
        """A Russian leader wants an escort, and targets for the guns."""
        view, survey = self.view, self.survey
        escorted = any(view.counter(each).combat for each in view.at(hex, level, RUSSIA))
        targets = {foe.hex for foe, distance in survey.in_sight(hex) if distance > 1}
        value = 2.5 if any(map(survey.can_shell, targets)) else 0
        return value - (0 if escorted else 0.5 * max(4 - survey.ranges[hex], 0))


def moves(survey: Survey, unit: str, rng: Random) -> Iterator[Option]:
    """The best move, with its gain over staying and with the shot that can follow it."""
    view, piece = survey.view, survey.view.pieces[unit]
    action, errand = going_on(view, unit) or Action(unit), Errand(survey, unit)
    mover = Mover(view, action)
    routes = mover.routes()
    armed = piece.status == "normal" and not (errand.counter.tank and piece.passengers)
    half = allowance(view, unit, firing=True) - action.spent if armed else -1
    found = []
    for (hex, level), route in routes.items():
        value = errand.standing(hex, level) + 0.05 * rng.random()
        gap = survey.ranges[hex]
        if gap <= 4 and route.cost <= half:
            value += 0.8 * survey.promise(unit, hex, level)
        if piece.passengers and gap <= DISMOUNT:
            value -= (DISMOUNT - gap) * 0.4 + (route.cost + HANDLING > mover.left)
        if view.shelled:
            value -= len(mover.shelled.intersection(route.path))
        found.append((value, hex, level))
    if not found:
        if piece.hex and allowed(REVERSE.check, view, Reverse(unit)):
            yield Option(0.2, Reverse(unit))
        return
    value, hex, level = max(found)
    gain = value - errand.standing(piece.hex, piece.level) if piece.hex else 1
    threat = None if errand.counter.vehicle or errand.counter.leader else survey.nearest(hex)
    face = facing.towards(view.board, hex, threat) if threat and threat != hex else None
    order = Move(unit, hex, routes[hex, level].path, level, face)
    if gain > 0.1 and allowed(MOVE.check, view, order):
        yield Option(gain, order)


def dismount(survey: Survey, carrier: str) -> Unload | None:
    view, origin = survey.view, survey.view.hex_of(carrier)
    if not (aboard := view.pieces[carrier].passengers):
        return None
    errand = Errand(survey, max(aboard, key=lambda unit: view.counter(unit).combat))
    if survey.ranges[origin] > DISMOUNT and not (errand.field and errand.field[origin] <= 4):
        return None
    hexes, units = view.board.grid.within(origin, 1), free_to_get_down(view, carrier)
    for hex in sorted(hexes, key=lambda hex: -errand.standing(hex, "ground")):
        threat = survey.nearest(hex)
        face = facing.towards(view.board, hex, threat) if threat and threat != hex else None
        if allowed(UNLOAD.check, view, order := Unload(carrier, units, hex, face)):
            return order
    return None
