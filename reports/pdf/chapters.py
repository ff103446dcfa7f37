"""One turn of a game, with what a report tells of it. Each thing has its move's number."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.grid.hexes import Hex
from engine.table.core.types import Side
from engine.table.game import fact_of
from engine.table.narration.narrator import Moment, Narrator
from engine.table.title.presentation import AttackChance, Combat, Piece, Tally, Told, Trail
from engine.table.title.reporting import Attack, Casualty, Deed, Fate, March, Metric
from engine.table.title.shapes import Group


@dataclass(eq=False)
class Fight:
    number: int
    combat: Combat
    attack: Attack | None
    chance: AttackChance | None
    #: The entries of its own fact, and of the last that came of it.
    first: int
    last: int
    aftermath: list[str] = field(default_factory=list)
    casualties: list[Casualty] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)


class Loss(NamedTuple):
    number: int
    casualty: Casualty
    fight: Fight | None = None


@dataclass
class Chapter:
    heading: str
    #: 0 for the set-up.
    turn: int = 0
    #: The entry at which it begins.
    first: int = 1
    #: Those that no deed tells of, each with the first move that it came of.
    events: dict[str, int] = field(default_factory=dict)
    #: How the game ended, if it did in this turn.
    ending: tuple[int, str] | None = None
    deeds: list[tuple[int, Deed]] = field(default_factory=list)
    #: Each unit's last.
    marches: dict[str, tuple[int, March]] = field(default_factory=dict)
    losses: list[Loss] = field(default_factory=list)
    fights: list[Fight] = field(default_factory=list)
    trails: list[Trail] = field(default_factory=list)
    # The position as the chapter closes.
    last: int = 1
    stage: str = ""
    counters: list[Group] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    score: list[Tally] = field(default_factory=list)
    metrics: list[Metric] = field(default_factory=list)
    tracks: dict[str, int] = field(default_factory=dict)
    fates: list[Fate] = field(default_factory=list)
    #: The one whose aftermath may go on.
    _open: Fight | None = None

    @property
    def marks(self) -> dict[Hex, int]:
        """A number for each hex that was fought over, however often."""
        hexes = dict.fromkeys(fight.combat.hex for fight in self.fights)
        return {hex: n for n, hex in enumerate(hexes, 1)}

    @property
    def casualties(self) -> list[Casualty]:
        return [each.casualty for each in self.losses]

    def lost(self, side: Side) -> int:
        return sum(each.cost for each in self.casualties if each.side == side)

    def add(self, narrator: Narrator, moment: Moment, told: Told) -> None:
        fight, number = self._fight(narrator, moment, told), moment.number
        if told.trail and len(told.trail.hexes) > 1:
            self.trails.append(told.trail)
            if fight:
                fight.trails.append(told.trail)
        is_deed = self._count(narrator, moment, fight)
        if fight:
            fight.aftermath.append(told.text)
            fight.last = moment.entry.seq
        elif (fact_of(moment.entry) or {}).get("type") == "ended":
            self.ending = number, told.text
        elif told.role in ("event", "aftermath") and not is_deed:
            self.events.setdefault(told.text, number)

    def _fight(self, narrator: Narrator, moment: Moment, told: Told) -> Fight | None:
        """The one that this is the aftermath of."""
        presentation, state, seq = narrator.presentation, narrator.game.state, moment.entry.seq
        if told.combat:
            reporting = presentation.reporting
            attack = reporting.attack(state, moment.fact) if reporting else None
            chance = presentation.attack_chance(state, moment.fact)
            self._open = Fight(moment.number, told.combat, attack, chance, seq, seq)
            self.fights.append(self._open)
        elif told.role == "phase" or (told.trail and told.role != "aftermath"):
            self._open = None
        return self._open if told.role == "aftermath" else None

    def _count(self, narrator: Narrator, moment: Moment, fight: Fight | None) -> bool:
        """Returns whether it is a deed."""
        reporting, state, number = (
            narrator.presentation.reporting,
            narrator.game.state,
            moment.number,
        )
        if not (reporting and moment.fact):
            return False
        if march := reporting.march(state, moment.fact):
            self.marches[march.unit] = number, march
        if casualty := reporting.casualty(state, moment.fact):
            self.losses.append(Loss(number, casualty, fight))
            if fight:
                fight.casualties.append(casualty)
        if deed := reporting.deed(state, moment.fact):
            self.deeds.append((number, deed))
        return deed is not None

    def close(self, narrator: Narrator) -> None:
        presentation, state = narrator.presentation, narrator.game.state
        self.last, self.stage = narrator.game.table.seq, presentation.stage(state)
        self.counters = list(presentation.counters(state))
        self.pieces = list(presentation.pieces(state))
        self.standing = list(presentation.standing(state))
        self.score = list(presentation.score(state))
        self.tracks = dict(presentation.tracks(state))
        if presentation.reporting:
            self.metrics = list(presentation.reporting.metrics(state))
            self.fates = list(presentation.reporting.fates(state))
