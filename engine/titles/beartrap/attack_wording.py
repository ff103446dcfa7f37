"""An attack as a report tells it: in a clause, and at length with all that the dice could bring."""

from collections.abc import Sequence

from engine.table.core.types import Fact, Modifier
from engine.table.title.presentation import counted, listed
from engine.table.title.reporting import Attack, Chance, Odds, faces
from engine.titles.beartrap import facts as f
from engine.titles.beartrap.hits import after_hit, kills
from engine.titles.beartrap.names import all_named, named
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import RUSSIA

_D10, _D6 = range(10), range(1, 7)
#: The reason of a modifier, and how a shot that has it is told.
_ANGLES = {
    "from the rear": "from the rear",
    "from the flank": "in the flank",
    "target below": "from above",
}


def attack(state: State, fact: Fact) -> Attack | None:
    match fact:
        case f.Fired(unit=unit, target=target, origin=origin):
            reasons = " ".join(each.reason for each in fact.modifiers)
            angle = next((f" {words}" for cause, words in _ANGLES.items() if cause in reasons), "")
            verb = "shelled" if fact.indirect else "caught" if angle and fact.hit else "fired on"
            words = f"{named(state, unit)} {verb} {named(state, target)}{angle}"
            side = state.pieces[unit].side
            return Attack(side, (unit,), (target,), (origin,) if origin else (), words, "hit")
        case f.Assaulted(side=side, attackers=attackers, defenders=defenders) if defenders:
            origins = tuple(filter(None, map(state.where, attackers)))
            words = f"{all_named(state, attackers)} assaulted {all_named(state, defenders)}"
            return Attack(side, attackers, defenders, origins, words)
        case f.BuratinoRolled(unit=unit, hex=hex) if there := tuple(state.at(hex)):
            words = f"the rockets of {unit} fell on {all_named(state, there)}"
            return Attack(RUSSIA, (unit,), there, (), words, "hit")
    return None


def odds(state: State, fact: Fact) -> Odds | None:
    match fact:
        case f.Fired() if all(state.pieces[each].counter for each in (fact.unit, fact.target)):
            return _shot(state, fact)
        case f.Assaulted(die=int(die)):
            return _assault(state, fact, die)
    return None


def _shot(state: State, shot: f.Fired) -> Odds:
    firer, victim, target = state.counter(shot.unit), state.counter(shot.target), shot.target
    hits, misses = _split(shot.cf, shot.modifiers)
    fatal = [die for die in _D6 if kills(firer, victim, die)]
    lesser = [die for die in _D6 if die not in fatal]
    riders = [each for each in state.with_passengers([target]) if each != target]
    aboard = f", with {listed(riders)} aboard" if riders else ""
    status, killed = after_hit(state.pieces[target].status, firer.heavy), "eliminated"
    chances = [
        Chance(
            faces(hits) + f", then {faces(effects)}" * (len(effects) < len(_D6)),
            len(hits) * len(effects) / (len(_D10) * len(_D6)),
            meaning,
            shot.hit and (shot.result == killed) == (effects is fatal),
        )
        for effects, meaning in (
            (fatal, f"A kill: {target} is destroyed{aboard}."),
            (lesser, f"A hit, but {target} survives, {status}."),
        )
        if hits and effects
    ]
    if misses:
        meaning = f"A miss: {target} is unharmed."
        chances.append(Chance(faces(misses), len(misses) / len(_D10), meaning, not shot.hit))
    reach = "from off the map"
    if shot.range is not None:
        reach = f"at {counted(shot.range, 'hex', 'hexes')}" if shot.range else "in the same hex"
    effect = f", and the die for its effect a {shot.effect_die}" * (shot.effect_die is not None)
    account = (
        f"{named(state, shot.unit)} opened fire {reach} on {named(state, target)}{aboard}. "
        f"{_needs(shot.cf, shot.modifiers, hits, 'hit')} The roll was {shot.die}{effect}."
    )
    return Odds(account, chances)


def _assault(state: State, fact: f.Assaulted, die: int) -> Odds:
    wins, losses = _split(fact.cf, fact.modifiers)
    ways = (
        (wins, f"The assault wins: the end of {listed(fact.defenders)}.", fact.won),
        (losses, f"It is thrown back: the end of {listed(fact.attackers)}.", not fact.won),
    )
    account = (
        f"{all_named(state, fact.attackers)} closed with {all_named(state, fact.defenders)}, and "
        f"the loser would be wiped out. {_needs(fact.cf, fact.modifiers, wins, 'win')} "
        f"The roll was {die}."
    )
    chances = [
        Chance(faces(dice), len(dice) / len(_D10), meaning, happened)
        for dice, meaning, happened in ways
        if dice
    ]
    return Odds(account, chances)


def _split(cf: int, modifiers: Sequence[Modifier]) -> tuple[list[int], list[int]]:
    """The faces that succeed, and the others."""
    most = cf - sum(each.value for each in modifiers)
    return [die for die in _D10 if die <= most], [die for die in _D10 if die > most]


def _needs(cf: int, modifiers: Sequence[Modifier], good: Sequence[int], verb: str) -> str:
    helps = listed(f"{each.reason} ({each.value})" for each in modifiers if each.value < 0)
    harms = listed(f"{each.reason} (+{each.value})" for each in modifiers if each.value > 0)
    terms = [f"In its favour: {helps}."] * any(each.value < 0 for each in modifiers)
    terms += [f"Against it: {harms}."] * any(each.value > 0 for each in modifiers)
    need = f"it took {faces(good)} on the ten-sided die to {verb}" if good else "no roll would do"
    if len(good) == len(_D10):
        need = f"any roll would {verb}"
    return " ".join([*terms, f"With a factor of {cf}, {need}."])
