"""How a title tells and shows its game: all that replays, maps and reports ask of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.facts import Ended
from engine.table.core.types import Decision, Modifier, Side
from engine.table.title.play import S
from engine.table.title.reporting import Reporting
from engine.table.title.shapes import BaseMap, Colour, Group, Key

#: `turn` and `phase` are headings. An `event` belongs in a short account of its turn, and a
#: `detail` only in the full one. An `aftermath` is what came of the last combat.
Role = Literal["turn", "phase", "event", "detail", "aftermath"]


class Party(NamedTuple):
    """A side, as a reader meets it."""

    #: As it stands inside a sentence: "the Allies".
    name: str
    colour: Colour
    pronoun: str = "it"


@dataclass(frozen=True, kw_only=True)
class Combat:
    """A row of a table of combats: anything hostile that dice decided."""

    kind: str
    hex: Hex
    place: str
    attacker: str
    defender: str
    odds: str
    modifiers: tuple[Modifier, ...]
    #: What the dice were read against, once modified.
    resolved_on: str = ""
    dice: tuple[int, ...]
    result: str


class Trail(NamedTuple):
    """The hexes that a unit went through, from the one where it stood."""

    side: Side
    hexes: tuple[Hex, ...]
    #: It was driven back, and did not go by choice.
    forced: bool = False


class Told(NamedTuple):
    """One entry in words. Sentences are in the past tense."""

    text: str
    role: Role = "detail"
    combat: Combat | None = None
    trail: Trail | None = None
    #: A player's own words, which the text introduces.
    quote: str | None = None


class Piece(NamedTuple):
    """A unit on the map."""

    unit: str
    side: Side
    hex: Hex
    place: str
    condition: str


class Reinforcement(NamedTuple):
    unit: str
    side: Side
    #: When and where it can enter.
    arrival: str


class Tally(NamedTuple):
    """A side's victory points."""

    side: Side
    total: str
    #: Each is so many points, and what they are for.
    lines: Sequence[tuple[str, str]]


class Working(Struct):
    """One figure behind a fact: a cost, a modifier or a chance."""

    value: str
    reason: str
    rule: str


class AttackChance(NamedTuple):
    """An attack, and the chance that it had."""

    side: Side
    won: bool
    chance: float


class Tiles(NamedTuple):
    """Counters and markers for a screen, where a stack can be opened and so may hide its units."""

    counters: Callable[[Any], Iterable[Group]]
    #: They take the place of the base map's `counter_keys`.
    keys: Callable[[], Iterable[Key]]


@dataclass(frozen=True, kw_only=True)
class Presentation(Generic[S]):
    """Every state that it is given is some reader's view, so it can show all that it finds."""

    #: None are given if each game names its own sides.
    parties: Mapping[Side, Party] = field(default_factory=dict)
    #: By kind of decision, what is waited for, as it follows "to".
    tasks: Mapping[str, str]
    #: A fact of the title, given the state just before it. None if other facts say it all.
    tell: Callable[[S, Any], Told | None]
    #: How the game was won, for each of the title's own reasons.
    ending: Callable[[S, Ended], str]
    #: Where the game is in its sequence of play.
    stage: Callable[[S], str]
    #: What is still to come in this turn, in a sentence.
    ahead: Callable[[S], str | None] = lambda state: None
    #: Sentences on what the map does not show: reserves, and how the game stands.
    standing: Callable[[S], Iterable[str]]
    #: Long lists of units that are off the map. A report gives them once, at its end.
    absent: Callable[[S], Iterable[str]] = lambda state: ()
    pieces: Callable[[S], Iterable[Piece]] = lambda state: ()
    reinforcements: Callable[[S], Iterable[Reinforcement]] = lambda state: ()
    #: Of a piece or a reinforcement: its type, what its counter says, and its movement left.
    factors: Callable[[S, str], str] = lambda state, unit: ""
    #: From a board. A title without one has a journal for its report.
    base_map: Callable[[Any], BaseMap] | None = None
    #: While the sides set up, a player needs all of the map, and not just where the units are.
    setting_up: Callable[[S], bool] = lambda state: False
    #: Counters and markers, to go over the base map. Each says which `hex` it is in.
    counters: Callable[[S], Iterable[Group]] = lambda state: ()
    #: Without them, a screen has the `counters` too.
    tiles: Tiles | None = None
    #: The types of command whose rolls are draws from a cup, and not dice.
    draws: tuple[str, ...] = ()
    #: The types of fact that can be the first that others read of a sealed command, each with how
    #: many entries before it that command lies.
    sealed_commands: Mapping[str, int] = field(default_factory=dict)
    #: The kinds of decision that carry on a combat which an earlier command began.
    combat_decisions: tuple[str, ...] = ()
    #: The figures behind a fact, beside its modifiers, given the state just before it.
    workings: Callable[[S, Any], Iterable[Working]] = lambda state, fact: ()
    attack_chance: Callable[[S, Any], AttackChance | None] = lambda state, fact: None
    #: Whose a roll is, from its purpose and the side whose command led to it; None for a draw.
    roller: Callable[[S, str, Side | None], Side | None] = lambda state, purpose, sender: sender
    #: For a game that counts victory points.
    score: Callable[[S], Iterable[Tally]] = lambda state: ()
    #: Numbers that the players keep by name, for a chart.
    tracks: Callable[[S], Mapping[str, int]] = lambda state: {}
    #: For a game with units.
    reporting: Reporting[S] | None = None
    #: A few `battles` a turn, each worth some room, or `shots` by the dozen.
    combats: Literal["battles", "shots"] = "battles"

    def name(self, side: Side) -> str:
        return self.parties[side].name if side in self.parties else side

    def awaited(self, decisions: Iterable[Decision]) -> str:
        """As in "Russia to move"."""
        return listed(
            f"{self.name(d.side)} to {self.tasks.get(d.kind, 'decide')}" for d in decisions
        )

    def purpose(self, logged: str) -> str:
        """What a roll was for. The log has a side's id where a reader wants its name."""
        start, space, last = logged.rpartition(" ")
        return f"{start}{space}{self.name(last)}"

    def headline(self, tally: Tally) -> str:
        return f"Victory points for {self.name(tally.side)}: {tally.total}"


def listed(words: Iterable[str]) -> str:
    """As in "A, B and C"."""
    *others, last = [*words] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count or 'no'} {noun if count == 1 else plural or noun + 's'}"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def when(stamp: str) -> str:
    """A time of the log, to the minute."""
    return f"{stamp[:10]} at {stamp[11:16]} UTC"


def modified(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{each.value:+} {each.reason}" for each in modifiers)
