"""For a judge: correcting the position, and the arithmetic behind a fact."""

from collections.abc import Iterator

from engine.table.components import points
from engine.table.core.types import Corrected, Fact, Refusal, Side
from engine.table.title.corrections import Corrections, count, one_of
from engine.table.title.presentation import AttackChance, Working
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.changes import put
from engine.titles.visegrad.names import column
from engine.titles.visegrad.nations import ALLIES, RUSSIA, SIDES
from engine.titles.visegrad.retreat_reasons import no_way_back
from engine.titles.visegrad.sheets import Result
from engine.titles.visegrad.stacking import check_room
from engine.titles.visegrad.state import CYBER_MARKERS, State

_UNIT = {"strength": ("full", "reduced"), "supply": ("in", "out"), "moved": ("yes", "no")}
_COUNTS = ("level", "track", "cas", "sac", "steps", "air-points")
_SUCCESSES = ("DW", "MA", "DP", "DD", "DE", "OR")


def _check(state: State, fact: Corrected) -> Corrected:
    if state.battle or state.missions or state.phase in ("deployment", "cyber", "cyber-lowering"):
        raise Refusal(
            "disputes", "Correct between combats and missions, in a player turn; or rewind."
        )
    subject = one_of(fact.subject, [*state.units, *SIDES, *state.board.land], "a unit, side or hex")
    if subject in SIDES:
        setting, forces = one_of(fact.setting, _COUNTS), state.forces[subject]
        most = {
            "level": min(6, CYBER_MARKERS - forces.track),
            "track": CYBER_MARKERS - forces.level,
            "cas": forces.air["cas"].limit - forces.air["cas"].used,
            "sac": forces.air["sac"].limit - forces.air["sac"].used,
        }
        return Corrected(subject, setting, count(fact.value, most.get(setting, 99)))
    if subject in state.board.land:
        settings = ["control"] * (subject in state.control) + ["wrecked"] * (
            subject in state.board.centres
        )
        setting = one_of(fact.setting, settings, "control of a city, or wrecked for a centre")
        return Corrected(
            subject, setting, one_of(fact.value, SIDES if setting == "control" else ("yes", "no"))
        )
    setting = one_of(fact.setting, ["hex", *(_UNIT if state.units[subject].hex else ())])
    if setting != "hex":
        return Corrected(subject, setting, one_of(fact.value, _UNIT[setting]))
    if (value := one_of(fact.value, [*state.board.land, "none"], "a land hex, or none")) != "none":
        check_room(state, [subject], value)
    return Corrected(subject, setting, value)


def _apply(state: State, fact: Corrected) -> None:
    subject, value = fact.subject, fact.value
    match fact.setting:
        case "hex":
            put(state, subject, None if value == "none" else value)
            if value == "none":
                state.units[subject].status, state.units[subject].out_of_supply = (
                    "eliminated",
                    False,
                )
        case "strength":
            state.units[subject].reduced = value == "reduced"
        case "supply":
            state.units[subject].out_of_supply = value == "out"
        case "moved":
            state.moved = [unit for unit in state.moved if unit != subject] + [subject] * (
                value == "yes"
            )
        case "control":
            state.control[subject] = value
        case "wrecked":
            state.wrecked = [h for h in state.wrecked if h != subject] + [subject] * (
                value == "yes"
            )
        case "cas" | "sac":
            state.forces[subject].air["cas" if fact.setting == "cas" else "sac"].ready = int(value)
        case name:
            setattr(state.forces[subject], name.replace("-", "_"), int(value))


CORRECTIONS = Corrections(check=_check, apply=_apply)


def results_by_die(state: State, fact: f.CombatRolled) -> tuple[Result, ...]:
    names = list(map(state.board.column_name, range(len(state.board.odds))))
    return state.board.results(fact.table, names.index(fact.column))


def workings(state: State, fact: Fact) -> Iterator[Working]:
    if isinstance(fact, f.CombatRolled):
        yield Working(f"{fact.attack}:{fact.defence}", f"odds of {column(fact.odds)}", "11.0(1)")
        for result in dict.fromkeys(faces := results_by_die(state, fact)):
            yield Working(
                f"{faces.count(result)} in 6", f"{result} at {column(fact.column)}", "11.0(6)"
            )
    yield from no_way_back(state, fact)
    if isinstance(fact, f.Moved):
        board = state.board
        for start, hex, cost in zip((fact.origin, *fact.path), fact.path, fact.costs, strict=False):
            how, rule = " ".join(board.land[hex].terrain), "9.0"
            if start is None or board.counters[fact.unit].flying:
                how, rule = ("arriving", "10.0") if start is None else ("flying", "9.0")
            elif board.highway_between(start, hex):
                how, rule = "highway", "9.1"
            elif board.river_between(start, hex):
                how, rule = f"{how}, across a river", "9.4"
            yield Working(points(cost), f"into {hex}: {how}", rule)
        yield Working(points(fact.allowance), "movement allowance", "9.0")


def attack_chance(state: State, fact: Fact) -> AttackChance | None:
    """An attack succeeds if only the defender suffers."""
    if not isinstance(fact, f.CombatRolled):
        return None
    chance = sum(face in _SUCCESSES for face in results_by_die(state, fact)) / 6
    return AttackChance(fact.side, fact.result in _SUCCESSES, chance)


def roller(state: State, purpose: str, sender: Side | None) -> Side | None:
    """A roll can follow from the other side's command."""
    if purpose.startswith("air combat"):
        return purpose.split()[-1]
    if purpose.startswith("interdiction"):
        return state.missions[0].side
    if purpose.startswith(("loyalty", "victory")):
        return RUSSIA
    return state.side or ALLIES
