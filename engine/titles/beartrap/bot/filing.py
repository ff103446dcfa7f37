"""Play by mail: the lists that the bot files for its coming chits, from its own view."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import cast, get_args

from engine.table.core.types import Command, Decision
from engine.titles.beartrap import changes
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import facts as f
from engine.titles.beartrap import standing as s
from engine.titles.beartrap.acting import cannot_act, going_on
from engine.titles.beartrap.arrivals import arrivals_to_come
from engine.titles.beartrap.bot import activating, fighting
from engine.titles.beartrap.bot.survey import Survey, can_aim
from engine.titles.beartrap.chit_lists import next_turn
from engine.titles.beartrap.chits import battalions, owner
from engine.titles.beartrap.routes import Mover
from engine.titles.beartrap.state import Chit, State
from engine.titles.beartrap.supposing import take_for_infantry
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, OwnChit
from engine.titles.beartrap.transport import HANDLING

#: How many Chechens one list orders. The bot looks again when it has run out.
CHECHENS_LISTED = 16
#: Targets named for one unit, in case the first is gone.
TARGETS = 3
#: Of the lines that a side may file, those that one battalion gets.
LINES = 36


def orders_ahead(
    view: State, decision: Decision, command: Command, filed: Sequence[s.Order], rng: Random
) -> Iterator[s.Order]:
    if all(order == s.Defaults() for order in filed):
        yield from _policy(view, decision.side)
    if command == c.End("activation"):
        if decision.side == RUSSIA:
            yield from _russian_lists(_imagined(view), filed, rng)
        elif next_turn(view, "chechen") == view.turn and not arrivals_to_come(view):
            yield from _chechen_list(_imagined(view), rng)


def _imagined(view: State) -> State:
    """A copy to rehearse on, with every unknown Chechen taken for infantry."""
    copy = deepcopy(view, {id(view.board): view.board})
    for unit in take_for_infantry(copy):
        copy.pieces[unit].shown = True
    return copy


def _policy(view: State, side: str) -> list[s.Order]:
    if side == CHECHENS:
        return [s.Dudayev("goes"), s.Returns(get_args(s.Returnable))]
    leaders = (id for id, each in view.board.counters.items() if each.leader and not each.combat)
    return [
        s.FirstChits(("artillery",)),
        s.Artillery(("spotted", *view.board.landmarks)),
        s.Replacements(tuple(leaders)[:24]),
    ]


def _russian_lists(view: State, filed: Sequence[s.Order], rng: Random) -> Iterator[s.Order]:
    """For each battalion still to come this turn, but the one that is most closely engaged."""
    done = {order.chit for order in filed if isinstance(order, s.ForChit)}
    chits = [b for b in battalions(view) if b not in done and next_turn(view, b) == view.turn]
    if view.convoy:
        yield from (s.OnChit(chit, command=c.Convoy()) for chit in chits)
        return
    ranges = Survey(view, RUSSIA).ranges
    engaged = [view.counter(id).formation for id, hex in view.on_map(RUSSIA) if ranges[hex] <= 3]
    if len(chits) > 2:
        chits.remove(max(chits, key=engaged.count))
    for chit in chits:
        lines = [s.OnChit(chit, command=each) for each in _rehearse(view, chit, None, rng)]
        yield from lines[:LINES]
        if not lines:
            yield s.PassChit(chit)


def _chechen_list(view: State, rng: Random) -> Iterator[s.Order]:
    commands = _rehearse(view, "chechen", CHECHENS_LISTED, rng)
    yield from (s.OnChit("chechen", command=each) for each in commands)
    if len(view.the_chit.acted) < CHECHENS_LISTED:
        yield s.PassChit("chechen")


def _rehearse(view: State, chit: OwnChit, points: int | None, rng: Random) -> list[c.Action]:
    """What the bot would do if the chit came now, and no die had any effect. It changes `view`."""
    view.chit, view.action = Chit(chit, owner(chit), points), None
    commands: list[c.Action] = []
    while not isinstance(command := activating.act(view, rng), c.End):
        commands.append(action := cast("c.Action", command))
        if isinstance(action, c.Fire):
            others = fighting.all_shots(Survey(view, owner(chit)), action.unit)
            commands += [cast("c.Fire", each.command) for each in others][1:TARGETS]
        _pretend(view, action)
    return [*commands, *_ambushes(view)]


def _ambushes(view: State) -> Iterator[c.Fire]:
    """Those who would wait fire at the nearest enemies, should these have come into sight."""
    survey, grid = Survey(view, view.the_chit.side), view.board.grid
    for unit, hex in view.on_map(survey.side):
        if survey.ranges[hex] <= 4 and not cannot_act(view, unit):
            near = sorted(
                (grid.distance(hex, at), foe)
                for at, foes in survey.held.items()
                for foe in foes
                if can_aim(view.counter(unit), view.counter(foe))
            )
            yield from (c.Fire(unit, foe) for distance, foe in near[:2] if distance <= 4)


def _pretend(view: State, command: c.Action) -> None:
    """Only as much of the outcome as the bot's next choice depends on."""
    if isinstance(command, c.Assault):
        changes.apply(view, f.Activated(command.units))
        return
    unit = command.carrier if isinstance(command, c.Unload) else getattr(command, "unit", "")
    if not going_on(view, unit):
        changes.apply(view, f.Activated((unit,), open=True))
    piece, ahead = view.pieces[unit], view.board.facings[0]
    if isinstance(command, c.Move) and (action := going_on(view, unit)):
        mover, path, level = Mover(view, action), command.path, command.level or "ground"
        spent = min(sum(mover.costs(path, level)) + mover.stairs(path, level), mover.left)
        front = None if view.counter(unit).leader else piece.facing or ahead
        changes.apply(view, f.Moved(unit, piece.hex, path, (), spent, level, front, piece.rear))
    elif isinstance(command, c.Unload):
        units, hex = command.units or tuple(piece.passengers), command.hex or view.hex_of(unit)
        changes.apply(view, f.Unloaded(unit, units, hex, command.face or ahead, HANDLING))
    else:
        view.action = None
