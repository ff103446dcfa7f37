"""10.2 to 10.4 Replacements, and the air purchases of 3.1."""

from collections.abc import Iterable
from typing import Literal, get_args

from engine.grid.hexes import Hex
from engine.table.core.types import Decision, Refusal, Side
from engine.table.title.play import Play
from engine.table.title.question import allowed
from engine.titles.visegrad import supply
from engine.titles.visegrad.air_combat import NO_SAC
from engine.titles.visegrad.commands import Buy, Rebuild, Restore
from engine.titles.visegrad.facts import Bought, Rebuilt, ReplacementsReceived, Restored
from engine.titles.visegrad.nations import (
    ALLIED_NATIONS,
    RUSSIA,
    RUSSIAN_NATIONS,
    WESTERN_COUNTRIES,
)
from engine.titles.visegrad.phases import PhaseQuestion, check_own
from engine.titles.visegrad.stacking import check_room
from engine.titles.visegrad.state import State
from engine.titles.visegrad.zones import zones_for_upkeep

Item = Literal["cas", "sac", "cyber"]
Order = Restore | Rebuild | Buy


def receive_replacements(play: Play[State], side: Side) -> None:
    row = play.state.board.replacements[play.state.turn]
    if side == RUSSIA:
        play.emit(ReplacementsReceived(side, row.russia_steps, row.russia_air))
    else:
        play.emit(ReplacementsReceived(side, row.allies_steps, row.allies_air))


def capitals(state: State, unit: str) -> list[Hex]:
    """The friendly capitals, still held, where this unit may be rebuilt."""
    counter = state.board.counters[unit]
    countries: tuple[str, ...] = RUSSIAN_NATIONS
    if counter.side != RUSSIA:
        countries = ALLIED_NATIONS + (WESTERN_COUNTRIES if state.wider_supply else ())
    return [
        hex
        for hex, city in state.board.cities.items()
        if city.capital and city.country in countries and state.control[hex] == counter.side
        if counter.movement or hex == counter.hex  # 2.6
    ]


def room_for(state: State, side: Side, item: Item) -> int:
    """How many more of them the side may own."""
    forces = state.forces[side]
    if item == "cyber":
        return forces.spent
    return forces.air[item].limit - forces.air[item].ready - forces.air[item].used


class Replacement(PhaseQuestion[Order]):
    kind = phase = "replacement"
    rule = "10.2"
    commands = (Restore, Rebuild, Buy)

    def prompt(self, view: State, decision: Decision) -> str:
        forces = view.forces[decision.side]
        return (
            f"Spend your steps ({forces.steps}) to restore or rebuild units, and your air points "
            f"({forces.air_points}) to buy aircraft or markers, then end replacement. "
            "Nothing can be saved."
        )

    def orders(self, view: State, side: Side) -> Iterable[Order]:
        for item in get_args(Item):
            most = min(view.forces[side].air_points, room_for(view, side, item))
            yield from (Buy(item, count) for count in range(most, 0, -1))

    def units(self, view: State, decision: Decision) -> Iterable[str]:
        own = (unit for unit in view.units if view.board.sides[unit] == decision.side)
        return (unit for unit in own if any(self.unit_candidates(view, decision, unit)))

    def unit_candidates(self, view: State, decision: Decision, unit: str) -> Iterable[Order]:
        orders: list[Order] = [Restore(unit)] if view.units[unit].reduced else []
        if view.units[unit].status == "eliminated":
            orders = [Rebuild(unit, hex, r) for hex in capitals(view, unit) for r in (False, True)]
        return (each for each in orders if allowed(self.check_order, view, decision.side, each))

    def check_order(self, view: State, side: Side, command: Order) -> Order:
        if isinstance(command, Buy):
            _check_purchase(view, side, command)
            return command
        check_own(view, side, command.unit, "10.2")
        if isinstance(command, Restore):
            hex, steps = _check_restore(view, command.unit), 1
        else:
            hex, steps = _check_rebuild(view, command), 1 if command.reduced else 2
        if steps > (left := view.forces[side].steps):
            raise Refusal("10.2", f"That takes {steps} of your steps, and you have {left} left.")
        if hex in zones_for_upkeep(view, command.unit):
            raise Refusal("10.2", f"Replacements need a hex outside enemy zones; {hex} is in one.")
        return command

    def carry_out(self, play: Play[State], side: Side, command: Order) -> None:
        match command:
            case Buy(item=item, count=count):
                play.emit(Bought(side, item, count))
            case Restore(unit=unit):
                play.emit(Restored(unit))
            case Rebuild(unit=unit, hex=hex, reduced=reduced):
                play.emit(Rebuilt(unit, hex, 1 if reduced else 2))
                supply.relieve(play)


def _check_purchase(state: State, side: Side, order: Buy) -> None:
    if order.item == "sac" and not state.forces[side].air["sac"].limit:
        raise Refusal("13.5", f"{NO_SAC} Buy CAS or spent cyber markers.")
    rule = "10.4" if order.item == "cyber" else "3.1"
    if order.count > (room := room_for(state, side, order.item)):
        what = "spent cyber markers" if order.item == "cyber" else f"more {order.item.upper()}"
        raise Refusal(rule, f"You can take at most {room} {what}.")
    if order.count > (left := state.forces[side].air_points):
        raise Refusal(rule, f"Each costs an air point, and you have {left} left.")


def _check_restore(state: State, id: str) -> Hex:
    unit = state.units[id]
    if unit.status == "eliminated":
        raise Refusal("10.2", f"{id} is eliminated; use rebuild to bring it back in a capital.")
    if unit.hex is None or not unit.reduced:
        raise Refusal("10.2", f"Only a reduced unit on the map is restored, and {id} is not one.")
    if unit.out_of_supply:
        raise Refusal("10.2", f"{id} is out of supply; only a supplied unit can be restored.")
    return unit.hex


def _check_rebuild(state: State, order: Rebuild) -> Hex:
    id, status = order.unit, state.units[order.unit].status
    if status == "gone":
        rule = "14.0" if state.units[id].defected else "9.2"
        raise Refusal(rule, f"{id} is out of the game for good; rebuild another unit.")
    if status != "eliminated":
        raise Refusal("10.2", f"Only an eliminated unit is rebuilt, and {id} is not one.")
    if order.hex not in (hexes := capitals(state, id)):
        where = ", ".join(hexes) or "none"
        raise Refusal("10.2", f"{id} is rebuilt in a friendly capital that you hold: {where}.")
    check_room(state, [id], order.hex)
    return order.hex
