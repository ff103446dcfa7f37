"""What each fact does to the state. No rule is decided here."""

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.title.changes import Changes
from engine.titles.visegrad import facts as f
from engine.titles.visegrad.nations import ALLIES
from engine.titles.visegrad.state import AirCombat, Battle, Mission, State

apply: Changes[State] = Changes()
apply.nothing(f.InterventionRolled, f.VictoryRolled)


def put(state: State, id: str, hex: Hex | None) -> None:
    unit = state.units[id]
    if unit.hex is not None:
        state.stacks[unit.hex].remove(id)
        if not state.stacks[unit.hex]:
            del state.stacks[unit.hex]
    unit.hex = hex
    if hex is not None:
        unit.status = "on-map"
        state.stacks.setdefault(hex, []).append(id)


def _set_level(state: State, side: Side, level: int) -> None:
    forces = state.forces[side]
    forces.track += forces.level - level
    forces.level, forces.sealed = level, None


def _settle_retreat(state: State, id: str) -> None:
    if state.battle and id in state.battle.retreating:
        state.battle.retreating.remove(id)


@apply.on(f.TurnBegan)
def _turn(state: State, fact: f.TurnBegan) -> None:
    state.turn = fact.turn
    for forces in state.forces.values():
        for air in forces.air.values():
            air.ready, air.used = air.ready + air.used, 0


@apply.on(f.PhaseBegan)
def _phase(state: State, fact: f.PhaseBegan) -> None:
    if fact.side != state.side:
        state.moved, state.arrived, state.fought = [], [], []
    if state.phase == "movement":
        state.interdicted = []
    state.phase, state.side, state.acted = fact.phase, fact.side, False
    for forces in state.forces.values():
        forces.steps = forces.air_points = 0


@apply.on(f.Deployed)
def _deployed(state: State, fact: f.Deployed) -> None:
    put(state, fact.unit, fact.hex)


@apply.on(f.LoyaltyTested)
def _loyalty(state: State, fact: f.LoyaltyTested) -> None:
    if fact.defected:
        put(state, fact.unit, None)
        state.units[fact.unit].status = "gone"
        state.units[fact.unit].defected = True


@apply.on(f.CyberSealed)
def _sealed(state: State, fact: f.CyberSealed) -> None:
    state.forces[fact.side].sealed = fact


@apply.on(f.CyberShown)
def _shown(state: State, fact: f.CyberShown) -> None:
    for side, level in fact.levels.items():
        _set_level(state, side, level)


@apply.on(f.CyberLowered)
def _lowered(state: State, fact: f.CyberLowered) -> None:
    _set_level(state, fact.side, fact.level)


@apply.on(f.ReplacementsReceived)
def _received(state: State, fact: f.ReplacementsReceived) -> None:
    forces = state.forces[fact.side]
    forces.steps, forces.air_points = fact.steps, fact.air_points


@apply.on(f.Restored)
def _restored(state: State, fact: f.Restored) -> None:
    state.units[fact.unit].reduced = False
    state.forces[state.board.sides[fact.unit]].steps -= 1
    state.acted = True


@apply.on(f.Rebuilt)
def _rebuilt(state: State, fact: f.Rebuilt) -> None:
    put(state, fact.unit, fact.hex)
    state.units[fact.unit].reduced = fact.steps == 1
    state.forces[state.board.sides[fact.unit]].steps -= fact.steps
    state.acted = True


@apply.on(f.Bought)
def _bought(state: State, fact: f.Bought) -> None:
    forces = state.forces[fact.side]
    forces.air_points -= fact.count
    if fact.item == "cyber":
        forces.track += fact.count
    else:
        forces.air[fact.item].ready += fact.count
    state.acted = True


@apply.on(f.Flew)
def _flew(state: State, fact: f.Flew) -> None:
    air = state.forces[fact.side].air[fact.aircraft]
    air.ready, air.used = air.ready - 1, air.used + 1
    if fact.mission == "interdiction":
        state.missions.append(Mission(fact.hex, fact.side, fact.aircraft))
    elif fact.mission == "interception":
        next(each for each in state.missions if each.hex == fact.hex).interceptor = fact.aircraft
    else:
        state.the_battle.air[fact.side] = fact.aircraft
    state.acted = True


@apply.on(f.AirCombatBegan)
def _air_combat(state: State, fact: f.AirCombatBegan) -> None:
    bids = dict.fromkeys(fact.aircraft, 0)
    state.air_combat = AirCombat(fact.hex, fact.first, dict(fact.aircraft), bids)


@apply.on(f.MarkerBid)
def _bid(state: State, fact: f.MarkerBid) -> None:
    state.forces[fact.side].track -= 1
    state.the_air_combat.bids[fact.side] += 1
    state.the_air_combat.last_bidder = fact.side


@apply.on(f.BidPassed)
def _passed(state: State, fact: f.BidPassed) -> None:
    state.the_air_combat.passed.append(fact.side)


@apply.on(f.AirCombatFought)
def _fought(state: State, fact: f.AirCombatFought) -> None:
    state.air_combat = None
    winners = {each.side: each.aircraft for each in fact.sorties if each.outcome == "won"}
    for sortie in fact.sorties:
        if sortie.outcome == "lost":
            state.forces[sortie.side].air[sortie.aircraft].used -= 1
    if state.battle:
        state.battle.air = winners
    elif state.missions[0].side in winners:
        state.missions[0].interceptor = None
    else:
        del state.missions[0]


@apply.on(f.InterdictionRolled)
def _interdicted(state: State, fact: f.InterdictionRolled) -> None:
    del state.missions[0]
    state.interdicted += fact.units


@apply.on(f.Moved, f.Landed)
def _moved(state: State, fact: f.Moved | f.Landed) -> None:
    if state.units[fact.unit].hex is None:
        state.arrived.append(fact.unit)
    if path := fact.path if isinstance(fact, f.Moved) else (fact.hex,):
        put(state, fact.unit, path[-1])
    state.moved.append(fact.unit)
    state.acted = True


@apply.on(f.CityTaken)
def _taken(state: State, fact: f.CityTaken) -> None:
    state.control[fact.hex] = fact.side


@apply.on(f.CentreWrecked)
def _wrecked(state: State, fact: f.CentreWrecked) -> None:
    state.wrecked.append(fact.hex)


@apply.on(f.CountryViolated)
def _violated(state: State, fact: f.CountryViolated) -> None:
    state.violated.append(fact.country)


@apply.on(f.ItalyAlarmed)
def _alarmed(state: State, fact: f.ItalyAlarmed) -> None:
    state.italy_alarmed = True


@apply.on(f.SupplyWidened)
def _widened(state: State, fact: f.SupplyWidened) -> None:
    state.wider_supply = True


@apply.on(f.CutOff, f.Resupplied)
def _supply(state: State, fact: f.CutOff | f.Resupplied) -> None:
    for id in fact.units:
        state.units[id].out_of_supply = isinstance(fact, f.CutOff)


@apply.on(f.AirDropped)
def _dropped(state: State, fact: f.AirDropped) -> None:
    cas = state.forces[fact.side].air["cas"]
    cas.ready -= 1
    cas.limit -= fact.permanent
    for id in fact.units:
        state.units[id].out_of_supply = False
    state.acted = True


@apply.on(f.Attacked)
def _attacked(state: State, fact: f.Attacked) -> None:
    state.battle = Battle(fact)
    state.fought += [*fact.attackers, *fact.defenders]
    state.acted = True


@apply.on(f.AttackPlanned)
def _planned(state: State, fact: f.AttackPlanned) -> None:
    state.the_battle.plan = fact


@apply.on(f.MarkerSpent)
def _spent(state: State, fact: f.MarkerSpent) -> None:
    if fact.source == "track":
        state.forces[fact.side].track -= 1
    else:
        state.forces[fact.side].level -= 1


@apply.on(f.CombatRolled)
def _rolled(state: State, fact: f.CombatRolled) -> None:
    state.the_battle.result = fact.result


@apply.on(f.LossesOwed)
def _losses(state: State, fact: f.LossesOwed) -> None:
    state.the_battle.losses[fact.side] = fact.count


@apply.on(f.RetreatOwed)
def _retreats(state: State, fact: f.RetreatOwed) -> None:
    state.the_battle.retreating += fact.units


@apply.on(f.Held)
def _held(state: State, fact: f.Held) -> None:
    state.the_battle.held = True
    for id in fact.units:
        _settle_retreat(state, id)


@apply.on(f.Reduced)
def _reduced(state: State, fact: f.Reduced) -> None:
    state.units[fact.unit].reduced = True


@apply.on(f.Eliminated)
def _eliminated(state: State, fact: f.Eliminated) -> None:
    put(state, fact.unit, None)
    unit, side = state.units[fact.unit], state.board.sides[fact.unit]
    unit.status, unit.out_of_supply = "gone" if fact.permanent else "eliminated", False
    _settle_retreat(state, fact.unit)
    if state.battle and state.battle.losses.get(side):
        state.battle.losses[side] -= 1


@apply.on(f.Retreated, f.Advanced)
def _stepped(state: State, fact: f.Retreated | f.Advanced) -> None:
    put(state, fact.unit, fact.hex)
    _settle_retreat(state, fact.unit)


@apply.on(f.CombatEnded)
def _ended(state: State, fact: f.CombatEnded) -> None:
    state.battle = None


@apply.on(f.Intervened)
def _intervened(state: State, fact: f.Intervened) -> None:
    state.intervened.append(fact.nation)
    for id in fact.units:
        state.units[id].due = fact.turn
    air = state.forces[ALLIES].air
    for each, count in (air["cas"], fact.cas), (air["sac"], fact.sac):
        each.limit, each.ready = each.limit + count, each.ready + count
