"""The commands of Into a Bear Trap as text."""

from collections.abc import Iterator, Sequence
from typing import get_args

from engine.table.order_text import standing_forms
from engine.table.orders.forms import Form
from engine.table.orders.vocabulary import Names, Vocabulary, hex_names, unit_names
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import standing as s
from engine.titles.beartrap.board import Board
from engine.titles.beartrap.terms import RUSSIA, OwnChit

_FACE = "[face|facing {face:facing}]"
_STANCE = "[{level:upper|ground}] " + _FACE
_SPOTTING = "[spotter {spotter:unit}] [unspotted=unspotted:true]"
#: Room for every Chechen counter to be drawn several times over.
_CHECHEN_NUMBERS = 300
_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}

_PLAYED_AT_ONCE = (
    Form(c.Plan, "plan [{chits:chit+}]"),
    Form(c.Stow, "stow {passengers:unit+} in {carrier:unit}", into=c.Plan),
    Form(c.Buratinos, "buratinos yes=take:true"),
    Form(c.Buratinos, "buratinos no=take:false"),
    Form(c.FirstChit, "first-chit {chit}"),
    Form(
        c.Place,
        f"place {{unit:unit*}} [in|at {{hex}}] [on {{aboard:unit}}] {_STANCE}",
    ),
    Form(c.Block, "block {hex} for {unit}"),
    Form(c.Withdraw, "withdraw {unit}"),
    Form(
        c.Move,
        f"move {{unit:unit*}} [to {{to:hex}}] [path {{path:hex+}}] {_STANCE}",
    ),
    Form(c.Convoy, "convoy [from {entry:hex}] [to {to:hex}]"),
    Form(c.Reverse, "reverse {unit}"),
    Form(c.Face, "face {unit:unit*} {face:facing}"),
    Form(c.Load, "load {carrier:unit} with {units:unit+}"),
    Form(c.Unload, f"unload {{carrier:unit}} [only {{units:unit+}}] [to|in {{hex}}] {_FACE}"),
    Form(c.Exit, "exit {unit:unit*}"),
    Form(c.Fire, f"fire {{unit:unit*}} at {{target:enemy}} [moving=moving:true] {_FACE}"),
    Form(c.Clear, "clear {hex} with {unit}"),
    Form(c.Support, "support {unit:unit*}"),
    Form(c.Bombard, f"bombard {{hex}} with {{unit:unit*}} {_SPOTTING}"),
    Form(c.Interdict, f"interdict {{hex}} with {{unit:unit*}} {_SPOTTING}"),
    Form(c.Assault, "assault {hex} [{level:upper|ground}] with {units:unit+}"),
    Form(c.End, "end {phase:activation|arrivals|returns|replacements}"),
)
_LINE = "on {chit} [turn {turn:number}]"


def as_lines(forms: Sequence[Form]) -> Iterator[Form]:
    """Each of these that is for an activation, as a line of a chit's list."""
    for start in f"standing {_LINE}", _LINE:
        for form in forms:
            if issubclass(form.makes, c.Action | c.End):
                yield form.inside(Form(s.OnChit, start, into=s.Standing), "command")


FORMS = (
    *_PLAYED_AT_ONCE,
    *as_lines(_PLAYED_AT_ONCE),
    *standing_forms(
        s.Standing,
        {
            f"{_LINE} pass": s.PassChit,
            f"{_LINE} ask": s.AskChit,
            "pass {chit:chit*} [turn {turn:number}]": s.PassChit,
            "pass idle": s.PassIdle,
            f"stop [{{target:chit}}] on {{events:{'|'.join(get_args(s.Event))}+}}": s.StopOn,
            "defaults": s.Defaults,
            "first-chit {chits:chit+}": s.FirstChits,
            "artillery {targets:hex|spotted+}": s.Artillery,
            "dudayev {answer:stays|goes}": s.Dudayev,
            "replacements west": s.Replacements,
            "replacements beside {beside:unit+}": s.Replacements,
            f"returns {{types:{'|'.join(get_args(s.Returnable))}+}} [in {{hexes:hex+}}]"
            " [max {max:number}]": s.Returns,
            "desperation {answer:decline|fire}": s.Desperation,
            f"ask {{decision:{'|'.join(get_args(s.Subject))}}}": s.Ask,
        },
    ),
)


def _spelt_out(facing: str) -> list[str]:
    return [gap.join(_COMPASS[letter] for letter in facing) for gap in ("", "-", " ")]


def vocabulary(board: Board) -> Vocabulary:
    russians = [unit for unit, counter in board.counters.items() if counter.side == RUSSIA]
    chechens = [f"C-{number}" for number in range(1, _CHECHEN_NUMBERS + 1)]
    places = [
        (name, hex) for hex, row in board.hexes.items() if (name := row.landmark or row.label)
    ]
    units = unit_names(russians + chechens)
    ways = [(name, way) for way in board.facings for name in _spelt_out(way)]
    return {
        "unit": units,
        "enemy": units,
        "counter": Names((), ((row.name, row.name) for row in board.counters.values() if row.name)),
        "hex": hex_names(board.hexes, places),
        "facing": Names(board.facings, ways),
        "chit": Names(get_args(OwnChit), [("chechens", "chechen")]),
    }
