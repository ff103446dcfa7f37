"""10.0 Reinforcements and 10.1 Marines, with the entry of those who intervene (12.0 to 12.2)."""

from dataclasses import dataclass

from engine.grid.hexes import Hex
from engine.titles.visegrad.deployment import is_free
from engine.titles.visegrad.nations import POLAND, ROMANIA, UNITED_STATES
from engine.titles.visegrad.stacking import no_room
from engine.titles.visegrad.state import State


@dataclass(frozen=True)
class Arrival:
    rule: str
    #: In words, for a refusal.
    where: str
    #: The hexes open to it now, with their cost in half points.
    hexes: dict[Hex, int]
    #: Whether it is put in the hex, as if it had begun there, or walks in from off the map.
    placed: bool = True
    stops: bool = False


def arrival(state: State, unit: str) -> Arrival:
    board, counter = state.board, state.board.counters[unit]

    def free_of_charge(hexes: list[Hex]) -> dict[Hex, int]:
        return {hex: 0 for hex in hexes if not no_room(state, [unit], hex)}

    def empty(edge: str) -> dict[Hex, int]:
        return {hex: 0 for hex in board.edge(edge) if hex not in state.stacks}

    if counter.entry == "east":
        edge = board.edge("east-russia", *(["east-ukraine"] if is_free(state) else []))
        costs = {
            hex: board.highways.get(hex, {}).get("off", board.terrain_cost(hex))
            for hex in edge
            if state.holder(hex) in (None, counter.side)
        }
        where = "on the east edge" + ("" if is_free(state) else ", outside Ukraine")
        return Arrival("3.0", where, dict.fromkeys(costs, 2) if counter.flying else costs, False)
    if counter.entry == "city":
        held = [hex for hex in board.cities if state.control[hex] == counter.side]
        cities = [hex for hex in held if board.country(hex) == POLAND]
        return Arrival("3.0", "in a Polish city that you hold", free_of_charge(cities))
    if counter.hex:
        return Arrival("3.0", f"in {counter.hex}", free_of_charge([counter.hex]))
    if counter.nation == UNITED_STATES:
        hosts = [hex for hex in board.land if board.country(hex) in ("Austria", "Hungary")]
        highways = free_of_charge([hex for hex in hosts if hex in board.highways])
        return Arrival("12.0", "on a highway in Austria or Hungary", highways, stops=True)
    if counter.nation == ROMANIA:
        where = "in an empty hex of Hungary's south edge"
        return Arrival("12.1", where, empty("hungarian-south"), stops=True)
    where = "in an empty hex of Austria's west edge"
    return Arrival("12.2", where, empty("austrian-west"), stops=True)


def landing_hexes(state: State, unit: str) -> list[Hex]:
    marine = state.board.counters[unit].type == "marine"
    if not marine or state.units[unit].status != "waiting":
        return []
    return [hex for hex in state.board.edge("polish-north") if hex not in state.stacks]
