"""A game sorted into its turns, with what a report tells of each."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.chronicle import Chronicle, Moment
from engine.table.scene import Group
from engine.table.telling import Combat, Piece, Tally, Told, Trail


class Fight(NamedTuple):
    seq: int
    combat: Combat
    aftermath: list[str]


class Remark(NamedTuple):
    seq: int
    introduction: str
    text: str


@dataclass
class Chapter:
    heading: str
    events: list[str] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    # The position as the chapter closes.
    stage: str = ""
    counters: list[Group] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    score: list[Tally] = field(default_factory=list)

    @property
    def marks(self) -> dict[Hex, int]:
        """A number for each hex that was fought over, however often."""
        hexes = dict.fromkeys(fight.combat.hex for fight in self.fights)
        return {hex: n for n, hex in enumerate(hexes, 1)}

    def add(self, moment: Moment, told: Told) -> None:
        if moment.note is not None:
            self.remarks.append(Remark(moment.entry.seq, told.text, moment.note))
        if told.trail and len(told.trail.hexes) > 1:
            self.trails.append(told.trail)
        if told.combat:
            self.fights.append(Fight(moment.entry.seq, told.combat, []))
        if told.role == "aftermath" and self.fights:
            self.fights[-1].aftermath.append(told.text)
        elif told.role in ("event", "aftermath"):
            self.events.append(told.text)

    def close(self, chronicle: Chronicle) -> None:
        teller, state = chronicle.teller, chronicle.game.state
        self.stage = teller.stage(state)
        self.counters = list(teller.counters(state))
        self.pieces = list(teller.pieces(state))
        self.standing = list(teller.standing(state))
        self.score = list(teller.score(state))


def chapters(chronicle: Chronicle) -> list[Chapter]:
    """The set-up, then each turn. Whatever was taken back is left out."""
    found = [Chapter("Set-up")]
    for moment in chronicle:
        if moment.told is None or moment.cancelled:
            continue
        if moment.told.role == "turn":
            found[-1].close(chronicle)
            found.append(Chapter(moment.told.text))
        else:
            found[-1].add(moment, moment.told)
    found[-1].close(chronicle)
    return found
