"""The ways in which people write where a unit goes, or is supposed to be."""

from collections.abc import Sequence
from itertools import cycle, groupby

from engine.grid.hexes import Hex
from engine.record.canon import Json
from engine.table.core.types import Malformed
from engine.table.orders.context import Context

_ASIDE = "[from|at {origin:hex}] [via|through|thru|by-way-of {via:hex+}]"
#: For a Shorthand whose `then` calls `to_or_path`.
ROUTE = f"{_ASIDE} [to|into] {{route:hex+}} {_ASIDE}"
#: For a form whose `then` is `with_origins`: one hex for all or for each, or hexes among the units.
UNITS_FROM = "{units:unit+} [from {origins:hex+}]"
UNITS_EACH_FROM = "{units:unit|hex|from|in|at+}"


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
    if len(hexes) == 2 and hexes[0] == stands and hexes[1] not in _beside(context, hexes[0]):
        del hexes[0]
    return move | ({"path": hexes} if hexes[1:] else {"to": hexes[0]})


def with_origins(value: Json, context: Context) -> Json:
    """`origins` becomes a hex for each unit that was given one."""
    units, origins = list[str](), dict[str, Hex]()
    for word in value["units"]:
        if word in context.board.grid:
            if not (unplaced := [unit for unit in units if unit not in origins]):
                raise Malformed(f"Name a unit before {word}.")
            origins |= dict.fromkeys(unplaced, word)
        elif word not in ("from", "in", "at"):
            units.append(word)
    if not units:
        raise Malformed("Name at least one unit.")
    if hexes := value.get("origins"):
        if len(hexes) not in (1, len(units)):
            raise Malformed("After from, give one hex for all of the units, or one for each.")
        origins = dict(zip(units, cycle(hexes)))
    return value | {"units": units, "origins": origins}


def hexes_entered(route: Sequence[Hex], stands: Hex | None) -> tuple[Hex, ...]:
    hexes = tuple(hex for hex, _ in groupby(route))
    if not (hexes := hexes[1:] if hexes[:1] == (stands,) else hexes):
        raise Malformed("Name a hex to go to, other than the one where the unit is.")
    return hexes


def _beside(context: Context, hex: Hex) -> tuple[Hex, ...]:
    neighbours: tuple[Hex, ...] = context.board.grid.neighbours[hex]
    return neighbours
