"""What a seat can do with the items that it, or another, holds."""

from collections import Counter

from msgspec.structs import replace

from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.decks import at_random
from engine.titles.freeform.items import among
from engine.titles.freeform.state import State


def hand(view: State, side: Side, cup: str) -> list[str]:
    """Less any item that is sealed as a choice."""
    items, choice = list(view.cup(cup).hands.get(side, ())), view.choice
    if choice and choice.cup == cup and (chosen := choice.chosen.get(side)):
        items.remove(chosen)
    return items


def check(view: State, side: Side, command: c.HandCommand) -> c.HandCommand:
    own = hand(view, side, command.cup)
    match command:
        case c.Pick():
            return _check_pick(view, side, command)
        case c.Remove():
            there = [*view.cups[command.cup].open, *own]
            return replace(command, items=among(command.items, there, "Lying open or in your hand"))
        case c.Give(to=str(to)) | c.Display(to=str(to)):
            if (seat := view.seat(to)) == side:
                raise Refusal("seats", "Name another seat than your own.")
            command = replace(command, to=seat)
    named = command.items or (own if isinstance(command, c.Display) else ())
    return replace(command, items=among(named, own, "In your hand"))


def _check_pick(view: State, side: Side, command: c.Pick) -> c.Pick:
    of, choice = view.seat(command.of), view.choice
    if command.count > (held := view.cups[command.cup].holds.get(of, 0)):
        raise Refusal("cups", f"{of} holds {held or 'none'} from {command.cup}.")
    if of == side and command.secretly:
        raise Refusal("cups", "From your own hand you can pick only to the open pile.")
    if choice and choice.cup == command.cup and of in choice.seats:
        raise Refusal(
            "choices", f"{of} has a part in the choice {choice.label}, which is not open."
        )
    return replace(command, of=of)


def resolve(play: Play[State], side: Side, command: c.HandCommand) -> None:
    name, cup = command.cup, play.state.cups[command.cup]
    if isinstance(command, c.Remove):
        held = Counter(command.items) - Counter(cup.open)
        if held:
            play.consult_hidden()
        lying = Counter(command.items) - held
        play.emit(f.Removed(side, name, tuple(lying.elements()), tuple(held.elements())))
        return
    play.consult_hidden()
    match command:
        case c.Show(items=items):
            play.emit(f.Shown(side, name, items))
        case c.Display(items=items, to=None):
            play.emit(f.Displayed(side, name, len(items), None, items))
        case c.Display(items=items, to=to):
            play.emit(f.Displayed(side, name, len(items), to))
            play.emit(f.Displayed(side, name, len(items), to, items), to)
        case c.Give(items=items, to=to, secretly=secretly):
            play.emit(f.Gave(side, name, to, len(items), () if secretly else items))
            _pass_on(play, name, items, side, to)
        case c.PutBack(items=items, secretly=secretly):
            play.emit(f.WentBack(side, name, len(items), () if secretly else items))
            play.emit(f.Parted(side, name, items), side)
        case c.Pick(of=of, count=count, secretly=secretly):
            purpose = f"a pick from the hand of {of}"
            items = tuple(at_random(play, sorted(cup.hands[of]), count, purpose, hidden=True))
            play.emit(f.Picked(side, name, of, count, () if secretly else items))
            if secretly:
                _pass_on(play, name, items, of, side)


def _pass_on(play: Play[State], cup: str, items: tuple[str, ...], giver: Side, to: Side) -> None:
    play.emit(f.Parted(giver, cup, items), giver)
    play.emit(f.Held(to, cup, items), to)


def return_all(play: Play[State], side: Side) -> None:
    for name, cup in play.state.cups.items():
        if cup.holds.get(side):
            play.emit(f.HandReturned(side, name))
