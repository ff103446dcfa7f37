"""Commands and standing orders in a player's words."""

from collections.abc import Iterable

from engine.table.core.commands import StandingOrder
from engine.table.core.types import Command
from engine.table.title.presentation import counted, listed
from engine.titles.visegrad import commands as c
from engine.titles.visegrad import standing as s
from engine.titles.visegrad.names import place
from engine.titles.visegrad.state import State

CLASSES = {"all": "any hex", "centres": "any industrial centre", "cities": "any city"}
SUPPORT = {"always": "always", "opposed": "only if the attacker flies", "never": "never"}
ASSAULT_ANSWERS = {"safe": "hold if no unit would die", "hold": "hold", "retreat": "give way"}
SUBJECTS = {
    "cyber": "my Cyberwar Level",
    "interdict": "interdiction",
    "intercept": "interception",
    "support": "air support",
    "bid": "bids in air combat",
    "ma": "mobile assaults",
    "lose": "losses",
    "retreat": "retreats",
}


def label(view: State, order: Command | StandingOrder) -> str | None:
    return _standing(view, order) if isinstance(order, StandingOrder) else _command(view, order)


def _command(view: State, command: Command) -> str | None:
    match command:
        case c.Deploy(unit, hex):
            return f"Set up {unit} in {place(view, hex)}"
        case c.Cyber(level):
            return f"Level {level}"
        case c.LowerCyber(level):
            return f"Go on at Level {level}"
        case c.Restore(unit):
            return f"Restore {unit} to full strength"
        case c.Rebuild(unit, hex, reduced):
            how = "reduced, for one step" if reduced else "at full strength, for two steps"
            return f"Rebuild {unit} in {place(view, hex)}, {how}"
        case c.Buy("cyber", count):
            return f"Buy back {counted(count, 'cyber marker')}"
        case c.Buy(item, count):
            return f"Buy {count} {item.upper()}"
        case c.Interdict(hex, aircraft):
            return f"Interdict {place(view, hex)} with a {aircraft.upper()}"
        case c.Intercept(hex, aircraft):
            return f"Intercept over {place(view, hex)} with a {aircraft.upper()}"
        case c.Bid():
            return "Bid a marker"
        case c.Move(unit, to, path):
            return f"Move {unit} to {place(view, to or path[-1])}"
        case c.Land(unit, hex):
            return f"Land {unit} in {place(view, hex)}"
        case c.AirDrop(hex):
            return f"Drop supplies on {place(view, hex)}"
        case c.Attack(hex, units):
            return f"Attack {place(view, hex)} with {listed(units)}"
        case c.Support(aircraft):
            return f"Support with a {aircraft.upper()}" if aircraft else "No air support"
        case c.UseTable(table):
            return f"Use the {table} table"
        case c.GiveWay():
            return "Give way"
        case c.Lose(units):
            return f"Lose {listed(units)}"
        case c.Retreat(unit, hex):
            return f"Retreat {unit} to {place(view, hex)}"
        case c.Advance(units):
            return f"Advance {listed(units)}" if units else "Do not advance"
    return None


def _named(view: State, targets: Iterable[str]) -> str:
    hexes = view.board.hexes
    return ", then ".join(place(view, t) if t in hexes else CLASSES.get(t, t) for t in targets)


def _flying(aircraft: c.Aircraft, keep: int) -> str:
    return f", with a {aircraft.upper()}" + f", keeping {keep} ready" * bool(keep)


def _standing(view: State, order: StandingOrder) -> str | None:
    target = _named(view, [getattr(order, "target", "all")])
    match order:
        case s.Defaults():
            return "The defaults, for whatever no other order covers"
        case s.CyberLevel(level, alone):
            lower = f", or {alone} if the enemy's is 0" * (alone is not None)
            return f"Seal Cyberwar Level {level}{lower}"
        case s.Interdictions(()):
            return "In the next phase, interdict nothing"
        case s.Interdictions(targets, aircraft):
            return f"In the next phase, interdict {_named(view, targets)}{_flying(aircraft, 0)}"
        case s.Interceptions(_, "no"):
            return f"Never intercept over {target}"
        case s.Interceptions(_, _, keep, aircraft):
            return f"Intercept over {target}{_flying(aircraft, keep)}"
        case s.AirSupport(_, "never"):
            return f"Never support {target} from the air"
        case s.AirSupport(_, when, odds, keep, aircraft):
            at = f", at odds of {odds}%" * bool(odds)
            return f"Support {target} {SUPPORT[when]}{at}{_flying(aircraft, keep)}"
        case s.Bids(most, _, lead, keep):
            limits = f", until {lead} ahead" * (lead is not None) + f", keeping {keep}" * bool(keep)
            return f"Over {target}, bid up to {most}{limits}"
        case s.MobileAssaults(_, answer):
            return f"In a mobile assault on {target}, {ASSAULT_ANSWERS[answer]}"
        case s.Losses(units, first):
            return f"Lose the {first} units first" if first else f"Lose {_named(view, units)}"
        case s.Retreats(_, to, toward):
            way = f"toward {_named(view, [toward])}" if toward else f"to {_named(view, to)}"
            return f"Retreat {'' if order.target in view.units else 'from '}{target} {way}"
        case s.Ask(decision):
            return f"Always ask me about {SUBJECTS[decision]}"
    return None
