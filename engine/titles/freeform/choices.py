"""Simultaneous choices. None is seen until every seat that was named has sealed one."""

from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.hands import hand
from engine.titles.freeform.items import among
from engine.titles.freeform.state import State

RULE = "choices"


def check(view: State, side: Side, command: c.ChoiceCommand) -> c.ChoiceCommand:
    choice = view.choice
    if choice and (isinstance(command, c.CallChoice) or command.label != choice.label):
        waits = f"The choice {choice.label} waits for {' and '.join(view.yet_to_choose)}"
        raise Refusal(RULE, f"{waits}, and a game has one at a time.")
    if isinstance(command, c.CallChoice):
        return c.CallChoice(command.label, command.cup, _seats(view, command.seats, command.cup))
    if isinstance(command, c.CallOff):
        if side not in view.yet_to_choose:  # Or a seat could renew its own clock at will.
            raise Refusal(RULE, "Only a seat that has yet to choose can call a choice off.")
        return command
    if choice is None:
        _seats(view, (), command.cup)
    elif side not in view.yet_to_choose:
        raise Refusal(RULE, "You have chosen already, or were not named.")
    elif command.cup not in (None, choice.cup):
        raise Refusal(
            RULE, f"The choice is of {f'an item from {choice.cup}' if choice.cup else 'a text'}."
        )
    if cup := choice.cup if choice else command.cup:
        [item] = among([command.text], hand(view, side, cup), "In your hand")
        return c.Choose(command.label, item, cup)
    return command


def _seats(view: State, typed: tuple[str, ...], cup: str | None) -> tuple[Side, ...]:
    seats = tuple(dict.fromkeys(map(view.seat, typed))) or tuple(view.seats)
    if len(seats) < 2:
        raise Refusal(RULE, "A choice is made by two seats or more. For one, use seal.")
    if empty := [side for side in seats if cup and not view.cup(cup).holds.get(side)]:
        raise Refusal(RULE, f"{empty[0]} holds nothing from {cup} to choose.")
    return seats


def resolve(play: Play[State], side: Side, command: c.ChoiceCommand) -> None:
    state, label = play.state, command.label
    match command:
        case c.CallChoice(cup=cup, seats=seats):
            play.emit(f.ChoiceCalled(side, label, seats, cup))
        case c.CallOff():
            play.emit(f.ChoiceCalledOff(side, label))
        case c.Choose(text=text, cup=cup):
            if state.choice is None:
                play.emit(f.ChoiceCalled(side, label, tuple(state.seats), cup))
            play.emit(f.Chose(side, label))
            play.emit(f.Chose(side, label, text), side)
            if (choice := state.choice) and not state.yet_to_choose:
                play.consult_hidden()
                texts = tuple(choice.chosen[each] or "" for each in choice.seats)
                play.emit(f.ChoicesOpened(side, label, texts))
