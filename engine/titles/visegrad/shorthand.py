"""Visegrad's orders as people also write them."""

from engine.record.canon import Json
from engine.table.core.types import Malformed
from engine.table.orders.context import Context
from engine.table.orders.forms import Shorthand
from engine.table.orders.routes import ROUTE, to_or_path
from engine.titles.visegrad import commands as c

TARGET = "{hex:hex|enemy}"
_IN = "[in|at|to|into|on]"
_AIRCRAFT = "[with|using] [one|a] [sac=aircraft:sac] [cas|air=aircraft:cas]"
_ATTACK = (
    "[[with|using] [one|a|1] air-support|air|cas=air:cas] [[with|using] [one|a|1] sac=air:sac]"
    " [bid max {bid.max:number} [lead {bid.lead:number}] [keep {bid.keep:number}]]"
    " [[on|using] {table:assault|cyber} [table]] [advance|advancing [with] {advance:unit+}]"
)
_PHASES = {
    "replacement": "replacement|replacements",
    "interdiction": "interdiction|interdictions",
    "interception": "interception|interceptions",
    "movement": "movement|move|moves|moving",
    "supply": "supply|air-supply",
    "combat": "combat|combats|attacks",
}


def _route(move: Json, context: Context) -> Json:
    stands = context.sender.view().units[move["unit"]].hex if context.sender else None
    return to_or_path(move, context, stands)


def at_its_hex(attack: Json, context: Context) -> Json:
    """An attack on a unit is one on the hex where it is."""
    if (target := attack["hex"]) in context.board.hexes:
        return attack
    if not (hex := context.sender and context.sender.view().units[target].hex):
        raise Malformed(f"{target} is not on the map. Name the hex to attack.")
    return attack | {"hex": hex}


def _no_advance(value: Json, context: Context) -> Json:
    return value | {"units": []}


SHORTHAND = (
    Shorthand(c.Deploy, f"deploy|place|set-up|setup {{unit:unit*}} {_IN} {{hex}}"),
    Shorthand(c.Deploy, f"{{unit:unit*}} deploy|deploys|sets-up|set-up {_IN} {{hex}}"),
    Shorthand(c.Cyber, "cyber|cyberwar {level:number} [alone {alone:number}]"),
    Shorthand(c.LowerCyber, "lower-cyber|lower-cyberwar [to] {level:number}"),
    Shorthand(c.Restore, "replace|refit {unit:unit*}"),
    Shorthand(c.Rebuild, f"rebuild {{unit:unit*}} [reduced=reduced:true] {_IN} {{hex}}"),
    Shorthand(c.Buy, "buy [{count:number}] [x] {item:cas|sac|cyber} [marker|markers]"),
    Shorthand(c.Buy, "buy {item:cas|sac|cyber} [x] {count:number}"),
    Shorthand(c.Interdict, f"interdict {{hex:hex*}} {_AIRCRAFT}"),
    Shorthand(c.Intercept, f"intercept [at|in|over] {{hex:hex*}} {_AIRCRAFT}"),
    Shorthand(c.Move, f"move|enter {{unit:unit*}} {ROUTE}", _route),
    Shorthand(c.Move, f"{{unit:unit*}} [move|moves|enter|enters] {ROUTE}", _route),
    Shorthand(c.Land, f"land {{unit}} {_IN} {{hex}}"),
    Shorthand(c.Land, f"{{unit}} land|lands {_IN} {{hex}}"),
    Shorthand(c.AirDrop, f"air-drop|airdrop {_IN} {{hex:hex*}}"),
    Shorthand(c.Attack, f"attack {{hex}} {{units:unit+}} {_ATTACK}"),
    Shorthand(c.Attack, f"attack {TARGET} with|by|using {{units:unit+}} {_ATTACK}", at_its_hex),
    Shorthand(
        c.Attack, f"{{units:unit+}} attack|attacks|vs|against {TARGET} {_ATTACK}", at_its_hex
    ),
    Shorthand(c.Support, "support|defend with {aircraft:cas|sac}"),
    Shorthand(c.Support, "no support|air-support|air"),
    Shorthand(c.UseTable, "[use] {table:assault|cyber} table"),
    Shorthand(c.Lose, "eliminate|remove {units:unit+}"),
    Shorthand(c.Retreat, f"retreat {{unit:unit*}} {_IN} {{hex}}"),
    Shorthand(c.Retreat, f"{{unit:unit*}} retreat|retreats {_IN} {{hex}}"),
    Shorthand(c.Advance, "advance with {units:unit+}"),
    Shorthand(c.Advance, "{units:unit+} advance|advances"),
    Shorthand(c.Advance, "no advance", _no_advance),
    *(Shorthand(c.End, f"end|finish [of] {words}=phase:{name}") for name, words in _PHASES.items()),
)
