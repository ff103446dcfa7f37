"""10.4 Replacements, as night falls."""

from collections.abc import Collection, Iterable

from engine.grid.hexes import Hex
from engine.table.core.types import Command, Decision, Side
from engine.table.title.play import Play
from engine.titles.beartrap.commands import End, Place
from engine.titles.beartrap.facts import Replaced
from engine.titles.beartrap.placing import Placing
from engine.titles.beartrap.spotting import leaders
from engine.titles.beartrap.state import State
from engine.titles.beartrap.terms import CHECHENS, RUSSIA, SIDES, enemy

_REPLACEABLE = ("infantry", "heavy-weapons", "rpg", "sniper", "leader")
_BLOCK = "road block"


def replace_losses(play: Play[State]) -> None:
    for side in SIDES:
        _replace(play, side)
    if Replacements().waiting(play.state):
        play.ask(RUSSIA, Replacements.kind)


def _replace(play: Play[State], side: Side) -> None:
    state = play.state
    buildings = sum(
        all(state.control[hex] == side and not state.at(hex, side=enemy(side)) for hex in hexes)
        for hexes in state.board.buildings.values()
    )
    die = play.d6(f"replacements for {side}")
    dead = [u for u in state.those("eliminated", side) if state.counter(u).type in _REPLACEABLE]
    drawn = lost = sorted(dead + [_BLOCK] * (state.blocks_lost if side == CHECHENS else 0))
    if die + buildings < len(lost):
        drawn = [
            lost.pop(play.roll(1, len(lost), "a replacement") - 1) for _ in range(die + buildings)
        ]
    units = tuple(each for each in drawn if each != _BLOCK)
    play.emit(Replaced(side, die, buildings, units, drawn.count(_BLOCK)))


class Replacements(Placing):
    kind = "replacements"
    rule = "10.4"
    where = "with or beside a leader, in a hex free of the enemy"

    def waiting(self, view: State) -> list[str]:
        return [unit for unit in view.those("waiting", RUSSIA) if view.pieces[unit].replacement]

    def area(self, view: State) -> Collection[Hex]:
        near = (view.board.grid.within(view.hex_of(each), 1) for each in leaders(view, RUSSIA))
        return {hex for hexes in near for hex in hexes if not view.at(hex, side=CHECHENS)}

    def prompt(self, view: State, decision: Decision) -> str:
        return (
            f"Place any of {', '.join(self.waiting(view))} with or beside a leader, then end "
            "replacements. The rest enter from the west on their own chits."
        )

    def candidates(self, view: State, decision: Decision) -> Iterable[Command]:
        return [End("replacements")]

    def check(self, view: State, decision: Decision, command: Command) -> Command:
        return self.check_place(view, command) if isinstance(command, Place) else command

    def resolve(self, play: Play[State], decision: Decision, command: Command) -> None:
        if isinstance(command, Place):
            self.put(play, command)
        if isinstance(command, End) or not self.waiting(play.state):
            play.close(RUSSIA)
