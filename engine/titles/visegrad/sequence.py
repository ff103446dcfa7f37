"""5.0 Sequence of play."""

from engine.table.core.types import Side
from engine.table.title.play import Play
from engine.titles.visegrad import air_combat, combat, cyberwar, deployment, interdiction, supply
from engine.titles.visegrad.facts import Phase, PhaseBegan, TurnBegan
from engine.titles.visegrad.intervention import check_interventions
from engine.titles.visegrad.nations import ALLIES, RUSSIA, SIDES, enemy
from engine.titles.visegrad.replacements import receive_replacements
from engine.titles.visegrad.state import State
from engine.titles.visegrad.victory import roll_for_victory

LAST_TURN = 10


def proceed(play: Play[State]) -> None:
    state = play.state
    if state.air_combat:
        air_combat.proceed(play)
    elif state.battle:
        combat.proceed(play)
    elif state.phase == "interception" and state.missions:
        interdiction.fly_next_mission(play)
    else:
        _next_phase(play)


def _next_phase(play: Play[State]) -> None:
    state = play.state
    side = state.side or RUSSIA
    match state.phase:
        case None:
            deployment.place_fixed_units(play)
            _begin(play, "deployment", ALLIES if state.waiting(ALLIES) else RUSSIA)
        case "deployment" if side == ALLIES:
            _begin(play, "deployment", RUSSIA)
        case "deployment":
            deployment.roll_for_defections(play)
            _begin_game_turn(play)
        case "cyber":
            cyberwar.show_levels(play)
        case "cyber-lowering":
            _begin_player_turn(play, RUSSIA)
        case "replacement":
            _begin(play, "interdiction", side, asking=enemy(side))
        case "interdiction":
            _begin(play, "interception", side)
        case "interception":
            _begin(play, "movement", side)
        case "movement":
            supply.check_supply(play, side)
            _begin(play, "supply", side)
        case "supply":
            _begin(play, "combat", side)
        case "combat" if side == RUSSIA:
            _begin_player_turn(play, ALLIES)
        case "combat":
            play.emit(PhaseBegan("end"))
            check_interventions(play)
        case "end" if state.turn < LAST_TURN:
            _begin_game_turn(play)
        case "end":
            roll_for_victory(play)


def _begin(play: Play[State], phase: Phase, side: Side, asking: Side | None = None) -> None:
    play.emit(PhaseBegan(phase, side))
    supply.relieve(play)
    play.ask(asking or side, phase)


def _begin_game_turn(play: Play[State]) -> None:
    play.emit(TurnBegan(play.state.turn + 1))
    play.emit(PhaseBegan("cyber"))
    supply.relieve(play)
    for side in SIDES:
        play.ask(side, cyberwar.Allocation.kind)


def _begin_player_turn(play: Play[State], side: Side) -> None:
    _begin(play, "replacement", side)
    receive_replacements(play, side)
