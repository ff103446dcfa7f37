"""11.0 Combat: declaring an attack, and the order of its steps."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.record.canon import Json, plain_object
from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import Question, allowed
from engine.titles.visegrad import advances, results, retreats
from engine.titles.visegrad.air_combat import check_ready
from engine.titles.visegrad.commands import Attack, End, Support, UseTable
from engine.titles.visegrad.facts import (
    AirCombatBegan,
    Attacked,
    AttackPlanned,
    CombatRolled,
    Flew,
    MarkerSpent,
)
from engine.titles.visegrad.names import RESULTS, column
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.occupation import overfly
from engine.titles.visegrad.odds import Odds, cyber_table_open, defenders, odds
from engine.titles.visegrad.phases import PhaseQuestion, check_own
from engine.titles.visegrad.shapes import AttackForecast
from engine.titles.visegrad.sheets import CombatTable
from engine.titles.visegrad.state import State


def able_to_attack(state: State, side: Side, hex: Hex) -> tuple[str, ...]:
    beside = state.board.steps[hex]
    return tuple(u for u, at in state.on_map(side) if at in beside and u not in state.fought)


def proceed(play: Play[State]) -> None:
    """The next step of the battle in progress, once the aircraft have had their say."""
    state, battle = play.state, play.state.the_battle
    side, table = battle.order.side, battle.order.table
    if battle.result is None:
        if table is None and cyber_table_open(state, side):
            play.ask(side, TableChoice.kind, hex=battle.order.hex)
        else:
            _roll(play, table if table and cyber_table_open(state, side) else "assault")
    elif any(battle.losses.values()):
        results.take_losses(play)
    elif battle.retreating:
        retreats.proceed(play)
    else:
        advances.finish_battle(play)


def forecast_of(view: State, hex: Hex, found: Odds, table: CombatTable) -> AttackForecast:
    faces = view.board.results(table, found.column)
    return AttackForecast(
        hex=hex,
        attack=found.attack,
        defence=found.defence,
        odds=view.board.column_name(found.unshifted),
        modifiers=found.shifts,
        column=view.board.column_name(found.column),
        table=table,
        chances={result: faces.count(result) / 6 for result in faces},
        names={result: RESULTS[result] for result in faces},
    )


def _roll(play: Play[State], table: CombatTable) -> None:
    state, battle, order = play.state, play.state.the_battle, play.state.the_battle.order
    if table == "cyber":
        from_table = state.options["cyber-cost"] == "table"
        play.emit(MarkerSpent(order.side, "table" if from_table else "track"))
    found = odds(state, order.hex, order.attackers, order.defenders, battle.air)
    die = play.d6(f"combat in {order.hex}")
    play.emit(
        CombatRolled(
            side=order.side,
            hex=order.hex,
            attackers=tuple(order.attackers),
            defenders=tuple(order.defenders),
            attack=found.attack,
            defence=found.defence,
            odds=state.board.column_name(found.unshifted),
            shifts=found.shifts,
            column=state.board.column_name(found.column),
            table=table,
            die=die,
            result=state.board.results(table, found.column)[die - 1],
        )
    )
    results.inflict(play)


class Combat(PhaseQuestion[Attack]):
    kind = phase = "combat"
    rule = "11.0"
    commands = (Attack,)

    def prompt(self, view: State, decision: Decision) -> str:
        return "Attack enemy hexes next to your units, one at a time, then end combat."

    def orders(self, view: State, side: Side) -> Iterable[Attack]:
        attacks = (Attack(hex, able_to_attack(view, side, hex)) for hex in _targets(view, side))
        return (each for each in attacks if allowed(self.check_order, view, side, each))

    def units(self, view: State, decision: Decision) -> Iterable[str]:
        return sorted({unit for each in self.orders(view, decision.side) for unit in each.units})

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterable[Attack]:
        return (each for each in self.orders(view, decision.side) if unit in each.units)

    def check_order(self, view: State, side: Side, command: Attack) -> Attack:
        _check_target(view, side, command.hex)
        _check_attackers(view, side, command)
        if command.air:
            check_ready(view, side, command.air)
        if command.table == "cyber" and not cyber_table_open(view, side):
            message = "The cyber table takes the higher Level and a marker; use the assault table."
            raise Refusal("11.0(5)", message)
        if command.advance:
            advances.check_advance(view, command.advance, command.units)
        return command

    def forecast(self, view: State, decision: Decision, command: Attack | End) -> Json | None:
        if isinstance(command, End):
            return None
        air = [decision.side] if command.air else []
        found = odds(view, command.hex, command.units, defenders(view, command.hex), air)
        forecast = forecast_of(view, command.hex, found, command.table or "assault")
        forecast.defender_may_fly = bool(view.forces[enemy(decision.side)].ready)
        return plain_object(forecast)

    def carry_out(self, play: Play[State], side: Side, command: Attack) -> None:
        state, hex = play.state, command.hex
        # Sorted, as a record's keys are: a battle resumed from one must go on in the same order.
        attackers = {unit: state.factor(unit) for unit in sorted(command.units)}
        defending = {unit: state.factor(unit) for unit in sorted(defenders(state, hex))}
        choices, sealed = (
            (command.bid, command.table, command.advance),
            command.is_secret(play.rules),
        )
        if sealed:
            play.emit(Attacked(side, hex, attackers, defending))
            play.emit(AttackPlanned(side, *choices), side)
        else:
            play.emit(Attacked(side, hex, attackers, defending, *choices))
        if command.air:
            play.emit(Flew(side, command.air, hex, "support"))
            overfly(play, side, hex)
        play.close(side)
        # A sealed order rolls nothing itself, so that the defender can audit the whole combat.
        if sealed or state.forces[enemy(side)].ready:
            play.ask(enemy(side), AirSupport.kind, hex=hex)


def _check_target(state: State, side: Side, hex: Hex) -> None:
    if state.holder(hex) != enemy(side):
        rule, why = "11.0", f"An attack needs an enemy-held hex, and {hex} is not one."
    elif _attacked_before(state, hex):
        rule, why = "11.0(7)", f"Units in {hex} have been attacked this turn already."
    else:
        return
    raise Refusal(rule, f"{why} Open to attack: {', '.join(_targets(state, side)) or 'none'}.")


def _attacked_before(state: State, hex: Hex) -> bool:
    fresh = defenders(state, hex)
    return not fresh or (state.options["second-attack"] == "shield" and fresh != state.stacks[hex])


def _targets(state: State, side: Side) -> list[Hex]:
    held = sorted({hex for _, hex in state.on_map(enemy(side))})
    return [h for h in held if able_to_attack(state, side, h) and not _attacked_before(state, h)]


def _check_attackers(state: State, side: Side, order: Attack) -> None:
    for unit in order.units:
        check_own(state, side, unit, "11.0")
        if unit in state.fought:
            raise Refusal("11.0(7)", f"{unit} has attacked; a unit attacks once in a turn.")
        if state.units[unit].hex not in state.board.steps[order.hex]:
            able = ", ".join(able_to_attack(state, side, order.hex)) or "none"
            raise Refusal("11.0", f"{unit} is not next to {order.hex}. Able to attack it: {able}.")
        if order.units.count(unit) > 1:
            raise Refusal("11.0(1)", f"{unit} is named twice; name each attacker once.")
    if not sum(map(state.factor, order.units)):
        raise Refusal("11.0(1)", "An attack needs units with at least one combat factor in all.")


class AirSupport(Question[State, Support]):
    """Step 2, for the defender."""

    kind = "support"
    rule = "13.0"
    commands = (Support,)

    def prompt(self, view: State, decision: Decision) -> str:
        order = view.the_battle.order
        unshifted = odds(view, order.hex, order.attackers, order.defenders).unshifted
        return (
            f"{order.hex} is attacked at {column(view.board.column_name(unshifted))}, "
            f"{'with' if view.the_battle.air else 'without'} air. Support it with an aircraft?"
        )

    def candidates(self, view: State, decision: Decision) -> Iterable[Support]:
        return *map(Support, view.forces[decision.side].ready), Support()

    def forced(self, public: State, decision: Decision) -> Support | None:
        return None if public.forces[decision.side].ready else Support()

    def check(self, view: State, decision: Decision, command: Support) -> Support:
        if command.aircraft:
            check_ready(view, decision.side, command.aircraft)
        return command

    def resolve(self, play: Play[State], decision: Decision, command: Support) -> None:
        battle, side = play.state.the_battle, decision.side
        play.close(side)
        if command.aircraft:
            play.emit(Flew(side, command.aircraft, battle.order.hex, "support"))
            overfly(play, side, battle.order.hex)
        if len(battle.air) == 2:
            play.emit(AirCombatBegan(battle.order.hex, battle.order.side, battle.air))


class TableChoice(Question[State, UseTable]):
    """Step 5."""

    kind = "table"
    rule = "11.0(5)"
    commands = (UseTable,)

    def prompt(self, view: State, decision: Decision) -> str:
        return "Use the assault table, or spend a cyber marker to use the cyber table."

    def candidates(self, view: State, decision: Decision) -> Iterable[UseTable]:
        return UseTable("assault"), UseTable("cyber")

    def prepared(self, view: State, decision: Decision) -> UseTable | None:
        table = view.the_battle.plan_of(decision.side).table
        return UseTable(table) if table else None

    def check(self, view: State, decision: Decision, command: UseTable) -> UseTable:
        return command

    def forecast(self, view: State, decision: Decision, command: UseTable) -> Json:
        order = view.the_battle.order
        found = odds(view, order.hex, order.attackers, order.defenders, view.the_battle.air)
        return plain_object(forecast_of(view, order.hex, found, command.table))

    def resolve(self, play: Play[State], decision: Decision, command: UseTable) -> None:
        play.close(decision.side)
        _roll(play, command.table)
