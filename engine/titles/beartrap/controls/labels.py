"""Commands and standing orders in a player's words."""

from collections.abc import Iterable

from engine.table.core.commands import StandingOrder
from engine.table.core.types import Command
from engine.table.title.presentation import listed
from engine.titles.beartrap import commands as c
from engine.titles.beartrap import standing as s
from engine.titles.beartrap.names import chit_name, named, place
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import Facing, Level

COMPASS = {
    "n": "north",
    "ne": "north-east",
    "e": "east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "w": "west",
    "nw": "north-west",
}
SPOTTED = {"spotted": "the largest stack that a leader sees"}
TYPES = {
    "infantry": "infantry",
    "rpg": "RPGs",
    "heavy-weapons": "heavy weapons",
    "sniper": "snipers",
    "leader": "leaders",
    "t-62": "T-62s",
}
EVENTS = {
    "loss": "I lose a unit",
    "hit": "a unit of mine is hit",
    "sighting": "a new enemy is seen",
    "skip": "the next line is illegal",
}
SUBJECTS = {
    "first-chit": "the first chit",
    "artillery": "the artillery chit",
    "replacements": "replacements",
    "dudayev": "Dudayev",
    "returns": "returning fighters",
    "desperation": "desperate actions",
}


def label(view: State, order: Command | StandingOrder) -> str | None:
    return _standing(view, order) if isinstance(order, StandingOrder) else _command(view, order)


def _place(view: State, hex: str, level: Level | None = None) -> str:
    """A filed order may name a hex that the map does not have."""
    return place(view, hex, level or "ground") if hex in view.board.hexes else hex


def _facing(face: Facing | None) -> str:
    return f", facing {COMPASS[face]}" if face else ""


def _spotting(order: c.Bombard | c.Interdict) -> str:
    return f", spotted by {order.spotter}" if order.spotter else ", unspotted" * order.unspotted


def _command(view: State, command: Command) -> str | None:
    match command:
        case c.Plan(chits):
            return f"Lead with {chits[0]}" if chits else "Plan the loads"
        case c.Buratinos(take):
            return "Take the Buratinos" if take else "Leave the Buratinos"
        case c.FirstChit(chit):
            return f"Open with {chit}"
        case c.Place(unit, str(hex), level):
            return f"Place {unit} in {_place(view, hex, level)}"
        case c.Place(unit, aboard=tank):
            return f"Place {unit} aboard {tank}"
        case c.Block(unit, hex):
            return f"Trade {unit} for a road block in {_place(view, hex)}"
        case c.Withdraw(unit):
            return f"Withdraw {named(view, unit)}"
        case c.Move(unit, to, path, level, face):
            goal = path[-1] if path else to
            if goal is None or (level and unit in view.pieces and goal == view.where(unit)):
                return f"Move {unit} {'upstairs' if level == 'upper' else 'down'}{_facing(face)}"
            via = f" by {listed(path[:-1])}" * bool(path[1:])
            return f"Move {unit} to {_place(view, goal, level)}{via}{_facing(face)}"
        case c.Convoy(to, entry):
            ends = {"from": entry, "toward": to}
            return "Convoy" + "".join(f" {way} {_place(view, h)}" for way, h in ends.items() if h)
        case c.Reverse(unit):
            return f"Reverse {unit}"
        case c.Face(unit, face):
            return f"Turn {unit} to face {COMPASS[face]}"
        case c.Load(carrier, units):
            return f"Load {listed(units)} onto {carrier}"
        case c.Unload(carrier, units, hex, face):
            who = f"{listed(units)} from {carrier}" if units else carrier
            return f"Unload {who}{f' in {_place(view, hex)}' if hex else ''}{_facing(face)}"
        case c.Exit(unit):
            return f"Take {unit} off the map"
        case c.Fire(unit, target, moving, face):
            then = ", and then move" * moving
            return f"Fire {unit} at {named(view, target)}{_facing(face)}{then}"
        case c.Clear(unit, hex):
            return f"Fire {unit} at the obstacle in {_place(view, hex)}"
        case c.Support(unit):
            return f"Support other fire with {unit}"
        case c.Bombard(unit, hex):
            return f"Bombard {_place(view, hex)} with {unit}{_spotting(command)}"
        case c.Interdict(unit, hex):
            return f"Interdict {_place(view, hex)} with {unit}{_spotting(command)}"
        case c.Assault(hex, units, level):
            return f"Assault {_place(view, hex, level)} with {listed(units)}"
        case c.End(phase):
            return f"End {phase}"
    return None


def _ranked(words: Iterable[str]) -> str:
    return ", then ".join(words)


def _standing(view: State, order: StandingOrder) -> str | None:
    match order:
        case s.Defaults():
            return "The defaults, for whatever no other order covers"
        case s.FirstChits(chits):
            return f"With the initiative, open with {_ranked(chits)}"
        case s.Artillery(targets):
            aims = _ranked(SPOTTED.get(each) or _place(view, each) for each in targets)
            return f"The guns fire at {aims or 'nothing'}"
        case s.Dudayev(answer):
            return f"Dudayev {answer} when he is drawn"
        case s.Replacements(beside):
            where = f"go beside {_ranked(beside)}" if beside else "enter from the west"
            return f"Replacements {where}"
        case s.Returns(()):
            return "Bring no fighters back"
        case s.Returns(types, hexes, most):
            where = f", in {_ranked(_place(view, hex) for hex in hexes)}" * bool(hexes)
            return f"Bring back up to {most}: {_ranked(TYPES[each] for each in types)}{where}"
        case s.Desperation(answer):
            return f"{'Fire with' if answer == 'fire' else 'Decline'} any desperate actions"
        case s.Ask(decision):
            return f"Always ask me about {SUBJECTS[decision]}"
        case s.ForChit(chit, turn):
            return f"{chit_name(chit)} chit{f', turn {turn}' * bool(turn)}: {_line(view, order)}"
        case s.PassIdle():
            return "End any chit that has no list and nothing to attack"
        case s.StopOn(events, target):
            lists = f"the list for the {chit_name(target)} chit" if target else "my lists"
            when = " or ".join(EVENTS[each] for each in events)
            return f"Stop {lists} if {when}" if when else f"Never stop {lists}"
    return None


def _line(view: State, order: s.ForChit) -> str | None:
    if isinstance(order, s.OnChit):
        return _command(view, order.command)
    return f"{'Ask me' if isinstance(order, s.AskChit) else 'End it'} when no line is left"
