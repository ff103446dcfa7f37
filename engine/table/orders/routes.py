"""The ways in which people write where a unit goes."""

from itertools import groupby

from engine.grid.hexes import Hex
from engine.record.canon import Json
from engine.table.core.types import Malformed
from engine.table.orders.context import Context

_ASIDE = "[from|at {origin:hex}] [via|through|thru|by-way-of {via:hex+}]"
#: For a Shorthand whose `then` calls `to_or_path`.
ROUTE = f"{_ASIDE} [to|into] {{route:hex+}} {_ASIDE}"


def to_or_path(move: Json, context: Context, stands: Hex | None) -> Json:
    """The fields of ROUTE as those of a move. `stands` is where the sender's view has the unit."""
    move, unit = dict(move), move["unit"]
    origin, via, route = move.pop("origin", None), move.pop("via", []), move.pop("route")
    hexes = [hex for hex, _ in groupby([*via, *route])]
    if not hexes:
        raise Malformed(f"Name the hex that {unit} goes to.")
    if origin and unit not in context.named:
        if stands is None and (via or route[1:] or hexes[0] in _beside(context, origin)):
            return move | {"path": [origin, *hexes]}
        if stands != origin:
            where = f"is in {stands}, not in {origin}" if stands else "is not on the map"
            raise Malformed(f"{unit} {where}. Leave out where it starts, or give its whole path.")
    if len(hexes) == 2 and hexes[0] == stands and hexes[1] not in _beside(context, stands):
        del hexes[0]
    return move | ({"path": hexes} if hexes[1:] else {"to": hexes[0]})


def _beside(context: Context, hex: Hex) -> tuple[Hex, ...]:
    neighbours: tuple[Hex, ...] = context.board.grid.neighbours[hex]
    return neighbours
