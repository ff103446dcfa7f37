"""13.7 Interdiction missions."""

from collections.abc import Iterable

from engine.grid.hexes import Hex
from engine.record.canon import Json, plain_object
from engine.table.core.types import Decision, Modifier, Refusal, Side
from engine.table.title.play import Play
from engine.titles.visegrad.air_combat import check_ready
from engine.titles.visegrad.commands import End, Intercept, Interdict
from engine.titles.visegrad.facts import AirCombatBegan, Flew, InterdictionRolled
from engine.titles.visegrad.nations import enemy
from engine.titles.visegrad.occupation import violate
from engine.titles.visegrad.phases import PhaseQuestion
from engine.titles.visegrad.shapes import InterdictionForecast
from engine.titles.visegrad.state import State


def open_targets(state: State, side: Side) -> list[Hex]:
    held = {hex for _, hex in state.on_map(enemy(side))}
    return sorted(held - {mission.hex for mission in state.missions})


def unopposed(state: State) -> list[Hex]:
    return [mission.hex for mission in state.missions if mission.interceptor is None]


def roll_needed(state: State, hex: Hex) -> int:
    """The least roll above the hex's movement cost, which is its best highway's if it has one."""
    highways = state.board.highways.get(hex)
    return (min(highways.values()) if highways else state.board.terrain_cost(hex)) // 2 + 1


def _handicap(state: State, side: Side) -> tuple[int, tuple[Modifier, ...]]:
    lead = max(state.forces[enemy(side)].level - state.forces[side].level, 0)
    return lead, (Modifier(-lead, "lead in Cyberwar Level", "13.7"),) if lead else ()


def fly_next_mission(play: Play[State]) -> None:
    state, mission = play.state, play.state.missions[0]
    side, hex, victim = mission.side, mission.hex, enemy(mission.side)
    if mission.interceptor:
        play.emit(AirCombatBegan(hex, side, {side: mission.aircraft, victim: mission.interceptor}))
        return
    lead, modifiers = _handicap(state, side)
    die, needed = play.d6(f"interdiction of {hex}"), roll_needed(state, hex)
    caught = tuple(state.stacks[hex]) if die - lead >= needed else ()
    play.emit(InterdictionRolled(side, hex, die, modifiers, needed, caught))


class Interdiction(PhaseQuestion[Interdict]):
    kind = phase = "interdiction"
    rule = "13.7"
    commands = (Interdict,)

    def prompt(self, view: State, decision: Decision) -> str:
        return "Before the enemy moves, interdict any of their hexes, then end interdiction."

    def orders(self, view: State, side: Side) -> Iterable[Interdict]:
        ready = view.forces[side].ready
        return (Interdict(hex, aircraft) for aircraft in ready for hex in open_targets(view, side))

    def check_order(self, view: State, side: Side, command: Interdict) -> Interdict:
        if command.hex not in (targets := open_targets(view, side)):
            hexes = ", ".join(targets) or "none"
            raise Refusal("13.7", f"One mission may go to each enemy-held hex. Open: {hexes}.")
        check_ready(view, side, command.aircraft)
        return command

    def forecast(self, view: State, decision: Decision, command: Interdict | End) -> Json | None:
        """Of the die that is rolled later, if the raid gets through."""
        if isinstance(command, End):
            return None
        (lead, modifiers), needed = _handicap(view, decision.side), roll_needed(view, command.hex)
        hits = sum(die - lead >= needed for die in range(1, 7))
        chances = {"slowed": hits / 6, "no effect": (6 - hits) / 6}
        return plain_object(
            InterdictionForecast(needed=needed, modifiers=modifiers, chances=chances)
        )

    def carry_out(self, play: Play[State], side: Side, command: Interdict) -> None:
        play.emit(Flew(side, command.aircraft, command.hex, "interdiction"))
        violate(play, side, command.hex)


class Interception(PhaseQuestion[Intercept]):
    kind = phase = "interception"
    rule = "13.7"
    commands = (Intercept,)

    def prompt(self, view: State, decision: Decision) -> str:
        hexes = ", ".join(unopposed(view)) or "none"
        return f"Unopposed enemy missions: {hexes}. Intercept any of them, then end interception."

    def orders(self, view: State, side: Side) -> Iterable[Intercept]:
        ready = view.forces[side].ready
        return (Intercept(hex, aircraft) for aircraft in ready for hex in unopposed(view))

    def check_order(self, view: State, side: Side, command: Intercept) -> Intercept:
        if command.hex not in (missions := unopposed(view)):
            hexes = ", ".join(missions) or "none"
            raise Refusal("13.7", f"One aircraft may oppose each mission. Unopposed: {hexes}.")
        check_ready(view, side, command.aircraft)
        return command

    def carry_out(self, play: Play[State], side: Side, command: Intercept) -> None:
        play.emit(Flew(side, command.aircraft, command.hex, "interception"))
