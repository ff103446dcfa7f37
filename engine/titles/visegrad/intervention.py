"""12.0 to 12.2: the United States, Romania and Italy."""

from engine.table.core.types import Modifier
from engine.table.title.play import Play
from engine.titles.visegrad.facts import Intervened, InterventionRolled, SupplyWidened
from engine.titles.visegrad.nations import ITALY, POLAND, ROMANIA, UNITED_STATES
from engine.titles.visegrad.state import State

#: 12.1: the most Polish centres that may be wrecked, if Romania is to come.
ROMANIAN_LIMIT = 2


def check_interventions(play: Play[State]) -> None:
    state = play.state
    if UNITED_STATES not in state.intervened and not _roll_for_united_states(play):
        return
    wrecked = [hex for hex in state.wrecked if state.board.country(hex) == POLAND]
    if ROMANIA not in state.intervened and len(wrecked) <= ROMANIAN_LIMIT:
        _intervene(play, ROMANIA)
    if ITALY not in state.intervened and state.italy_alarmed:
        _intervene(play, ITALY)


def _roll_for_united_states(play: Play[State]) -> bool:
    state = play.state
    modifiers = tuple(Modifier(-1, country, "12.0") for country in state.violated)
    die = play.d6("U.S. intervention")
    success = die - len(modifiers) < state.turn
    play.emit(InterventionRolled(die, modifiers, state.turn, success))
    if success:
        _intervene(play, UNITED_STATES, cas=4, sac=2)
        if not state.wider_supply:  # 7.5
            play.emit(SupplyWidened())
    return success


def _intervene(play: Play[State], nation: str, cas: int = 0, sac: int = 0) -> None:
    units = tuple(id for id, each in play.state.board.counters.items() if each.nation == nation)
    play.emit(Intervened(nation, units, play.state.turn + 1, cas, sac))
