"""One turn of a game, with what a report tells of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.annals import Casualty, Deed, Fate, Gauge
from engine.table.chronicle import Chronicle, Moment
from engine.table.game import fact_of
from engine.table.scene import Group
from engine.table.telling import Combat, Piece, Tally, Told, Trail
from engine.table.terms import Side


class Fight(NamedTuple):
    seq: int
    combat: Combat
    aftermath: list[str]
    casualties: list[Casualty]


class Remark(NamedTuple):
    seq: int
    introduction: str
    text: str


@dataclass
class Chapter:
    heading: str
    #: 0 for the set-up.
    turn: int = 0
    #: Those that no deed tells of.
    events: list[str] = field(default_factory=list)
    #: How the game ended, if it did in this turn.
    ending: str = ""
    deeds: list[Deed] = field(default_factory=list)
    casualties: list[Casualty] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    # The position as the chapter closes.
    stage: str = ""
    counters: list[Group] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    score: list[Tally] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)
    fates: list[Fate] = field(default_factory=list)

    @property
    def marks(self) -> dict[Hex, int]:
        """A number for each hex that was fought over, however often."""
        hexes = dict.fromkeys(fight.combat.hex for fight in self.fights)
        return {hex: n for n, hex in enumerate(hexes, 1)}

    def lost(self, side: Side) -> int:
        return sum(each.cost for each in self.casualties if each.side == side)

    def add(self, chronicle: Chronicle, moment: Moment, told: Told) -> None:
        annals, state, deed = chronicle.teller.annals, chronicle.game.state, None
        if moment.note is not None:
            self.remarks.append(Remark(moment.entry.seq, told.text, moment.note))
        if told.trail and len(told.trail.hexes) > 1:
            self.trails.append(told.trail)
        if told.combat:
            self.fights.append(Fight(moment.entry.seq, told.combat, [], []))
        fight = self.fights[-1] if told.role == "aftermath" and self.fights else None
        if annals and moment.fact:
            if deed := annals.deed(state, moment.fact):
                self.deeds.append(deed)
            if casualty := annals.casualty(state, moment.fact):
                self.casualties.append(casualty)
                if fight:
                    fight.casualties.append(casualty)
        if fight:
            fight.aftermath.append(told.text)
        elif (fact_of(moment.entry) or {}).get("type") == "ended":
            self.ending = told.text
        elif told.role in ("event", "aftermath") and not deed:
            self.events.append(told.text)

    def close(self, chronicle: Chronicle) -> None:
        teller, state = chronicle.teller, chronicle.game.state
        self.stage = teller.stage(state)
        self.counters = list(teller.counters(state))
        self.pieces = list(teller.pieces(state))
        self.standing = list(teller.standing(state))
        self.score = list(teller.score(state))
        if teller.annals:
            self.gauges = list(teller.annals.gauges(state))
            self.fates = list(teller.annals.fates(state))
