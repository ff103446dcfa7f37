"""An attack as a report tells it: in a clause, and at length with all that the die could bring."""

from collections.abc import Sequence

from engine.table.core.types import Fact, Modifier
from engine.table.title.presentation import capital, counted, listed
from engine.table.title.reporting import Attack, Chance, Odds, faces
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.judging import results_by_die
from engine.titles.visegrad.names import ADJECTIVES, RESULTS, column
from engine.titles.visegrad.sheets import Result
from engine.titles.visegrad.state import State

#: More units than this are counted, and not named.
_NAMED = 3
_CAUSES = {
    "attacking air": "air support",
    "defending air": "enemy aircraft",
    "surrounded": "attacking from opposite sides",
    "centre": "the industrial centre",
    "rough": "the rough ground",
}


def attack(state: State, fact: Fact) -> Attack | None:
    if not isinstance(fact, f.CombatRolled):
        return None
    who, whom = (_briefly(state, units) for units in (fact.attackers, fact.defenders))
    origins = tuple(filter(None, (state.units[unit].hex for unit in fact.attackers)))
    verb = "attacked" if fact.attack >= 1.5 * fact.defence else "took on"
    verb = "fell on" if fact.attack >= 4 * fact.defence else verb
    words = f"{who} {verb} {whom} at {fact.attack} to {fact.defence}"
    return Attack(fact.side, fact.attackers, fact.defenders, origins, words, "win cleanly")


def odds(state: State, fact: f.CombatRolled) -> Odds:
    results = results_by_die(state, fact)
    rolls = {each: [n for n, got in enumerate(results, 1) if got == each] for each in results}
    chances = [
        Chance(
            faces(dice),
            len(dice) / len(results),
            f"{capital(RESULTS[result])}: {_meaning(state, fact, result)}.",
            result == fact.result,
        )
        for result, dice in rolls.items()
    ]
    account = (
        f"{_in_full(state, fact.attackers)} went in with {counted(fact.attack, 'factor')} against "
        f"the {fact.defence} of {_in_full(state, fact.defenders)}. {_shifts(fact.shifts)}"
        f"The battle was fought on the {column(fact.column)} column of the {fact.table} table, "
        f"and the die was a {fact.die}: {RESULTS[fact.result]}."
    )
    return Odds(account, chances, "A unit that must retreat and cannot is destroyed.")


def _briefly(state: State, units: Sequence[str]) -> str:
    if len(units) <= _NAMED:
        return listed(units)
    return f"{len(units)} {ADJECTIVES[state.board.sides[units[0]]]} units"


def _in_full(state: State, units: Sequence[str]) -> str:
    """The strongest first."""
    ranked = sorted(units, key=lambda unit: -state.factor(unit))
    named = ranked if len(units) <= _NAMED else ranked[: _NAMED - 1]
    rest = [f"{len(units) - len(named)} more units"] * (len(named) < len(units))
    return listed([*(f"{unit} ({state.board.counters[unit].name})" for unit in named), *rest])


def _shifts(shifts: Sequence[Modifier]) -> str:
    def causes(sign: int) -> str:
        own = [each for each in shifts if each.value * sign > 0]
        columns = counted(sign * sum(each.value for each in own), "column")
        names = listed(_CAUSES.get(each.reason, f"the {each.reason}") for each in own)
        return f"{'gained' if sign > 0 else 'lost'} {columns} for {names}" if own else ""

    parts = ", and ".join(filter(None, (causes(+1), causes(-1))))
    return f"The attack {parts}. " if parts else ""


def _meaning(state: State, fact: f.CombatRolled, result: Result) -> str:
    """For these very units, by 11.0(6)."""
    units = fact.attackers if result.startswith("A") else fact.defenders
    who = listed(units) if len(units) <= _NAMED else f"all {len(units)} units"
    s = "s" * (len(units) == 1)
    worn = [unit for unit in units if state.units[unit].reduced]
    fatal = f", the end of {listed(worn)}" if worn else ""
    step = f"{who} lose{s} a step{' each' * (not s)}{fatal}"
    row = state.board.land[fact.hex]
    prize = row.city or ("the industrial centre" if row.centre else "the hex")
    vacated = len(state.stacks.get(fact.hex, ())) == len(fact.defenders)
    advance = f"; the attackers may enter {prize}" * vacated
    match result:
        case "AE" | "DE" | "OR":
            steps = counted(2 * len(units) - len(worn), "step")
            return f"{who} {'is' if s else 'are'} destroyed, {steps}{advance * (result == 'OR')}"
        case "AT":
            return f"{_half(fact.attackers, 'attackers')}, and any others retreat"
        case "BB":
            halves = _half(fact.attackers, "attackers"), _half(fact.defenders, "defenders")
            return f"{'; '.join(halves)}; any others retreat"
        case "AD" | "DD":
            retreat = "; the rest retreat" if worn else f" and retreat{s}"
            return step + retreat * (len(worn) < len(units)) + advance * (result == "DD")
        case "MA":
            return f"either {step}, or {'it gives' if s else 'they give'} up {prize}"
    return f"{who} retreat{s}{advance * (result == 'DP')}"


def _half(units: Sequence[str], role: str) -> str:
    lost = (len(units) + 1) // 2
    who = units[0] if len(units) == 1 else f"{lost} of the {len(units)} {role}"
    return f"{who} {'is' if lost == 1 else 'are'} destroyed"
