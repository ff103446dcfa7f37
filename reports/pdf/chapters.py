"""One turn of a game, with what a report tells of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.game import fact_of
from engine.table.narration.narrator import Moment, Narrator
from engine.table.title.presentation import Combat, Piece, Tally, Told, Trail
from engine.table.title.reporting import Casualty, Deed, Fate, Metric
from engine.table.title.shapes import Group


class Fight(NamedTuple):
    seq: int
    combat: Combat
    aftermath: list[str]
    casualties: list[Casualty]


@dataclass
class Chapter:
    heading: str
    #: 0 for the set-up.
    turn: int = 0
    #: The entry at which it begins.
    first: int = 1
    #: Those that no deed tells of.
    events: list[str] = field(default_factory=list)
    #: How the game ended, if it did in this turn.
    ending: str = ""
    deeds: list[Deed] = field(default_factory=list)
    casualties: list[Casualty] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    # The position as the chapter closes.
    stage: str = ""
    counters: list[Group] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    score: list[Tally] = field(default_factory=list)
    metrics: list[Metric] = field(default_factory=list)
    fates: list[Fate] = field(default_factory=list)

    @property
    def marks(self) -> dict[Hex, int]:
        """A number for each hex that was fought over, however often."""
        hexes = dict.fromkeys(fight.combat.hex for fight in self.fights)
        return {hex: n for n, hex in enumerate(hexes, 1)}

    def lost(self, side: Side) -> int:
        return sum(each.cost for each in self.casualties if each.side == side)

    def add(self, narrator: Narrator, moment: Moment, told: Told) -> None:
        reporting, state, deed = narrator.presentation.reporting, narrator.game.state, None
        if told.trail and len(told.trail.hexes) > 1:
            self.trails.append(told.trail)
        if told.combat:
            self.fights.append(Fight(moment.number, told.combat, [], []))
        fight = self.fights[-1] if told.role == "aftermath" and self.fights else None
        if reporting and moment.fact:
            if deed := reporting.deed(state, moment.fact):
                self.deeds.append(deed)
            if casualty := reporting.casualty(state, moment.fact):
                self.casualties.append(casualty)
                if fight:
                    fight.casualties.append(casualty)
        if fight:
            fight.aftermath.append(told.text)
        elif (fact_of(moment.entry) or {}).get("type") == "ended":
            self.ending = told.text
        elif told.role in ("event", "aftermath") and not deed:
            self.events.append(told.text)

    def close(self, narrator: Narrator) -> None:
        presentation, state = narrator.presentation, narrator.game.state
        self.stage = presentation.stage(state)
        self.counters = list(presentation.counters(state))
        self.pieces = list(presentation.pieces(state))
        self.standing = list(presentation.standing(state))
        self.score = list(presentation.score(state))
        if presentation.reporting:
            self.metrics = list(presentation.reporting.metrics(state))
            self.fates = list(presentation.reporting.fates(state))
