"""What a judge can correct: whose turn it is, cups and counters. The board is the players' own."""

import re

from engine.table.core.types import Corrected, Refusal
from engine.table.title.corrections import Corrections, one_of
from engine.titles.freeform import counters, decks
from engine.titles.freeform.items import among
from engine.titles.freeform.state import Cup, State
from engine.titles.freeform.turns import ask

_OF_A_CUP = "hand", "add", "return", "open", "remove"


def _check(state: State, fact: Corrected) -> Corrected:
    setting = one_of(fact.setting, ["seat", "value", *_OF_A_CUP])
    if setting == "seat":
        return Corrected(one_of(fact.subject, ["turn"]), setting, one_of(fact.value, state.seats))
    if setting == "value":
        name = counters.named(state, fact.subject)
        if name is None or not re.fullmatch("[+-]?[0-9]{1,6}", fact.value):
            raise Refusal("disputes", "Name a counter of this game, and a whole number.")
        return Corrected(name, setting, str(int(fact.value)))
    cup = state.cup(name := fact.subject.lower())
    if setting == "hand":
        if state.choice and state.choice.cup == name:
            raise Refusal("disputes", "A choice from that cup is open. A seat can call it off.")
        holders = [side for side, count in cup.holds.items() if count]
        return Corrected(name, setting, one_of(fact.value, holders, "a seat that holds some"))
    if setting == "add":
        decks.check_room(cup, 1)
        return Corrected(name, setting, fact.value)
    there = [item for pile in _sources(cup, setting) for item in pile]
    where = "Lying open, out of play or, while nothing of it is hidden, in the cup"
    return Corrected(name, setting, *among([fact.value], there, where))


def _sources(cup: Cup, setting: str) -> list[list[str]]:
    """Where an item is looked for, in this order."""
    inside = [] if cup.has_secrets else cup.items
    piles = {"return": [cup.open, cup.removed], "open": [cup.removed, inside]}
    return piles.get(setting, [cup.open, inside])


def _apply(state: State, fact: Corrected) -> None:
    setting, value = fact.setting, fact.value
    if setting == "seat":
        state.side = value
    elif setting == "value":
        state.counters[fact.subject] = int(value)
    elif setting == "hand":
        state.cups[fact.subject].return_hand(value)
    else:
        _move(state.cups[fact.subject], setting, value)


def _move(cup: Cup, setting: str, item: str) -> None:
    if setting != "add":
        pile = next(each for each in _sources(cup, setting) if item in each)
        pile.remove(item)
        cup.size -= pile is cup.items
    if setting in ("add", "return"):
        cup.take_in([item], 1)
    else:
        (cup.open if setting == "open" else cup.removed).append(item)


CORRECTIONS = Corrections(check=_check, apply=_apply, settle=ask)
