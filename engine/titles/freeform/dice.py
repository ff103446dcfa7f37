"""Rolls of the dice."""

import re

from engine.table.core.types import Refusal, Side
from engine.table.title.play import Play
from engine.titles.freeform import commands as c
from engine.titles.freeform import facts as f
from engine.titles.freeform.state import State

MOST_DICE, MOST_FACES = 100, 1000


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
