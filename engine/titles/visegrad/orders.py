"""Visegrad's commands as text."""

from typing import get_args

from engine.table.order_text import standing_forms
from engine.table.orders.forms import Form
from engine.table.orders.vocabulary import Spelling, Vocabulary, hex_names, unit_names
from engine.titles.visegrad import commands as c
from engine.titles.visegrad import standing as s
from engine.titles.visegrad.board import Board

_SAC = "[sac=aircraft:sac] [cas=aircraft:cas]"
_TARGET = "{target:unit|hex|centres|cities|all}"
_KEEP = "[keep {keep:number}]"
_PHASES = "replacement|interdiction|interception|movement|supply|combat"

FORMS = (
    Form(c.Deploy, "deploy {unit:unit*} in|at|to {hex}"),
    Form(c.Cyber, "cyber {level:number} [alone {alone:number}]"),
    Form(c.LowerCyber, "lower-cyber {level:number}"),
    Form(c.Restore, "restore {unit:unit*}"),
    Form(c.Rebuild, "rebuild {unit:unit*} in|at {hex} [reduced=reduced:true]"),
    Form(c.Buy, "buy [{count:number}] {item:cas|sac|cyber}"),
    Form(c.Interdict, f"interdict {{hex:hex*}} {_SAC}"),
    Form(c.Intercept, f"intercept {{hex:hex*}} {_SAC}"),
    Form(c.Bid, "bid"),
    Form(c.Pass, "pass"),
    Form(c.Move, "move {unit:unit*} [to {to:hex}] [path {path:hex+}]"),
    Form(c.Land, "land {unit} in|at|on {hex}"),
    Form(c.AirDrop, "air-drop {hex:hex*}"),
    Form(
        c.Attack,
        "attack {hex} with {units:unit+} [air|cas=air:cas] [sac=air:sac]"
        " [bid max {bid.max:number} [lead {bid.lead:number}] [keep {bid.keep:number}]]"
        " [{table:assault|cyber}] [advance {advance:unit+}]",
    ),
    Form(c.Support, "support {aircraft:cas|sac}"),
    Form(c.Support, "support none"),
    Form(c.UseTable, "table {table:assault|cyber}"),
    Form(c.Hold, "hold"),
    Form(c.GiveWay, "give-way"),
    Form(c.Lose, "lose {units:unit+}"),
    Form(c.Retreat, "retreat {unit:unit*} to {hex}"),
    Form(c.Advance, "advance {units:unit+}"),
    Form(c.End, f"end {{phase:{_PHASES}}}"),
    *standing_forms(
        s.Standing,
        {
            "defaults": s.Defaults,
            "cyber {level:number} [alone {alone:number}]": s.CyberLevel,
            f"interdict {{targets:enemy|hex+}} {_SAC}": s.Interdictions,
            f"intercept {_TARGET} {{answer:yes|no}} {_KEEP} {_SAC}": s.Interceptions,
            f"support {_TARGET} {{when:always|never|opposed}} [odds {{odds:range}}]"
            f" {_KEEP} {_SAC}": s.AirSupport,
            f"bid [{_TARGET}] max {{max:number}} [lead {{lead:number}}] {_KEEP}": s.Bids,
            f"ma {_TARGET} {{answer:hold|retreat|safe}}": s.MobileAssaults,
            "lose {units:unit+}": s.Losses,
            "lose {first:weakest|strongest}": s.Losses,
            f"retreat {_TARGET} to {{to:hex+}}": s.Retreats,
            f"retreat {_TARGET} toward|towards {{toward:hex}}": s.Retreats,
            f"ask {{decision:{'|'.join(get_args(s.Subject))}}}": s.Ask,
        },
    ),
)


def vocabulary(board: Board) -> Vocabulary:
    places = [(name, hex) for hex, row in board.land.items() if (name := row.city or row.label)]
    units = unit_names(board.counters, {unit: row.name for unit, row in board.counters.items()})
    return {
        "unit": units,
        "enemy": units,
        "hex": hex_names(board.hexes, places),
        "range": Spelling("[0-9]{1,4}-[0-9]{1,4}", "a range such as 100-400", words=3),
    }
