"""3.0 and 3.4 Set-up, and 14.0 Ukrainian defections."""

from collections.abc import Iterable

from engine.table.core.types import Decision, Refusal
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.visegrad.commands import Deploy
from engine.titles.visegrad.facts import Deployed, LoyaltyTested
from engine.titles.visegrad.nations import POLAND, RUSSIAN_NATIONS
from engine.titles.visegrad.phases import check_land, check_own
from engine.titles.visegrad.stacking import check_room
from engine.titles.visegrad.state import State


def is_free(state: State) -> bool:
    return state.scenario == "free-deployment"


def place_fixed_units(play: Play[State]) -> None:
    for id, counter in play.state.board.counters.items():
        chosen = is_free(play.state) and counter.nation in (POLAND, "Hungary")
        if counter.hex and counter.turn == 0 and not chosen:
            play.emit(Deployed(id, counter.hex))


def roll_for_defections(play: Play[State]) -> None:
    for id, counter in play.state.board.counters.items():
        if counter.nation == "Ukraine":
            die = play.d6(f"loyalty of {id}")
            play.emit(LoyaltyTested(id, die, defected=die % 2 == 0))


def home_countries(state: State, unit: str) -> tuple[str, ...]:
    nation = state.board.counters[unit].nation
    return RUSSIAN_NATIONS if nation == "Russia" and is_free(state) else (nation,)


class Deployment(Question[State, Deploy]):
    kind = "deployment"
    rule = "3.0"
    commands = (Deploy,)

    def prompt(self, view: State, decision: Decision) -> str:
        return f"Set up your units. Still to deploy: {', '.join(view.waiting(decision.side))}."

    def candidates(self, view: State, decision: Decision) -> Iterable[Deploy]:
        return self.unit_candidates(view, decision, view.waiting(decision.side)[0])

    def units(self, view: State, decision: Decision) -> Iterable[str]:
        return view.waiting(decision.side)

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterable[Deploy]:
        home = home_countries(view, unit)
        hexes = (hex for hex, row in view.board.land.items() if row.country in home)
        return self.legal(view, decision, (Deploy(unit, hex) for hex in hexes))

    def check(self, view: State, decision: Decision, command: Deploy) -> Deploy:
        unit, hex = command.unit, command.hex
        rule = "3.4" if is_free(view) else "3.0"
        check_own(view, decision.side, unit, rule)
        if unit not in (waiting := view.waiting(decision.side)):
            raise Refusal(rule, f"{unit} is not yours to place now; place {', '.join(waiting)}.")
        check_land(view, hex, rule)
        if view.board.country(hex) not in (home := home_countries(view, unit)):
            raise Refusal(rule, f"{unit} sets up in {' or '.join(home)}, and {hex} is not there.")
        if view.board.counters[unit].nation == POLAND and hex in view.stacks:
            raise Refusal(rule, f"Each Polish unit sets up in an empty hex, and {hex} is taken.")
        check_room(view, [unit], hex)
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Deploy) -> None:
        play.emit(Deployed(command.unit, command.hex))
        if not play.state.waiting(decision.side):
            play.close(decision.side)
