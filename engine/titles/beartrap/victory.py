"""11.0 Winning the game."""

from collections.abc import Iterable, Iterator

from engine.table.core.types import HOUSE_RULE, Side
from engine.table.title.play import Play
from engine.titles.beartrap import fog
from engine.titles.beartrap.facts import Award, Scored
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import (
    CHECHENS,
    PALACE,
    PARLIAMENT,
    RUSSIA,
    SECURITY,
    SIDES,
    STATION,
    enemy,
)

RULE = "11.2"
#: The lead, in half points, that the Russian needs.
MARGIN = 32


def awards(state: State) -> Iterator[Award]:
    """The score, line by line. Both sides see the same, so a hidden Dudayev is not in it."""
    dead = [state.counter(unit) for unit in state.those("eliminated", CHECHENS)]
    if count := sum(each.type != "president" for each in dead):
        yield Award(RUSSIA, 6 * count, f"Chechen units eliminated: {count}", RULE)
    if count := sum(state.counter(unit).combat for unit in state.those("eliminated", RUSSIA)):
        yield Award(CHECHENS, 8 * count, f"Russian combat units eliminated: {count}", RULE)
    yield from _buildings(state)
    for unit, piece in state.pieces.items():
        if piece.shown and state.counter(unit).type == "president" and state.where(unit):
            yield Award(CHECHENS, 6, "Dudayev on the map", RULE)
    yield from state.banked
    if handicap := state.handicap:
        yield Award(enemy(handicap.side), handicap.halves, "the bid for sides", HOUSE_RULE)


def _buildings(state: State) -> Iterator[Award]:
    palace = 12 if state.historical and state.palace_by_81st else 6
    lesser = 3 if state.historical else 1
    russian = {PALACE: palace, STATION: lesser, SECURITY: lesser}
    chechen = {PALACE: 12, SECURITY: 6, PARLIAMENT: 3}
    by_control = state.options["chechen-landmarks"] == "controlled"
    for name, hexes in state.board.buildings.items():
        if all(any(state.at(hex, side=side) for hex in hexes) for side in SIDES):
            continue
        if name in russian and all(state.control[hex] == RUSSIA for hex in hexes):
            yield Award(RUSSIA, 2 * russian[name], name, RULE)
        held = [
            hex
            for hex in hexes
            if state.at(hex, side=CHECHENS) or (by_control and state.control[hex] == CHECHENS)
        ]
        if name in chechen and held:
            yield Award(
                CHECHENS, 2 * chechen[name] * (len(held) if name == PARLIAMENT else 1), name, RULE
            )


def total(score: Iterable[Award], side: Side) -> int:
    """In half points."""
    return sum(award.halves for award in score if award.side == side)


def judge(play: Play[State]) -> None:
    """As the activations end: an automatic victory (11.1), the final score, or the running one."""
    state = play.state
    fighting = {piece.side for id, piece in state.pieces.items() if piece.able and state.where(id)}
    if state.turn > 1 and len(fighting) == 1:
        play.emit(Scored(tuple(awards(state)), final=True))
        play.end(fighting.pop(), "no-resistance", "11.1")
    elif state.turn == max(state.board.turns) or (state.turn > 1 and not fighting):
        fog.show_with_passengers(play, [unit for unit, _ in state.on_map(CHECHENS)])
        play.emit(Scored(tuple(awards(state)), final=True))
        lead = total(state.score, RUSSIA) - total(state.score, CHECHENS)
        play.end(RUSSIA if lead >= MARGIN else CHECHENS, "victory-points", RULE)
    else:
        play.emit(Scored(tuple(awards(state))))
