"""Dice, cups and decks."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.table.core.types import Refusal, Side
from engine.table.game import EVERYTHING
from engine.table.title.play import Play
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import Cup, State

MOST_DICE, MOST_FACES = 100, 1000
MOST_CUPS, MOST_ITEMS = 100, 1000

CupCommand = c.MakeCup | c.Draw | c.Show | c.Return


def _dice(text: str) -> tuple[int, int, int]:
    count, faces, added = re.findall(c.DICE, text)[0]
    return int(count or 1), int(faces), int(added or 0)


def check_roll(command: c.Roll) -> None:
    count, faces, _ = _dice(command.dice)
    if not (1 <= count <= MOST_DICE and 2 <= faces <= MOST_FACES):
        raise Refusal("dice", f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_FACES} faces.")
    if not command.purpose.strip():
        raise Refusal("dice", "Say what the roll is for, before it is made.")


def roll(play: Play[State], side: Side, command: c.Roll) -> None:
    count, faces, added = _dice(command.dice)
    values = tuple(play.roll(1, faces, command.purpose) for _ in range(count))
    play.emit(f.Rolled(side, command.dice, command.purpose, values, sum(values) + added))


def _counted(items: Sequence[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for item in items:
        several = re.fullmatch(r"(.*\S) [x\u00d7]([0-9]{1,4})", item)
        found[several[1] if several else item] += int(several[2]) if several else 1
    return found


def check_cup(state: State, side: Side, command: CupCommand) -> CupCommand:
    if isinstance(command, c.MakeCup):
        if command.cup in state.cups or len(state.cups) == MOST_CUPS:
            raise Refusal("cups", f"Each cup needs a new name, and a game has {MOST_CUPS} at most.")
        if not 1 <= _counted(command.items).total() <= MOST_ITEMS:
            raise Refusal("cups", f"A cup holds from 1 to {MOST_ITEMS} items.")
        return command
    if (cup := state.cups.get(command.cup)) is None:
        raise Refusal("cups", f"There is no such cup. The cups: {', '.join(state.cups) or 'none'}.")
    if isinstance(command, c.Show):
        return c.Show(command.cup, _among(command.items, cup.hands.get(side, []), "In your hand"))
    if isinstance(command, c.Return):
        return c.Return(command.cup, _among(command.items or cup.open, cup.open, "Lying open"))
    if command.count > cup.size:
        raise Refusal("cups", f"The cup has {cup.size} left; draw no more, or return some.")
    return command


def _among(named: Sequence[str], there: Sequence[str], where: str) -> tuple[str, ...]:
    """The items as they are spelt there, whatever their letter case here."""
    left, found = list(there), []
    for name in named:
        if alike := [item for item in left if item.casefold() == name.casefold()]:
            found.append(name if name in alike else alike[0])
            left.remove(found[-1])
    if not found or len(found) < len(named):
        raise Refusal("cups", f"{where}: {', '.join(there) or 'nothing'}. Name some of those.")
    return tuple(found)


def use_cup(play: Play[State], side: Side, command: CupCommand) -> None:
    match command:
        case c.MakeCup(cup=name, items=items):
            play.emit(f.CupMade(side, name, tuple(_counted(items).elements())))
        case c.Show(cup=name, items=items):
            play.consult_hidden()
            play.emit(f.Shown(side, name, items))
        case c.Return(cup=name, items=items):
            play.emit(f.Returned(side, name, items))
        case c.Draw(cup=name, count=count, secretly=True):
            items = _pick(play, play.state.cups[name], command)
            play.emit(f.DrewSecretly(side, name, count))
            play.emit(f.Held(side, name, items), side)
        case c.Draw(cup=name):
            play.emit(f.Drew(side, name, _pick(play, play.state.cups[name], command)))


def _pick(play: Play[State], cup: Cup, command: c.Draw) -> tuple[str, ...]:
    """Beside its item, a roll would tell how many earlier ones are gone from the cup. So while
    any are in a hand, only the judge reads the roll until the game is opened."""
    hidden = command.secretly or any(cup.holds.values())
    if hidden:
        play.consult_hidden()
    left, purpose = list(cup.items), f"a draw from {command.cup}"
    audience = EVERYTHING if hidden else None
    return tuple(
        left.pop(play.roll(1, len(left), purpose, audience) - 1) for _ in range(command.count)
    )
