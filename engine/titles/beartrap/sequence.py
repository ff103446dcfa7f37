"""4.0 The sequence of play."""

from engine.table.title.play import Play
from engine.titles.beartrap import arrivals, chits, control, events, fog, planning, victory
from engine.titles.beartrap.activation import Activation
from engine.titles.beartrap.facts import (
    ActivationsRolled,
    RussiansFreed,
    StageBegan,
    TurnBegan,
    TurnEnded,
)
from engine.titles.beartrap.hits import d10
from engine.titles.beartrap.replacements import replace_losses
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, LADDER


def proceed(play: Play[State]) -> None:
    state = play.state
    control.settle(play)
    fog.lift(play)
    match state.stage:
        case None if not state.historical:
            play.emit(StageBegan("set-up"))
            arrivals.set_up(play)
        case None | "set-up":
            play.emit(StageBegan("plan"))
            planning.begin_planning(play)
        case "plan":
            _begin_turn(play)
        case "replacements" | "event":
            chits.decide_initiative(play)
        case _ if state.chit:
            _play_chit(play)
        case _ if chits.draw(play):
            pass
        case _ if state.desperate and "desperation" not in state.drawn:
            events.rally(play, state.desperate)
        case _:
            _end_turn(play)


def _begin_turn(play: Play[State]) -> None:
    state, turn = play.state, play.state.turn + 1
    play.emit(TurnBegan(turn, state.board.turns[turn].night))
    if turn > 1 and state.convoy:  # 10.1.2
        play.emit(RussiansFreed())
    if turn == 1:
        chits.decide_initiative(play)
    elif state.night:
        play.emit(StageBegan("replacements"))
        replace_losses(play)
    else:
        play.emit(StageBegan("event"))
        events.roll_event(play)


def _play_chit(play: Play[State]) -> None:
    """A Chechen chit first brings its arrivals, and comes back here once they are placed."""
    state, chit = play.state, play.state.the_chit
    if chit.name == "chechen" and not chit.reinforced and arrivals.roll_for_arrivals(play):
        return
    if chit.name == "chechen" and arrivals.is_ambush(state):
        play.emit(ActivationsRolled(len(list(state.on_map(CHECHENS)))))
    elif chit.name in ("chechen", "desperation"):  # 4.3.2, 9.0
        play.emit(ActivationsRolled(d10(play, "how many may act")))
    play.ask(chit.side, Activation.kind, turn=state.turn, chit=chit.name, number=len(state.drawn))


def _end_turn(play: Play[State]) -> None:
    """4.4."""
    victory.judge(play)
    if not play.over:
        shaken = {id: p.status for id, p in play.state.pieces.items() if p.status != "normal"}
        play.emit(
            TurnEnded({id: LADDER[LADDER.index(status) - 1] for id, status in shaken.items()})
        )
        _begin_turn(play)
