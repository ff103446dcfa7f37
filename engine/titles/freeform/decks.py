"""Cups and decks: making them, adding to them, and drawing from them."""

from engine.table.core.types import Refusal, Side
from engine.table.game import EVERYTHING
from engine.table.title.play import Play
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.items import among, with_counts
from engine.titles.freeform.state import Cup, State

MOST_CUPS, MOST_ITEMS = 100, 1000


def check(state: State, command: c.DeckCommand) -> c.DeckCommand:
    if isinstance(command, c.MakeCup):
        if command.cup in state.cups or len(state.cups) == MOST_CUPS:
            raise Refusal("cups", f"Each cup needs a new name, and a game has {MOST_CUPS} at most.")
        check_room(Cup([], 0), with_counts(command.items).total())
        return command
    cup = state.cup(command.cup)
    match command:
        case c.Return():
            return c.Return(command.cup, among(command.items or cup.open, cup.open, "Lying open"))
        case c.Add():
            return _check_add(state, cup, command)
        case c.Draw(count=count, reshuffle=True) if count > cup.size + len(cup.open):
            raise Refusal("cups", f"The cup has {cup.size} left, and {len(cup.open)} lie open.")
        case c.Draw(count=count, reshuffle=False) | c.Look(count=count) if count > cup.size:
            more = "draw with reshuffling" if isinstance(command, c.Draw) else "look at fewer"
            raise Refusal("cups", f"The cup has {cup.size} left; return some, or {more}.")
    return command


def check_room(cup: Cup, count: int) -> None:
    held = cup.size + len(cup.open) + len(cup.removed) + sum(cup.holds.values())
    if not count or held + count > MOST_ITEMS:
        raise Refusal("cups", f"A cup holds from 1 to {MOST_ITEMS} items, wherever they are.")


def _check_add(state: State, cup: Cup, command: c.Add) -> c.Add:
    if len(command.items) == 1 and command.items[0].lower() in state.cups and not command.source:
        command = c.Add(command.cup, source=command.items[0].lower())
    if command.source is None:
        check_room(cup, with_counts(command.items).total())
        known = {item.casefold(): item for item in cup.removed}
        return c.Add(command.cup, tuple(known.get(each.casefold(), each) for each in command.items))
    source = state.cup(command.source)
    if command.items or source is cup or not source.size:
        raise Refusal("cups", "Add either some items, or all of another cup that is not empty.")
    if any(source.holds.values()):
        message = f"To move all of {command.source} would show what is in the hands drawn from it."
        raise Refusal("cups", f"{message} Play those items, or put them back, first.")
    check_room(cup, source.size)
    return command


def resolve(play: Play[State], side: Side, command: c.DeckCommand) -> None:
    name, cups = command.cup, play.state.cups
    match command:
        case c.MakeCup(items=items):
            play.emit(f.CupMade(side, name, tuple(with_counts(items).elements())))
        case c.Return(items=items):
            play.emit(f.Returned(side, name, items))
        case c.Add(items=items, source=source):
            added = cups[source].items if source else with_counts(items).elements()
            play.emit(f.Added(side, name, tuple(added), source))
        case c.Shuffle():
            play.emit(f.Shuffled(side, name))
        case c.Look(count=count):
            seen = _next_items(play, name, count, secretly=True)
            play.emit(f.Looked(side, name, count))
            play.emit(f.Looked(side, name, count, seen), side)
        case c.Draw(count=count, secretly=secretly):
            pile, first = tuple(cups[name].open), min(count, cups[name].size)
            if first:
                _draw(play, side, name, first, secretly)
            if count > first:
                play.emit(f.Returned(side, name, pile))
                _draw(play, side, name, count - first, secretly)


def _draw(play: Play[State], side: Side, name: str, count: int, secretly: bool) -> None:
    items = _next_items(play, name, count, secretly)
    if secretly:
        play.emit(f.DrewSecretly(side, name, count))
        play.emit(f.Held(side, name, items), side)
    else:
        play.emit(f.Drew(side, name, items))


def _next_items(play: Play[State], name: str, count: int, secretly: bool) -> tuple[str, ...]:
    """Beside its item, a roll would tell how many earlier ones are gone from the cup. So while
    any are hidden, only the judge reads the roll until the game is opened."""
    cup = play.state.cups[name]
    if hidden := secretly or cup.has_secrets:
        play.consult_hidden()
    left, top = list(cup.items), cup.top[:count]
    for item in cup.top:
        left.remove(item)
    return *top, *at_random(play, left, count - len(top), f"a draw from {name}", hidden)


def at_random(
    play: Play[State], left: list[str], count: int, purpose: str, hidden: bool
) -> list[str]:
    audience = EVERYTHING if hidden else None
    return [left.pop(play.roll(1, len(left), purpose, audience) - 1) for _ in range(count)]
