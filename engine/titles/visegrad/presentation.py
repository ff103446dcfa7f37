"""How Visegrad is told and shown."""

from collections.abc import Iterator

from engine.table.core.facts import Ended
from engine.table.title.presentation import Piece, Presentation, capital, counted, listed
from engine.titles.visegrad import judging, unit_list
from engine.titles.visegrad.base_map import base_map
from engine.titles.visegrad.counters import conditions, counters
from engine.titles.visegrad.names import ADJECTIVES, PARTIES, TASKS, phase_name, place
from engine.titles.visegrad.nations import ALLIES, RUSSIA, RUSSIAN_NATIONS, SIDES
from engine.titles.visegrad.reporting import REPORTING
from engine.titles.visegrad.sequence import LAST_TURN
from engine.titles.visegrad.state import State
from engine.titles.visegrad.wording import tell

#: 5.0, in order.
_PLAYER_TURN = {
    "replacement": "replacements",
    "interdiction": "interdiction",
    "interception": "interception",
    "movement": "movement",
    "supply": "air supply",
    "combat": "combat",
}
_FATES = {"eliminated": "eliminated", "gone": "lost for good"}


def _ending(state: State, result: Ended) -> str:
    wrecked = counted(len(state.wrecked), "industrial centre")
    if result.reason == "all-centres":
        how = "Russia won outright by wrecking every industrial centre in Poland"
    elif result.reason == "capital-taken":
        taken = listed(
            place(state, hex)
            for hex, city in state.board.cities.items()
            if city.capital and city.country in RUSSIAN_NATIONS and state.control[hex] == ALLIES
        )
        how = f"The Allies won outright by taking {taken}"
    elif result.winner == RUSSIA:
        how = f"Russia won on the victory roll, having wrecked {wrecked}"
    else:
        how = f"The Allies won: Russia, having wrecked {wrecked}, failed the victory roll"
    return f"{how} (rule {result.rule})."


def _stage(state: State) -> str:
    turn = f"Turn {state.turn}" if state.turn else "Set-up"
    return f"{turn}, {phase_name(state.phase, state.side)}" if state.phase else turn


def _ahead(state: State) -> str | None:
    if not state.turn or state.phase == "end":
        return None
    steps, turns = [], [RUSSIA, ALLIES]
    if state.phase in _PLAYER_TURN and state.side:
        turns = turns[turns.index(state.side) + 1 :]
        if later := [*_PLAYER_TURN.values()][[*_PLAYER_TURN].index(state.phase) + 1 :]:
            steps.append(f"{ADJECTIVES[state.side]} {listed(later)}")
    left = ", then ".join([*steps, *(f"the {ADJECTIVES[side]} turn" for side in turns)])
    return f"Still to come in turn {state.turn} of {LAST_TURN}: {left or 'its end'}."


def _standing(state: State) -> Iterator[str]:
    total = len(state.board.centres)
    which = f": {listed(sorted(state.wrecked))}" if state.wrecked else ""
    yield f"{capital(counted(len(state.wrecked), 'industrial centre'))} wrecked, of {total}{which}."
    for side in SIDES:
        forces = state.forces[side]
        air = [
            f"{each.ready} of {each.ready + each.used} {kind.upper()} ready"
            for kind, each in forces.air.items()
            if each.ready + each.used
        ]
        yield (
            f"{capital(PARTIES[side].name)}: Cyberwar Level {forces.level}, "
            f"{counted(forces.track, 'marker')} on the Track, {listed(air or ['no aircraft'])}."
        )
        if waiting := state.waiting(side):
            yield f"{ADJECTIVES[side]} units waiting to enter: {listed(waiting)}."


def _absent(state: State) -> Iterator[str]:
    for side in SIDES:
        fates = {
            id: "defected" if unit.defected else _FATES.get(unit.status)
            for id, unit in state.units.items()
            if state.board.sides[id] == side
        }
        for fate in *_FATES.values(), "defected":
            if lost := [id for id in fates if fates[id] == fate]:
                yield f"{capital(fate)} on the {ADJECTIVES[side]} side: {listed(lost)}."


def _pieces(state: State) -> Iterator[Piece]:
    for side in SIDES:
        for unit, hex in state.on_map(side):
            condition = ", ".join([f"factor {state.factor(unit)}", *conditions(state, unit)])
            yield Piece(unit, side, hex, place(state, hex), condition)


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
    absent=_absent,
    pieces=_pieces,
    reinforcements=unit_list.reinforcements,
    factors=unit_list.factors,
    base_map=base_map,
    setting_up=lambda state: state.turn == 0,
    counters=counters,
    sealed_commands={"attacked": 1, "answered": 2, "cyber-shown": 2},
    combat_decisions=("support", "bid", "table", "mobile-assault", "losses", "retreat", "advance"),
)
