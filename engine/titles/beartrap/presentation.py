"""How Into a Bear Trap is told and shown."""

from collections import Counter
from collections.abc import Iterator

from engine.table.components import points
from engine.table.core.facts import Ended
from engine.table.title.presentation import Piece, Presentation, Tally, Tiles, counted, listed
from engine.titles.beartrap import judging, unit_list, victory
from engine.titles.beartrap.arrivals import pool_size
from engine.titles.beartrap.base_map import base_map
from engine.titles.beartrap.counters import counters
from engine.titles.beartrap.looks import carried
from engine.titles.beartrap.names import (
    ADJECTIVES,
    PARTIES,
    TASKS,
    all_named,
    chit_name,
    place,
    turn_name,
    who,
)
from engine.titles.beartrap.reporting import REPORTING
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, SIDES, enemy
from engine.titles.beartrap.tiles import tile_keys, tiles
from engine.titles.beartrap.wording import STAGES, tell

_FATES = {"eliminated": "eliminated", "exited": "that left the map"}
_NEED = f"Russia needs a lead of {points(victory.MARGIN)}"


def _ending(state: State, result: Ended) -> str:
    winner = result.winner or CHECHENS
    if result.reason == "no-resistance":
        how = f"outright: no {ADJECTIVES[enemy(winner)]} unit on the map could still fight"
    else:
        won, lost = (points(victory.total(state.score, side)) for side in (winner, enemy(winner)))
        how = f"on victory points, with {won} against {lost}, where {_NEED}"
    return f"{who(winner)} won {how} (rule {result.rule})."


def _stage(state: State) -> str:
    turn = turn_name(state, state.turn) if state.turn else "Set-up"
    if state.chit:
        return f"{turn}, {chit_name(state.chit.name)} chit"
    if state.stage == "activations" and not state.cup:
        return f"{turn}, end of the turn"
    return f"{turn}, {STAGES[state.stage]}" if state.stage else turn


def _ahead(state: State) -> str | None:
    if state.stage != "activations":
        return None
    chits = Counter(map(chit_name, state.cup))
    named = listed(f"{name} ({count})" if count > 1 else name for name, count in chits.items())
    left = f"{counted(len(state.cup), 'chit')} in the cup" + f": {named}" * bool(chits)
    return f"Turn {state.turn} of {max(state.board.turns)} has {left}."


def _score(state: State) -> Iterator[Tally]:
    awards = list(victory.awards(state))
    for side in SIDES:
        lines = [(points(a.halves), f"{a.reason} ({a.rule})") for a in awards if a.side == side]
        yield Tally(side, points(victory.total(awards, side)), lines)


def _standing(state: State) -> Iterator[str]:
    yield f"{_NEED} victory points at the end of turn {max(state.board.turns)}."
    if state.chit and state.chit.points is not None:
        yield f"Units that have acted on this chit: {len(state.chit.acted)} of {state.chit.points}."
    if state.cup:
        yield f"In the cup: {listed(map(chit_name, state.cup))}."
    if arriving := state.those("arriving", CHECHENS):
        yield f"To be placed: {all_named(state, arriving)}."
    yield (
        f"The Chechens have {counted(pool_size(state), 'unit')} in the pool and "
        f"{counted(state.blocks_left, 'road block')} in reserve."
    )
    loads = [f"{listed(p.passengers)} in {id}" for id, p in state.pieces.items() if p.passengers]
    if loads:
        yield f"Passengers: {'; '.join(loads)}."


def _absent(state: State) -> Iterator[str]:
    waiting = state.those("waiting", RUSSIA)
    for turn in sorted({max(state.pieces[unit].due, state.turn, 1) for unit in waiting}):
        due = [unit for unit in waiting if max(state.pieces[unit].due, state.turn, 1) == turn]
        # To the Chechen, a hidden passenger is no different from a unit that has yet to enter.
        which = f"due on turn {turn}" if turn > state.turn else "not yet seen on the map"
        yield f"Russian units {which}: {listed(due)}."
    if batteries := state.those("battery", RUSSIA):
        ready = [unit for unit in batteries if not state.pieces[unit].activated]
        yield f"Off-map guns ready to fire: {listed(ready)}."
    for side in SIDES:
        for fate, words in _FATES.items():
            if units := state.those(fate, side):
                yield f"{ADJECTIVES[side]} units {words}: {listed(units)}."


def _condition(state: State, unit: str) -> Iterator[str]:
    piece = state.pieces[unit]
    counter = state.counter(unit) if piece.counter else None
    yield counter.name if counter else "unknown"
    if counter and "/" in counter.formation and counter.formation not in counter.name:
        yield counter.formation
    marks = {
        f"aboard {piece.carrier}": piece.carrier,
        "upstairs": piece.level == "upper",
        f"facing {(piece.facing or '').upper()}": piece.facing,
        piece.status: piece.status != "normal",
        "has acted": piece.activated,
        f"carrying {carried(state, unit)}": carried(state, unit),
        "hidden": counter and not piece.shown,
    }
    yield from (words for words, present in marks.items() if present)


def _pieces(state: State) -> Iterator[Piece]:
    for side in SIDES:
        for unit in state.with_passengers([unit for unit, _ in state.on_map(side)]):
            hex = state.hex_of(unit)
            yield Piece(unit, side, hex, place(state, hex), ", ".join(_condition(state, unit)))


PRESENTATION: Presentation[State] = Presentation(
    workings=judging.workings,
    attack_chance=judging.attack_chance,
    roller=judging.roller,
    parties=PARTIES,
    tasks=TASKS,
    reporting=REPORTING,
    tell=tell,
    ending=_ending,
    stage=_stage,
    ahead=_ahead,
    standing=_standing,
    score=_score,
    absent=_absent,
    pieces=_pieces,
    reinforcements=unit_list.reinforcements,
    factors=unit_list.factors,
    base_map=base_map,
    setting_up=lambda state: state.turn == 0,
    counters=counters,
    tiles=Tiles(tiles, tile_keys),
    combats="shots",
    sealed_commands={"faced": 1, "placed": 2, "turn-began": 3},
)
