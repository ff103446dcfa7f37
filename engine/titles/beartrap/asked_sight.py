"""Whether one hex or unit sees another, and what is in the way."""

from engine.grid.hexes import Hex
from engine.grid.lines import crossed
from engine.table.core.types import Refusal, Tagged
from engine.table.title.enquiries import Reply, Sight
from engine.table.title.presentation import listed
from engine.titles.beartrap.board import LONGEST_SIGHT
from engine.titles.beartrap.names import place
from engine.titles.beartrap.sight import in_line, reach
from engine.titles.beartrap.state import State


class SightOf(Tagged, frozen=True):
    #: Each is a hex, or a unit for the hex where it is.
    origin: str
    target: str


def hex_for(view: State, name: str) -> Hex:
    hex = name if name in view.board.hexes else name in view.pieces and view.where(name)
    if not hex:
        raise Refusal("3.6", f"You do not see {name} on the map. Name a hex in its place.")
    return hex


def sight(view: State, asked: SightOf) -> Reply:
    origin, target = hex_for(view, asked.origin), hex_for(view, asked.target)
    distance, blocking = view.board.grid.distance(origin, target), list[Hex]()
    limit, limited, rule = _limit(view, asked.origin)
    clear = target in in_line(view, origin)
    if distance > LONGEST_SIGHT:
        why, rule = f"no line of sight is longer than {LONGEST_SIGHT} hexes", "6.2.1"
    elif not clear:
        blocking, rule = _in_the_way(view, origin, target), "6.2.1"
        ground = listed(f"{_terrain(view, hex)} in {place(view, hex)}" for hex in blocking)
        why = f"the line is blocked by {ground}" if blocking else "no road joins the two city hexes"
    elif distance > limit:
        why = f"the line is clear, but {limited}"
    else:
        street = distance > 1 and _in_the_way(view, origin, target)
        why, rule = "the line runs along a street" if street else "the line is clear", "6.2.1"
    sees = clear and distance <= limit
    verdict = f"{asked.origin} {'sees' if sees else 'does not see'} {asked.target}"
    return Reply(
        sight=Sight(
            origin=origin,
            target=target,
            range=distance,
            sees=sees,
            blocked_by=blocking,
            reason=f"{verdict}, at range {distance}: {why}",
            rule=rule,
        )
    )


def _limit(view: State, looker: str) -> tuple[int, str, str]:
    """How far it sees, why no further, and the rule."""
    limit = reach(view, looker) if looker in view.pieces else 1 if view.night else LONGEST_SIGHT
    if view.night and limit > 0:
        return limit, "at night nobody sees beyond the next hex", "8.6"
    status = view.pieces[looker].status if looker in view.pieces else "normal"
    return limit, f"{status} units see {f'only {limit} hexes' if limit > 0 else 'nothing'}", "6.1"


def _in_the_way(view: State, origin: Hex, target: Hex) -> list[Hex]:
    """A line along a hexside is blocked only by both of its hexes."""
    board = view.board
    groups = crossed(board.grid, origin, target)
    closed = (group for group in groups if all(hex and not board.is_clear(hex) for hex in group))
    return [hex for group in closed for hex in group if hex]


def _terrain(view: State, hex: Hex) -> str:
    return "rubble" if hex in view.rubble else "buildings" if hex in view.board.city else "woods"
