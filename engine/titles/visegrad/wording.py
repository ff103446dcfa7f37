"""Facts, as sentences. Those of fighting are in `combat_wording`."""

from engine.table.components import points
from engine.table.core.types import Fact, Side
from engine.table.title.presentation import Told, Trail, capital, counted, listed, modified
from engine.table.title.reporting import faces
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.combat_wording import tell_fighting
from engine.titles.visegrad.names import ADJECTIVES, PARTIES, country, phase_name, place, were
from engine.titles.visegrad.state import State

_DIE = range(1, 7)


def tell(state: State, fact: Fact) -> Told | None:
    return (
        _preparation(state, fact)
        or _manoeuvre(state, fact)
        or _politics(state, fact)
        or tell_fighting(state, fact)
    )


def _who(side: Side) -> str:
    return capital(PARTIES[side].name)


def _preparation(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.TurnBegan(turn):
            return Told(f"Turn {turn}", "turn")
        case f.PhaseBegan(phase, side):
            return Told(capital(phase_name(phase, side)), "phase")
        case f.Deployed(unit, hex):
            return Told(f"{unit} set up in {place(state, hex)}.")
        case f.LoyaltyTested(unit, die, True):
            return Told(f"{unit} defected on a roll of {die} and left the game.", "event")
        case f.LoyaltyTested(unit, die):
            return Told(f"{unit} stayed loyal on a roll of {die}.")
        case f.CyberSealed(side, level, alone):
            lower = "" if alone in (None, level) else f", or {alone} against an enemy Level of 0"
            return Told(f"{_who(side)} sealed a Cyberwar Level of {level}{lower}.")
        case f.CyberShown(levels):
            shown = listed(f"{levels[side]} for {PARTIES[side].name}" for side in PARTIES)
            return Told(f"The Cyberwar Levels were {shown}.", "event")
        case f.CyberLowered(side, level):
            return Told(f"Unopposed, the {ADJECTIVES[side]} Level was lowered to {level}.", "event")
        case f.ReplacementsReceived(side, steps, air):
            amounts = f"{counted(steps, 'replacement step')} and {counted(air, 'air point')}"
            return Told(f"{_who(side)} received {amounts}.")
        case f.Restored(unit):
            return Told(f"{unit} was brought back to full strength.")
        case f.Rebuilt(unit, hex, steps):
            strength = "reduced" if steps == 1 else "full"
            text = f"{unit} was rebuilt at {strength} strength in {place(state, hex)}."
            return Told(text, "event")
        case f.Bought(side, "cyber", count):
            return Told(f"{_who(side)} bought back {counted(count, 'cyber marker')}.")
        case f.Bought(side, item, count):
            return Told(f"{_who(side)} bought {counted(count, f'{item.upper()} unit')}.")
    return None


def _manoeuvre(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.Moved():
            hexes = (fact.origin, *fact.path) if fact.origin else fact.path
            return Told(_march(state, fact), trail=Trail(state.board.sides[fact.unit], hexes))
        case f.Landed(unit, hex):
            return Told(f"{unit} came ashore at {place(state, hex)}.", "event")
        case f.CityTaken(side, hex):
            return Told(f"{_who(side)} took {place(state, hex)}.", "event")
        case f.CentreWrecked(hex, unit):
            return Told(f"{unit} wrecked the industrial centre in {place(state, hex)}.", "event")
        case f.CutOff(units):
            return Told(f"{were(units)} cut off from supply.", "event")
        case f.Resupplied(units):
            return Told(f"{were(units)} back in supply.")
        case f.AirDropped(side, hex, units, permanent):
            return Told(
                f"{_who(side)} gave up a CAS{' for good' if permanent else ''} to drop supplies "
                f"to {listed(units)} in {place(state, hex)}.",
                "event",
            )
    return None


def _march(state: State, move: f.Moved) -> str:
    halt = f" The E77 held it up at {place(state, move.halted)}." if move.halted else ""
    if not move.path:
        return f"{move.unit} set out, but ended where it began.{halt}"
    *between, end = move.path
    if move.origin:
        went = f"moved from {place(state, move.origin)} to {place(state, end)}"
    elif between:
        went = f"arrived at {place(state, between.pop(0))} and went on to {place(state, end)}"
    else:
        return f"{move.unit} arrived at {place(state, end)}.{halt}"
    way = f" by way of {listed(between)}" if between else ""
    spent = sum(move.costs)
    cost = f"for {points(spent)} of its {points(move.allowance)} movement points"
    if spent > move.allowance:
        cost = "as its minimum move"
    return f"{move.unit} {went}{way}, {cost}.{halt}"


def _politics(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.CountryViolated(name):
            return Told(f"Russia carried the war into {country(name)}.", "event")
        case f.ItalyAlarmed(hex):
            return Told(f"The fall of {place(state, hex)} alarmed Italy.", "event")
        case f.SupplyWidened():
            return Told("The western cities began to supply all Allied units.", "event")
        case f.InterventionRolled():
            return Told(_intervention(fact), "event")
        case f.Intervened(nation, units, turn, cas, sac):
            air = f", and {cas} CAS and {sac} SAC ready at once" if cas or sac else ""
            return Told(
                f"{capital(country(nation))} joined the war, "
                f"with {listed(units)} due on turn {turn}{air}.",
                "event",
            )
        case f.VictoryRolled():
            return Told(_victory_roll(fact), "event")
    return None


def _intervention(roll: f.InterventionRolled) -> str:
    enough = [n for n in _DIE if n + sum(each.value for each in roll.modifiers) < roll.turn]
    choice = "decided to intervene" if roll.success else "stayed out"
    need = "no roll could yet bring it in"
    if enough:
        need = "any roll was enough" if len(enough) == len(_DIE) else f"it needed {faces(enough)}"
    why = f" ({modified(roll.modifiers)})" if roll.modifiers else ""
    return f"The United States {choice} on a roll of {roll.die}: {need}{why}."


def _victory_roll(roll: f.VictoryRolled) -> str:
    most = roll.wrecked - 1 - sum(each.value for each in roll.modifiers)
    ways = sum(first + second <= most for first in _DIE for second in _DIE)
    need = f"needed {most} or less, {counted(ways, 'chance')} in 36" if ways else "could not win"
    added = "".join(f" and {m.value:+} {m.reason} ({m.rule})" for m in roll.modifiers)
    return (
        f"Russia rolled {roll.dice[0]} and {roll.dice[1]} for victory. "
        f"With {counted(roll.wrecked, 'centre')} wrecked{added}, it {need}."
    )
