"""The facts of fighting, as sentences and as rows of the table of combats."""

from collections.abc import Sequence

from engine.table.core.types import Fact, Modifier
from engine.table.title.presentation import Combat, Told, listed
from engine.titles.beartrap import facts as f
from engine.titles.beartrap.hits import BATTERY_CF
from engine.titles.beartrap.names import OBSTACLES, all_named, named, place
from engine.titles.beartrap.state import State

_MISSIONS = {
    "laid": "the fire came down",
    "failed": "the mission failed",
    "exhausted": "the mission failed, and no more may be fired",
}


def tell_fighting(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.Fired():
            return _shot(state, fact)
        case f.Assaulted():
            return _assault(state, fact)
        case f.Bombarded():
            return _bombardment(state, fact)
        case f.BuratinoRolled():
            return _rockets(state, fact)
        case f.InterdictionLaid():
            return _interdiction(state, fact)
        case f.ShellingRolled():
            return _shelling(state, fact)
        case f.ClearingRolled():
            return _clearing(state, fact)
        case f.SniperSupported(unit):
            return Told(f"{named(state, unit)} took aim in support of the others.")
        case f.Spotted(unit, hex):
            return Told(f"{named(state, unit)} called fire on {place(state, hex)}.")
    return _aftermath(state, fact)


def _aftermath(state: State, fact: Fact) -> Told | None:
    match fact:
        case f.StatusChanged(unit, status):
            text = f"{named(state, unit)} became {status}."
        case f.Eliminated(unit):
            text = f"{named(state, unit)} was eliminated."
        case f.ObstacleRemoved(hex, obstacle):
            text = f"The {OBSTACLES[obstacle]} in {hex} was cleared."
        case f.WreckLeft(hex):
            text = f"A wreck blocked {hex}."
        case f.Rubbled(hex):
            text = f"{place(state, hex)} was reduced to rubble."
        case f.PressRolled(hex, distance, modifiers, die, reported):
            text = (
                f"The press {'reported' if reported else 'missed'} the ruin of {hex}: "
                f"{_roll(die, modifiers)}, needing {distance} or more."
            )
        case _:
            return None
    return Told(text, "aftermath")


def _total(die: int, modifiers: Sequence[Modifier]) -> str:
    return str(die + sum(each.value for each in modifiers)) if modifiers else ""


def _roll(die: int, modifiers: Sequence[Modifier], kind: str = "d10") -> str:
    terms = "".join(f", {each.value:+} {each.reason} ({each.rule})" for each in modifiers)
    return f"{kind} {die}{terms}" + f", making {_total(die, modifiers)}" * bool(modifiers)


def _row(
    state: State,
    fact: f.Fired | f.Assaulted | f.BuratinoRolled | f.InterdictionLaid,
    kind: str,
    parties: tuple[str, str],
    odds: str,
    result: str,
    more_dice: tuple[int, ...] = (),
) -> Combat:
    return Combat(
        kind=kind,
        hex=fact.hex,
        place=place(state, fact.hex),
        attacker=parties[0],
        defender=parties[1],
        odds=odds,
        modifiers=fact.modifiers,
        resolved_on="" if fact.die is None else _total(fact.die, fact.modifiers),
        dice=() if fact.die is None else (fact.die, *more_dice),
        result=result,
    )


def _bare_row(
    state: State, hex: str, kind: str, parties: tuple[str, str], odds: str, die: int, result: str
) -> Combat:
    """For a die that nothing modifies."""
    return Combat(
        kind=kind,
        hex=hex,
        place=place(state, hex),
        attacker=parties[0],
        defender=parties[1],
        odds=odds,
        modifiers=(),
        dice=(die,),
        result=result,
    )


def _shot(state: State, shot: f.Fired) -> Told:
    firer, target = named(state, shot.unit), named(state, shot.target)
    reach = "off map" if shot.range is None else f"range {shot.range}"
    text = (
        f"{firer} {'shelled' if shot.indirect else 'fired at'} {target} in "
        f"{place(state, shot.hex)} from {f'{shot.origin}, ' if shot.origin else ''}{reach}: "
        f"{_roll(shot.die, shot.modifiers)}, against CF {shot.cf}: "
    )
    result = f"Hit: {shot.result}" if shot.hit else "Miss"
    if shot.effect_die is not None:
        effect = _roll(shot.effect_die, shot.effect_modifiers, "d6")
        text += f"a hit. Effect {effect}: {shot.result}."
        result += f" ({effect})" * bool(shot.effect_modifiers)
    else:
        text += f"a hit, and {shot.result} outright." if shot.hit else "a miss."
    kind = "Indirect" if shot.indirect else "Fire"
    effects = () if shot.effect_die is None else (shot.effect_die,)
    odds = f"{reach}, CF {shot.cf}"
    return Told(text, combat=_row(state, shot, kind, (firer, target), odds, result, effects))


def _assault(state: State, fact: f.Assaulted) -> Told:
    attackers, defenders = all_named(state, fact.attackers), all_named(state, fact.defenders)
    target = f"{defenders} in " * bool(fact.defenders) + place(state, fact.hex, fact.level)
    if fact.die is None:
        how, result = "nobody could resist", "Unopposed"
    else:
        result = "Won" if fact.won else "Lost"
        how = f"{_roll(fact.die, fact.modifiers)}, against {fact.cf}: the assault was "
        how += result.lower()
    row = _row(state, fact, "Assault", (attackers, defenders), f"CF {fact.cf}", result)
    return Told(f"{attackers} assaulted {target}: {how}.", combat=row)


def _bombardment(state: State, fact: f.Bombarded) -> Told:
    firer = named(state, fact.unit)
    eyes = f"spotted by {named(state, fact.spotter)}" if fact.spotter else "unspotted"
    text = f"{firer} bombarded {place(state, fact.hex)}, {eyes}"
    if fact.scatter_die is None:
        return Told(f"{text}.")
    result = "Scattered" if fact.scattered else "On target"
    there = listed(state.at(fact.hex))
    row = _bare_row(
        state, fact.hex, "Scatter", (firer, there), "1-7 scatters", fact.scatter_die, result
    )
    return Told(f"{text}: d10 {fact.scatter_die} for scatter, {result.lower()}.", combat=row)


def _rockets(state: State, fact: f.BuratinoRolled) -> Told:
    what, result = "impact" if fact.impact else "blast", "Hit" if fact.hit else "Miss"
    parties = fact.unit, all_named(state, state.at(fact.hex))
    return Told(
        f"The {what} of {fact.unit}'s rockets in {place(state, fact.hex)}: "
        f"{_roll(fact.die, fact.modifiers)}, against CF {fact.cf}: a {result.lower()}.",
        combat=_row(state, fact, "Buratino", parties, f"{what}, CF {fact.cf}", result),
    )


def _interdiction(state: State, fact: f.InterdictionLaid) -> Told:
    odds, result = f"CF {BATTERY_CF}", fact.result.capitalize()
    return Told(
        f"{fact.unit} tried to interdict {place(state, fact.hex)}: "
        f"{_roll(fact.die, fact.modifiers)}, against {odds}: {_MISSIONS[fact.result]}.",
        combat=_row(state, fact, "Interdiction", (fact.unit, ""), odds, result),
    )


def _shelling(state: State, fact: f.ShellingRolled) -> Told:
    unit, odds = named(state, fact.unit), f"CF {BATTERY_CF // 2}"
    result = "Hit" if fact.hit else "Miss"
    return Told(
        f"{unit} ran into interdiction fire in {place(state, fact.hex)}: "
        f"d10 {fact.die}, against {odds}: a {result.lower()}.",
        combat=_bare_row(state, fact.hex, "Shelling", ("artillery", unit), odds, fact.die, result),
    )


def _clearing(state: State, fact: f.ClearingRolled) -> Told:
    unit, obstacle = named(state, fact.unit), OBSTACLES[state.obstacles.get(fact.hex, "block")]
    result = "Hit" if fact.hit else "Miss"
    return Told(
        f"{unit} fired at the {obstacle} in {place(state, fact.hex)}: "
        f"d10 {fact.die}, needing 1 to 4: a {result.lower()}.",
        combat=_bare_row(
            state, fact.hex, "Clearing", (unit, obstacle), "1-4 clears", fact.die, result
        ),
    )
