"""Facts, as sentences. Those of fighting are in `combat_wording`."""

from engine.table.components import points
from engine.table.core.types import Fact
from engine.table.title.presentation import Told, Trail, capital, counted, listed
from engine.titles.beartrap import facts as f
from engine.titles.beartrap.combat_wording import tell_fighting
from engine.titles.beartrap.names import (
    ADJECTIVES,
    PARTIES,
    all_named,
    chit_name,
    named,
    place,
    turn_name,
    victory_points,
    who,
)
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import SIDES
from engine.titles.beartrap.victory import total

#: Bookkeeping, which the facts around it or the map make plain.
SILENT = (f.Activated, f.ChitEnded, f.Faced, f.PalaceEntered)

STAGES: dict[f.Stage, str] = {
    "set-up": "Chechen set-up",
    "plan": "Russian planning",
    "replacements": "night replacements",
    "event": "random event",
    "initiative": "initiative",
    "activations": "activations",
}
_EVENTS: dict[f.Event, str] = {
    "chechen-desperation": "Chechen desperation",
    "russian-desperation": "Russian desperation",
    "snafu": "a snafu",
    "returns": "the return of Chechen fighters",
    "none": "no event",
}
_VOID = {
    None: "",
    "ahead": ", void because that side was ahead",
    "repeated": ", void because it had happened before",
    "nobody": ", void because there was nobody to return",
    "no-landmark": ", void because no landmark was free to take them",
}
_HALTS = {None: "", "sniper": " A sniper held it up.", "interdiction": " Shellfire stopped it."}


def tell(state: State, fact: Fact) -> Told | None:
    return (
        _sequence(state, fact)
        or _fortune(fact)
        or _muster(state, fact)
        or _manoeuvre(state, fact)
        or _score(state, fact)
        or tell_fighting(state, fact)
    )


def _sequence(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.TurnBegan(turn):
            return Told(turn_name(state, turn), "turn")
        case f.StageBegan(stage):
            return Told(capital(STAGES[stage]), "phase")
        case f.InitiativeWon(side, dice):
            return Told(f"{who(side)} won the initiative, {max(dice)} to {min(dice)}.", "event")
        case f.CupFilled(chits):
            return Told(f"The cup held these chits: {listed(map(chit_name, chits))}.")
        case f.ChitDrawn(side, "desperation"):
            return Told(f"{ADJECTIVES[side]} desperation", "phase")
        case f.ChitDrawn(chit=chit, chosen=chosen):
            how = "played first" if chosen else "drawn"
            return Told(f"{capital(chit_name(chit))} chit, {how}", "phase")
        case f.ActivationsRolled(count):
            return Told(f"{capital(counted(count, 'unit'))} could act on this chit.")
        case f.Rallied(units):
            return Told(f"The leaders could urge on {all_named(state, units)}.")
        case f.RussiansFreed():
            return Told("The Russians were free to leave their columns and to fight.", "event")
        case f.TurnEnded(recovered):
            better = listed(f"{unit} to {status}" for unit, status in recovered.items())
            return Told(f"The turn ended{f', and units recovered: {better}' * bool(recovered)}.")
    return None


def _fortune(fact: Fact) -> Told | None:
    match fact:
        case f.EventRolled((first, second), event, void):
            text = f"The event roll of {first} and {second} gave {_EVENTS[event]}{_VOID[void]}."
        case f.DesperationGranted(side):
            text = f"{who(side)} gained an extra activation at the end of the turn."
        case f.ChitLost(side, chit):
            text = f"{who(side)} lost one chit for the turn: {chit_name(chit)}."
        case f.ReturnsOffered(count):
            text = f"Up to {counted(count, 'eliminated Chechen unit')} could return."
        case _:
            return None
    return Told(text, "event")


def _muster(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.BuratinosChosen(taken, batteries):
            choice = "with" if taken else "without"
            return Told(f"Russia went in {choice} Buratinos, backed by {listed(batteries)}.")
        case f.Planned(chits, loads):
            aboard = "; ".join(f"{listed(units)} in {each}" for each, units in loads.items())
            order = f"Order of chits: {', '.join(chits)}. " * bool(chits)
            return Told(f"Russia made its plan. {order}Loads: {aboard or 'none'}.")
        case f.ArrivalsRolled(dice, units, swaps):
            blocks = f", of which {swaps} could be given up for road blocks" * bool(swaps)
            drew = f"drew {counted(len(units), 'unit')}{blocks}"
            text = f"The Chechens rolled {listed(map(str, dice))} and {drew}."
            return Told(text, "event" if units else "detail")
        case f.Drawn(unit, counter):
            return Told(f"{unit} was drawn: {state.board.counters[counter].name}.")
        case f.Shown(unit, counter):
            return Told(f"{unit} was revealed: {state.board.counters[counter].name}.")
        case f.Placed(unit, hex, level, aboard):
            riding = f", aboard {aboard}" if aboard else ""
            return Told(f"{named(state, unit)} was placed in {place(state, hex, level)}{riding}.")
        case f.BlockBuilt(unit, hex):
            return Told(f"{unit} was given up for a road block in {place(state, hex)}.", "event")
        case f.SentBack(units):
            return Told(f"For want of room, {listed(units)} went back to the pool.")
        case f.Withdrew(unit):
            return Told(f"{named(state, unit)} was withdrawn from the game.", "event")
        case f.Returned(unit):
            return Told(f"{named(state, unit)} came back to the fight.")
        case f.Replaced(side, die, buildings, units, blocks):
            back = [*units, *[counted(blocks, "road block")] * bool(blocks)]
            roll = f"rolled {die} for replacements, plus {counted(buildings, 'building')} held"
            return Told(f"{who(side)} {roll}, and got back {listed(back)}.", "event")
    return None


def _manoeuvre(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.Moved():
            hexes = (fact.origin, *fact.path) if fact.origin else fact.path
            return Told(_march(state, fact), trail=Trail(state.pieces[fact.unit].side, hexes))
        case f.WayBarred(unit, hex):
            return Told(f"{unit} found more than snipers in {place(state, hex)}, and stopped.")
        case f.Turned(unit, facing):
            return Told(f"{named(state, unit)} turned to face {facing.upper()}.")
        case f.Laden(carrier, count):
            return Told(f"{carrier} had {counted(count, 'passenger')} aboard.")
        case f.PassengersShown(carrier, units):
            return Told(f"{carrier} was seen to carry {listed(units)}.")
        case f.Loaded(carrier, units):
            return Told(f"{all_named(state, units)} boarded {named(state, carrier)}.")
        case f.Unloaded(carrier, units, hex, facing):
            where = f"in {place(state, hex)}, facing {facing.upper()}"
            return Told(f"{named(state, carrier)} set down {all_named(state, units)} {where}.")
        case f.Exited(units, hex):
            return Told(f"{all_named(state, units)} left the map at {hex}.", "event")
    return None


def _march(state: State, move: f.Moved) -> str:
    if not move.path:
        changed = move.level != state.pieces[move.unit].level
        stairs = "went upstairs" if move.level == "upper" else "came downstairs"
        went = f"{stairs if changed else 'stayed'} in {place(state, move.origin or '')}"
    else:
        *between, last = move.path
        end = place(state, last, move.level)
        if move.origin:
            went = f"{'reversed' if move.reversed else 'moved'} from {move.origin} to {end}"
        else:
            went = f"entered at {between.pop(0)} and went on to" if between else "entered at"
            went += f" {end}"
        went += f" by way of {', '.join(between)}" * bool(between)
    cost = "as its whole action" if move.whole else f"for {points(move.spent)} MP"
    facing = f", facing {move.facing.upper()}" if move.facing else ""
    return f"{named(state, move.unit)} {went}, {cost}{facing}.{_HALTS[move.halted]}"


def _score(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.ControlChanged(hex, side):
            return Told(f"{who(side)} took control of {place(state, hex)}.", "event")
        case f.Banked(award):
            gain = f"gained {victory_points(award.halves)}: {award.reason} ({award.rule})"
            return Told(f"{who(award.side)} {gain}.", "event")
        case f.Scored(awards, final):
            sides = []
            for side in SIDES:
                lines = [f"{points(a.halves)} for {a.reason}" for a in awards if a.side == side]
                detail = f" ({'; '.join(lines)})" * bool(lines)
                sides.append(f"{PARTIES[side].name} {points(total(awards, side))}{detail}")
            return Told(f"The {'final' if final else 'running'} score was {listed(sides)}.")
    return None
