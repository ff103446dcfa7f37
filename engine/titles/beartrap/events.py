"""9.0 Random events."""

from collections.abc import Collection, Iterable

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision, Side
from engine.table.title.play import Play
from engine.titles.beartrap import chits, fog, victory
from engine.titles.beartrap.commands import End, Place
from engine.titles.beartrap.facts import (
    Award,
    Banked,
    ChitDrawn,
    ChitLost,
    DesperationGranted,
    EventRolled,
    Rallied,
    Returned,
    ReturnsOffered,
)
from engine.titles.beartrap.placing import Placing
from engine.titles.beartrap.sight import in_line
from engine.titles.beartrap.spotting import leaders
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, enemy


def roll_event(play: Play[State]) -> None:
    dice = play.d6("random event, Russian die"), play.d6("random event, Chechen die")
    match sum(dice):
        case 2 | 6 | 12:
            _desperation(play, dice, CHECHENS)
        case 4 | 9:
            _desperation(play, dice, RUSSIA)
        case 3 | 11:
            _snafu(play, dice)
        case 5 | 8:
            _returns(play, dice)
        case _:
            play.emit(EventRolled(dice, "none"))


def _desperation(play: Play[State], dice: tuple[int, int], side: Side) -> None:
    score = play.state.score
    ahead = victory.total(score, side) > victory.total(score, enemy(side))
    if side == RUSSIA:
        play.emit(EventRolled(dice, "russian-desperation", "ahead" if ahead else None))
    else:
        play.emit(EventRolled(dice, "chechen-desperation", "ahead" if ahead else None))
    if not ahead:
        play.emit(DesperationGranted(side))


def rally(play: Play[State], side: Side) -> None:
    """The bonus activation, once the cup is empty."""
    state = play.state
    play.emit(ChitDrawn(side, "desperation"))
    play.consult_hidden()
    inspiring = (leader for leader in leaders(state, side) if state.pieces[leader].able)
    inspired = {hex for leader in inspiring for hex in in_line(state, state.hex_of(leader))}
    units = (id for id, p in state.pieces.items() if p.side == side and p.status == "normal")
    rallied = tuple(unit for unit in units if state.where(unit) in inspired)
    play.emit(Rallied(rallied), fog.secret_to(state, side))


def _snafu(play: Play[State], dice: tuple[int, int]) -> None:
    side = CHECHENS if play.d6("whose snafu it is") % 2 else RUSSIA
    repeated = side in play.state.snafus
    play.emit(EventRolled(dice, "snafu", "repeated" if repeated else None))
    if not repeated:
        play.emit(
            ChitLost(side, chits.pick(play, chits.chits_of(play.state, side), "the lost chit"))
        )


def _returns(play: Play[State], dice: tuple[int, int]) -> None:
    state, question = play.state, Returns()
    if state.returns_spent:
        play.emit(EventRolled(dice, "returns", "repeated"))
    elif not question.waiting(state):
        play.emit(EventRolled(dice, "returns", "nobody"))
    elif not question.area(state):
        play.emit(EventRolled(dice, "returns", "no-landmark"))
    else:
        play.emit(EventRolled(dice, "returns"))
        play.emit(ReturnsOffered(play.d6("how many may return")))
        play.ask(CHECHENS, Returns.kind, count=state.returns_left)


class Returns(Placing):
    kind = "returns"
    rule = "9.0"
    where = "in a landmark hex that you control, with no Russian in it"

    def waiting(self, view: State) -> list[str]:
        dead = view.those("eliminated", CHECHENS)
        return [unit for unit in dead if view.counter(unit).type != "president"]

    def area(self, view: State) -> Collection[Hex]:
        held = (hex for hex, side in view.control.items() if side == CHECHENS)
        return [hex for hex in held if not view.at(hex, side=RUSSIA)]

    def prompt(self, view: State, decision: Decision) -> str:
        return (
            f"You may place up to {view.returns_left} eliminated units in your landmarks, for a "
            "Russian victory point each. Then end returns."
        )

    def candidates(self, view: State, decision: Decision) -> Iterable[Command]:
        return [End("returns")]

    def check(self, view: State, decision: Decision, command: Command) -> Command:
        return self.check_place(view, command) if isinstance(command, Place) else command

    def resolve(self, play: Play[State], decision: Decision, command: Command) -> None:
        if isinstance(command, Place):
            play.emit(Returned(command.unit))
            self.put(play, command)
            play.emit(Banked(Award(RUSSIA, 2, f"{command.unit} returned to the fight", "9.0")))
        if isinstance(command, End) or not play.state.returns_left:
            play.close(CHECHENS)
