"""The facts of fighting, on land and in the air, as sentences and as rows of a table."""

from engine.table.core.types import Fact, Modifier, Side
from engine.table.title.presentation import Combat, Told, Trail, capital, counted, listed, modified
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.names import ADJECTIVES, PARTIES, RESULTS, column, place, were
from engine.titles.visegrad.state import State

#: The facts that follow these say all there is to say.
SILENT = (f.RetreatOwed, f.CombatEnded)

_MISSIONS = {
    "interdiction": "to interdict",
    "interception": "to intercept the raid on",
    "support": "into the battle for",
}
_FATES = {"won": "got through", "aborted": "turned back", "lost": "was shot down"}


def tell_fighting(state: State, fact: Fact) -> Told | None:
    return _in_the_air(state, fact) or _on_land(state, fact)


def _who(side: Side) -> str:
    return capital(PARTIES[side].name)


def _aircraft(side: Side, aircraft: str) -> str:
    return f"{ADJECTIVES[side]} {aircraft.upper()}"


def _in_the_air(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.Flew(side, aircraft, hex, mission):
            sent = f"{_who(side)} sent a {aircraft.upper()}"
            return Told(f"{sent} {_MISSIONS[mission]} {place(state, hex)}.")
        case f.AirCombatBegan(hex):
            return Told(f"The two sides' aircraft met over {place(state, hex)}.")
        case f.MarkerBid(side):
            return Told(f"{_who(side)} bid a cyber marker.")
        case f.BidPassed(side):
            return Told(f"{_who(side)} passed.")
        case f.AirCombatFought():
            return _air_combat(state, fact)
        case f.InterdictionRolled():
            return _interdiction(state, fact)
    return None


def _air_combat(state: State, fight: f.AirCombatFought) -> Told:
    def fate(sortie: f.Sortie) -> str:
        return f"the {_aircraft(sortie.side, sortie.aircraft)} {_FATES[sortie.outcome]}"

    def roll(sortie: f.Sortie) -> str:
        bid = f" plus {counted(sortie.markers, 'marker')}" if sortie.markers else ""
        return f"{fate(sortie)} on a {sortie.die}{bid}"

    first, second = fight.sorties
    combat = Combat(
        kind="Air combat",
        hex=fight.hex,
        place=place(state, fight.hex),
        attacker=_aircraft(first.side, first.aircraft),
        defender=_aircraft(second.side, second.aircraft),
        odds="Higher total wins",
        modifiers=tuple(
            Modifier(each.markers, f"{ADJECTIVES[each.side]} bid", "13.2")
            for each in fight.sorties
            if each.markers
        ),
        dice=(first.die, second.die),
        result=capital(f"{fate(first)}; {fate(second)}."),
    )
    return Told(f"Over {combat.place}, {roll(first)}, and {roll(second)}.", combat=combat)


def _interdiction(state: State, raid: f.InterdictionRolled) -> Told:
    effect = f"{were(raid.units)} slowed to one hex" if raid.units else "it had no effect"
    combat = Combat(
        kind="Interdiction",
        hex=raid.hex,
        place=place(state, raid.hex),
        attacker=_aircraft(raid.side, state.missions[0].aircraft),
        defender=", ".join(state.stacks.get(raid.hex, ())),
        odds=f"Needs {raid.needed} or more",
        modifiers=raid.modifiers,
        dice=(raid.die,),
        result=f"{capital(effect)}.",
    )
    roll = f"{raid.die} ({modified(raid.modifiers)})" if raid.modifiers else str(raid.die)
    return Told(
        f"The {ADJECTIVES[raid.side]} raid on {combat.place} rolled {roll}, "
        f"needing {raid.needed}: {effect}.",
        combat=combat,
    )


def _on_land(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.Attacked(_, hex, attackers, defenders):
            return Told(f"{listed(attackers)} attacked {listed(defenders)} in {place(state, hex)}.")
        case f.AttackPlanned():
            return _plan(fact)
        case f.MarkerSpent(side, source):
            spent = f"{_who(side)} spent a marker from the {source.title()}"
            return Told(f"{spent} to fight on the cyber table.")
        case f.CombatRolled():
            return _battle(state, fact)
        case f.LossesOwed(side, count):
            return Told(f"{_who(side)} had to give up at least {counted(count, 'unit')}.")
        case f.Held(units, "2.6"):
            return Told(f"{listed(units)} could not leave its post.", "aftermath")
        case f.Held(units):
            return Told(f"{listed(units)} stood fast.", "aftermath")
        case f.Reduced(unit):
            return Told(f"{unit} lost a step.", "aftermath")
        case f.Eliminated(unit, _, rule, permanent):
            trapped = ", with nowhere to retreat," if rule in ("9.2", "11.1") else ""
            lasting = " for good" if permanent else ""
            return Told(f"{unit}{trapped} was eliminated{lasting}.", "aftermath")
        case f.Retreated(unit, origin, hex):
            trail = Trail(state.board.sides[unit], (origin, hex), forced=True)
            return Told(f"{unit} fell back to {place(state, hex)}.", "aftermath", trail=trail)
        case f.Advanced(unit, origin, hex):
            trail = Trail(state.board.sides[unit], (origin, hex))
            return Told(f"{unit} advanced into {place(state, hex)}.", "aftermath", trail=trail)
    return None


def _plan(plan: f.AttackPlanned) -> Told:
    aims = []
    if bid := plan.bid:
        lead = "" if bid.lead is None else f" for a lead of {bid.lead}"
        keep = f" while keeping {bid.keep}" if bid.keep else ""
        aims.append(
            f"to bid up to {counted(bid.max, 'marker')}{lead}{keep}" if bid.max else "not to bid"
        )
    if plan.table:
        aims.append(f"to use the {plan.table} table")
    if plan.advance is not None:
        aims.append(f"to advance {listed(plan.advance)}" if plan.advance else "not to advance")
    return Told(f"{_who(plan.side)} secretly planned {listed(aims)}.")


def _battle(state: State, roll: f.CombatRolled) -> Told:
    strengths = f"{roll.attack} against {roll.defence}"
    result = f"{RESULTS[roll.result]} ({roll.result})"
    combat = Combat(
        kind=f"{ADJECTIVES[roll.side]} attack",
        hex=roll.hex,
        place=place(state, roll.hex),
        attacker=", ".join(roll.attackers),
        defender=", ".join(roll.defenders),
        odds=f"{strengths}: {column(roll.odds)}",
        modifiers=roll.shifts,
        resolved_on=f"{column(roll.column)}, {roll.table} table",
        dice=(roll.die,),
        result=f"{capital(result)}.",
    )
    odds = f"At {strengths} the odds were {column(roll.odds)}"
    if roll.shifts:
        change = "and stayed there" if roll.column == roll.odds else f"then {column(roll.column)}"
        odds += f", {change} after shifts ({modified(roll.shifts)})"
    return Told(f"{odds}. A {roll.die} on the {roll.table} table: {result}.", combat=combat)
