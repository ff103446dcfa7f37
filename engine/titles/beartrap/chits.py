"""4.2 Initiative, and the cup (4.3), with the first turn's queue of chits (10.1.2)."""

from collections.abc import Iterable
from typing import cast, get_args

from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.beartrap.commands import FirstChit
from engine.titles.beartrap.facts import (
    ChitDrawn,
    CupFilled,
    InitiativeWon,
    RussiansFreed,
    StageBegan,
)
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, Battalion, ChitName, RussianChit

MOST_CHECHEN_CHITS = 7


def battalions(state: State, turn: int = 0) -> list[Battalion]:
    """Those that are in the game by that turn, or by now, in their usual order."""
    due = {
        each.formation
        for each in state.board.counters.values()
        if each.turn <= max(turn or state.turn, 1)
    }
    return [name for name in get_args(Battalion) if name in due]


def chits_of(state: State, side: Side) -> list[ChitName]:
    """This turn's, less one lost to a snafu."""
    chits: list[ChitName] = [*battalions(state)]
    if side == CHECHENS:  # 10.2.2, 10.3.2
        chits = ["chechen"] * min(state.turn + (1 if state.historical else 3), MOST_CHECHEN_CHITS)
    elif not state.night:  # 8.6
        chits.append("artillery")
    if state.lost_chit in chits:
        chits.remove(state.lost_chit)
    return sorted(chits)


def decide_initiative(play: Play[State]) -> None:
    state = play.state
    play.emit(StageBegan("initiative"))
    if state.convoy:
        play.consult_hidden()
        first = state.ranking[0]
        _open(play, first, ["artillery", *chits_of(state, CHECHENS), "next", first])
        return
    side = RUSSIA
    if state.turn > 1:
        dice = 0, 0
        while dice[0] == dice[1]:
            dice = play.roll(0, 9, "Russian initiative"), play.roll(0, 9, "Chechen initiative")
        side = RUSSIA if dice[0] > dice[1] else CHECHENS
        play.emit(InitiativeWon(side, dice))
    if side == RUSSIA:
        play.ask(RUSSIA, Initiative.kind)
    else:
        _open(play, "chechen")


def _open(play: Play[State], first: ChitName, cup: list[ChitName] | None = None) -> None:
    cup = cup or chits_of(play.state, RUSSIA) + chits_of(play.state, CHECHENS)
    cup.remove(first)
    play.emit(StageBegan("activations"))
    play.emit(CupFilled(tuple(sorted(cup))))
    play.emit(ChitDrawn(owner(first), first, chosen=True))


def owner(chit: ChitName) -> Side:
    return CHECHENS if chit == "chechen" else RUSSIA


def pick(play: Play[State], chits: list[ChitName], purpose: str) -> ChitName:
    """No die is needed when they are all alike."""
    return chits[play.roll(1, len(chits), purpose) - 1 if len(set(chits)) > 1 else 0]


def draw(play: Play[State]) -> bool:
    """Returns whether there was a chit to draw."""
    state = play.state
    if state.convoy:
        _queue_next(play)
    if not state.cup:
        return False
    chit = taken = pick(play, state.cup, "the next chit")
    if taken == "next":
        chit = next(each for each in state.ranking if each not in state.drawn)
    play.emit(ChitDrawn(owner(chit), chit, taken))
    return True


def _unplayed(state: State) -> list[Battalion]:
    return [each for each in battalions(state) if each not in state.drawn]


def _queue_next(play: Play[State]) -> None:
    """One more battalion joins the cup once all that have been played are wholly on the map."""
    state = play.state
    play.consult_hidden()
    outside = (
        unit
        for unit, piece in state.pieces.items()
        if piece.place in ("waiting", "aboard") and piece.due == 1 and not state.where(unit)
    )
    if "next" not in state.cup and _unplayed(state):
        if not any(state.counter(unit).formation in state.drawn for unit in outside):
            play.emit(CupFilled((*state.cup, "next")))


def free_the_russians(play: Play[State]) -> None:
    """At the first Chechen attack; until then only Chechens can make one."""
    state = play.state
    if state.convoy:
        play.emit(RussiansFreed())
        cup = [*(each for each in state.cup if each != "next"), *_unplayed(state)]
        play.emit(CupFilled(tuple(sorted(cup))))


class Initiative(Question[State, FirstChit]):
    kind = "initiative"
    rule = "4.2"
    commands = (FirstChit,)

    def prompt(self, view: State, decision: Decision) -> str:
        chits = ", ".join(chits_of(view, RUSSIA))
        return f"You have the initiative. Name the first chit of turn {view.turn}: {chits}."

    def candidates(self, view: State, decision: Decision) -> Iterable[FirstChit]:
        return [FirstChit(cast("RussianChit", chit)) for chit in chits_of(view, RUSSIA)]

    def check(self, view: State, decision: Decision, command: FirstChit) -> FirstChit:
        if command.chit not in chits_of(view, RUSSIA):
            raise Refusal("4.2", f"That chit is not in play. {self.prompt(view, decision)}")
        return command

    def resolve(self, play: Play[State], decision: Decision, command: FirstChit) -> None:
        play.close(RUSSIA)
        _open(play, command.chit)
