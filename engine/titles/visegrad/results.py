"""11.0, step 6: what the twelve results do."""

from collections.abc import Iterable
from itertools import combinations, islice

from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import Question
from engine.titles.visegrad.commands import GiveWay, Hold, Lose
from engine.titles.visegrad.facts import Held, LossesOwed, RetreatOwed
from engine.titles.visegrad.losses import eliminate, lose_step, survivors
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.retreats import all_can_retreat
from engine.titles.visegrad.state import State

RULE = "11.0(6)"
_LISTED_CHOICES = 20


def inflict(play: Play[State]) -> None:
    state, battle = play.state, play.state.the_battle
    attacker, defender = battle.order.side, enemy(battle.order.side)
    struck = attacker if battle.result in ("AE", "AD", "AT", "AP", "AW") else defender
    match battle.result:
        case "AE" | "DE" | "OR":
            for unit in survivors(state, struck):
                eliminate(play, unit, RULE)
        case "AD" | "DD":
            for unit in survivors(state, struck):
                lose_step(play, unit, RULE)
            _send_back(play, struck)
        case "AP" | "AW" | "DP" | "DW":
            _send_back(play, struck)
        case "AT":
            _lose_half(play, attacker)
            _send_back(play, attacker)
        case "BB":
            _lose_half(play, attacker)
            _lose_half(play, defender)
            _send_back(play, defender)
            _send_back(play, attacker)
        case "MA" if all_can_retreat(state, survivors(state, defender)):
            play.ask(defender, MobileAssault.kind, hex=battle.order.hex)
        case "MA":
            _hold(play, defender)


def _send_back(play: Play[State], side: Side) -> None:
    if units := survivors(play.state, side):
        play.emit(RetreatOwed(units))


def _lose_half(play: Play[State], side: Side) -> None:
    play.emit(LossesOwed(side, (len(survivors(play.state, side)) + 1) // 2))


def _hold(play: Play[State], side: Side) -> None:
    units = survivors(play.state, side)
    play.emit(Held(units, RULE))
    for unit in units:
        lose_step(play, unit, RULE)


def take_losses(play: Play[State]) -> None:
    battle = play.state.the_battle
    side, count = next(each for each in battle.losses.items() if each[1])
    if count < len(units := survivors(play.state, side)):
        play.ask(side, Losses.kind, hex=battle.order.hex, count=count, units=units)
    else:
        for unit in units:
            eliminate(play, unit, RULE)


class Losses(Question[State, Lose]):
    kind = "losses"
    rule = RULE
    commands = (Lose,)

    def prompt(self, view: State, decision: Decision) -> str:
        units = ", ".join(survivors(view, decision.side))
        return f"Lose at least {view.the_battle.losses[decision.side]} of these units: {units}."

    def candidates(self, view: State, decision: Decision) -> Iterable[Lose]:
        weakest_first = sorted(survivors(view, decision.side), key=view.factor)
        counts = range(view.the_battle.losses[decision.side], len(weakest_first) + 1)
        ways = (units for count in counts for units in combinations(weakest_first, count))
        return map(Lose, islice(ways, _LISTED_CHOICES))

    def check(self, view: State, decision: Decision, command: Lose) -> Lose:
        chosen = set(command.units) & set(survivors(view, decision.side))
        if not len(chosen) == len(command.units) >= view.the_battle.losses[decision.side]:
            raise Refusal(RULE, self.prompt(view, decision))
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Lose) -> None:
        for unit in command.units:
            eliminate(play, unit, RULE)
        play.close(decision.side)


class MobileAssault(Question[State, Hold | GiveWay]):
    kind = "mobile-assault"
    rule = RULE
    commands = (Hold, GiveWay)

    def prompt(self, view: State, decision: Decision) -> str:
        hex = view.the_battle.order.hex
        return f"Mobile assault on {hex}: hold, and each unit loses a step, or give way with all."

    def candidates(self, view: State, decision: Decision) -> Iterable[Hold | GiveWay]:
        return Hold(), GiveWay()

    def check(self, view: State, decision: Decision, command: Hold | GiveWay) -> Hold | GiveWay:
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Hold | GiveWay) -> None:
        play.close(decision.side)
        (_hold if isinstance(command, Hold) else _send_back)(play, decision.side)
