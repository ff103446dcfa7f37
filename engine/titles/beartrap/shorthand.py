"""The orders of Into a Bear Trap as people also write them."""

from engine.record.canon import Json
from engine.table.core.types import Malformed
from engine.table.orders.context import Context
from engine.table.orders.forms import Shorthand
from engine.table.orders.routes import ROUTE, to_or_path
from engine.table.title.presentation import listed
from engine.titles.beartrap import commands as c
from engine.titles.beartrap.indirect import exposed
from engine.titles.beartrap.names import named
from engine.titles.beartrap.state import State

_IN = "[in|at|to|into|on]"
_FACE = "[[face|facing] {face:facing}]"
LEVEL = "[[on|to] upper|upstairs|up=level:upper] [[on|to] ground|downstairs|down=level:ground]"
_STANCE = f"{LEVEL} {_FACE}"
_AT = "at|on|into|vs|against {target:enemy|hex}"
_SHOT = f"[[while] moving=moving:true] {_FACE}"
_SPOTTING = "[spotter|spotted-by {spotter:unit}] [unspotted=unspotted:true]"
_PHASES = {
    "activation": "activation|activations|chit",
    "arrivals": "arrivals|arrival",
    "returns": "returns|return",
    "replacements": "replacements|replacement",
}


def _route(move: Json, context: Context) -> Json:
    piece = context.sender and context.sender.view().pieces.get(move["unit"])
    return to_or_path(move, context, piece.hex if piece else None)


def _target(fire: Json, context: Context) -> Json:
    """A hex stands for the one enemy in it."""
    if (hex := fire["target"]) not in context.board.hexes:
        return fire
    if context.sender is None:
        raise Malformed(f"Name the unit in {hex} that is fired at.")
    view: State = context.sender.view()
    enemies = [unit for unit in exposed(view, hex) if view.pieces[unit].side != context.sender.side]
    if not enemies:
        raise Malformed(f"No enemy is in {hex}. Fire at a unit, or at a hex with one enemy in it.")
    if enemies[1:]:
        there = listed(named(view, unit) for unit in enemies)
        raise Malformed(f"{there} are in {hex}. Name the one to fire at.")
    return fire | {"target": enemies[0]}


SHORTHAND = (
    Shorthand(c.FirstChit, "first-chit is {chit}"),
    Shorthand(c.Place, f"place|deploy|put|set-up {{unit:unit*}} {LEVEL} {_IN} {{hex}} {_STANCE}"),
    Shorthand(c.Place, "place|deploy|put {unit:unit*} aboard|on|onto {aboard:unit}"),
    Shorthand(c.Block, f"block|road-block|roadblock {_IN} {{hex}} for|with|instead-of {{unit}}"),
    Shorthand(c.Move, f"move|enter|drive {{unit:unit*}} {ROUTE} {_STANCE}", _route),
    Shorthand(c.Move, f"{{unit:unit*}} [move|moves|enters|drives] {ROUTE} {_STANCE}", _route),
    Shorthand(c.Move, f"move {{unit:unit*}} upstairs|up=level:upper {_FACE}"),
    Shorthand(c.Move, f"move {{unit:unit*}} downstairs|down=level:ground {_FACE}"),
    Shorthand(c.Convoy, "convoy [from {entry:hex}] [toward|towards] {to:hex}"),
    Shorthand(c.Reverse, "{unit} reverse|reverses"),
    Shorthand(c.Face, "face|turn {unit:unit*} [to] [face] {face:facing}"),
    Shorthand(c.Face, "{unit:unit*} face|faces|turn|turns [to] [face] {face:facing}"),
    Shorthand(c.Load, "load|mount {units:unit+} into|in|on|onto|aboard {carrier:unit}"),
    Shorthand(c.Load, "{units:unit+} board|boards|mount|mounts {carrier:unit}"),
    Shorthand(c.Load, "{carrier:unit} loads {units:unit+}"),
    Shorthand(c.Unload, f"unload|dismount {{carrier:unit}} [{_IN} {{hex}}] {_FACE}"),
    Shorthand(c.Unload, f"{{carrier:unit}} unload|unloads [{_IN} {{hex}}] {_FACE}"),
    Shorthand(
        c.Unload, f"unload|dismount {{units:unit+}} from {{carrier:unit}} [{_IN} {{hex}}] {_FACE}"
    ),
    Shorthand(c.Exit, "{unit:unit*} exit|exits"),
    Shorthand(c.Fire, f"fire|shoot {{unit:unit*}} {_AT} {_SHOT}", _target),
    Shorthand(c.Fire, f"fire|shoot {_AT} with {{unit:unit*}} {_SHOT}", _target),
    Shorthand(c.Fire, f"{{unit:unit*}} fire|fires|shoot|shoots {_AT} {_SHOT}", _target),
    Shorthand(c.Fire, f"fire|shoot {{unit:unit*}} {{target:hex}} {_SHOT}", _target),
    Shorthand(c.Clear, "{unit} clear|clears {hex}"),
    Shorthand(c.Support, "{unit:unit*} support|supports"),
    Shorthand(c.Bombard, f"bombard|shell {{hex}} with|by {{unit:unit*}} {_SPOTTING}"),
    Shorthand(c.Bombard, f"{{unit:unit*}} bombard|bombards|shell|shells {{hex}} {_SPOTTING}"),
    Shorthand(c.Interdict, f"interdict {{hex}} with|by {{unit:unit*}} {_SPOTTING}"),
    Shorthand(c.Interdict, f"{{unit:unit*}} interdict|interdicts {{hex}} {_SPOTTING}"),
    Shorthand(c.Assault, f"assault|close-assault {{hex}} {LEVEL} with|by {{units:unit+}} {LEVEL}"),
    Shorthand(c.Assault, f"{{units:unit+}} assault|assaults|close-assault {{hex}} {LEVEL}"),
    *(Shorthand(c.End, f"end|finish [of] {words}=phase:{name}") for name, words in _PHASES.items()),
)
