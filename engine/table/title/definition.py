"""All that the table needs to know of a title."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Generic, get_args

import msgspec
from msgspec import Struct

from engine.record import unions
from engine.record.canon import Json
from engine.record.entries import Created
from engine.record.invalid import in_words
from engine.table.components.sets import ComponentFormat
from engine.table.core.commands import PlayerCommands, ServiceCommands
from engine.table.core.events import Event, event_reader
from engine.table.core.types import (
    Answered,
    Asked,
    Command,
    CommonFact,
    Corrected,
    Decision,
    Fact,
    Handicapped,
    Malformed,
    Position,
    Side,
)
from engine.table.orders.forms import Form
from engine.table.orders.vocabulary import Vocabulary
from engine.table.title.changes import Changes
from engine.table.title.controls import Controls
from engine.table.title.corrections import Corrections
from engine.table.title.currency import POINTS, Currency
from engine.table.title.enquiries import Enquiries
from engine.table.title.play import Play, S
from engine.table.title.presentation import Presentation
from engine.table.title.question import Question
from engine.table.title.standing import StandingRules

_SEAT = "[A-Za-z0-9]+([ _-][A-Za-z0-9]+)*"

OptionValue = str | bool | int
Options = dict[str, OptionValue]


class Option(Struct, frozen=True):
    about: str
    #: The first is the default.
    values: tuple[OptionValue, ...]


@dataclass(frozen=True, kw_only=True)
class Shapes:
    """The struct, or union of structs, of each thing that a title gives as plain JSON."""

    summary: Any
    #: Of a decision: every keyword that the title gives to `Play.ask`.
    context: type[Struct]
    forecast: Any = None


@dataclass(frozen=True, kw_only=True)
class Title(Generic[S]):
    id: str
    name: str
    publisher: str
    #: Raise it whenever a command could be checked or resolved differently.
    rules: int
    #: The earlier versions that it can still play exactly, so that an audit confirms them too.
    earlier_rules: tuple[int, ...] = ()
    sides: tuple[Side, ...]
    #: If a game names its own seats: how many it may have. `sides` is then only an example.
    seats: range | None = None
    #: What each is, by id. The first is the default.
    scenarios: Mapping[str, str]
    options: Mapping[str, Option]

    #: None for a title with no map, counters or tables.
    component_format: ComponentFormat | None
    #: Components indexed for play. A state holds this one plain object, and snapshots skip it.
    board: Callable[[Json], Any]
    state: type[S]
    #: The state before any fact, from board, scenario and options.
    opening: Callable[[Any, str, Options], S]
    #: The union of the title's commands, and that of its facts.
    commands: Any
    facts: Any
    apply: Changes[S]
    questions: Sequence[Question[S, Any]]
    #: Take the next step of the sequence of play. Called while no decision is open.
    proceed: Callable[[Play[S]], None]
    #: The kind of question that takes commands from a side with no decision, if any does.
    out_of_turn: str | None = None
    #: Whether a game may name a scenario of its own, which its players set up.
    any_scenario: bool = False
    #: With more than two seats: play on without one.
    vacate: Callable[[Play[S], Side], None] = lambda play, side: None

    #: What sides are bid for in. The title's rules find the winning bid in `Position.handicap`.
    currency: Currency = POINTS

    standing_rules: StandingRules[S]
    corrections: Corrections[S]
    #: The text forms of the commands, and from a board the names that they may use.
    forms: Sequence[Form]
    vocabulary: Callable[[Any], Vocabulary]
    #: The units that a view knows to be in the game, and whose each is.
    units: Callable[[S], Mapping[str, Side]] = lambda view: {}
    #: None if the title knows too little of the game to answer any.
    enquiries: Enquiries[S] | None = None
    #: Fill in what follows from the rest of a position that a case gives.
    tidy: Callable[[S], None]

    #: The position as the API shows it.
    summary: Callable[[S], Json]
    shapes: Shapes
    presentation: Presentation[S]
    controls: Controls[S]
    #: A move that tries to win, from the deciding side's view.
    bot: Callable[[S, Decision, Random], Command]

    def stand_ins(self) -> Json:
        """The built-in components, as they go into a record."""
        return self.component_format.stand_ins if self.component_format else {}

    def check_sides(self, sides: Collection[Side]) -> list[Side]:
        """The sides of a game with these seats, in their order."""
        if self.seats is None:
            if sorted(sides) != sorted(self.sides):
                raise Malformed(
                    f"The seats of {self.name} are {' and '.join(self.sides)}: give each."
                )
            return list(self.sides)
        if len(sides) not in self.seats or len({side.lower() for side in sides}) < len(sides):
            raise Malformed(f"Give {self.seats[0]} to {self.seats[-1]} seats, each its own name.")
        # ASCII, since a seat's name is a key in what the dice are mixed from.
        if not all(re.fullmatch(_SEAT, side) and len(side) <= 32 for side in sides):
            raise Malformed("A seat's name has up to 32 letters A to Z, digits, dashes and spaces.")
        return list(sides)

    def open(self, board: Any, created: Created) -> S:
        state = self.opening(board, created.scenario, created.options)
        state.sides = tuple(created.sides)
        return state

    def decision(self, state: S, side: Side | None) -> Decision | None:
        """The one that a side's command would answer."""
        aside = Decision(side, self.out_of_turn) if side and self.out_of_turn else None
        return state.decision_for(side) or aside

    @cached_property
    def takes_attachments(self) -> bool:
        return any("attachment" in each.__struct_fields__ for each in get_args(self.commands))

    def question(self, decision: Decision) -> Question[S, Any]:
        return self._questions[decision.kind]

    def settings(self, scenario: str | None, options: Mapping[str, object]) -> tuple[str, Options]:
        """A scenario and a value for every option, with the defaults filled in."""
        if scenario is not None and self.any_scenario:
            if not (scenario.strip() and scenario.isprintable() and len(scenario) <= 64):
                raise Malformed("A scenario's name is one line of up to 64 characters.")
        elif scenario is not None and scenario not in self.scenarios:
            raise Malformed(f"The scenarios of {self.name} are {', '.join(self.scenarios)}.")
        if unknown := options.keys() - self.options.keys():
            known = ", ".join(self.options)
            raise Malformed(f"{self.name} has no option {min(unknown)!r}. It has {known}.")
        chosen = {}
        for name, option in self.options.items():
            value = options.get(name, option.values[0])
            same = [each for each in option.values if (type(each), each) == (type(value), value)]
            if not same:
                values = msgspec.json.encode(option.values).decode()
                raise Malformed(f"The option {name} must be one of {values}.")
            chosen[name] = same[0]
        return scenario or next(iter(self.scenarios)), chosen

    def read_command(self, value: object, index: int | None = None) -> Command:
        """A command of this title or of the table, from its JSON value."""
        try:
            command: Command = self._read_command(value)
        except msgspec.ValidationError as error:
            raise Malformed(in_words(error, value, self.all_commands), index) from error
        return command

    @cached_property
    def read_logged(self) -> Callable[[Json], Command]:
        """Any command of a log, the service's own too."""
        return unions.reader(self.all_commands | ServiceCommands)

    @cached_property
    def read_fact(self) -> Callable[[Json], Fact]:
        return unions.reader(self.facts | CommonFact)

    @cached_property
    def read_events(self) -> Callable[[bytes], list[Event[Fact]]]:
        return event_reader(self.facts | CommonFact)

    def advance(self, state: S, fact: Fact) -> None:
        """Apply any fact of the position."""
        self.changes[type(fact)](state, fact)

    @cached_property
    def changes(self) -> dict[type[Fact], Callable[[S, Any], None]]:
        own: dict[type[Fact], Any] = {
            Asked: _asked,
            Answered: _answered,
            Handicapped: _handicapped,
            Corrected: self.corrections.apply,
        }
        return {**self.apply.by_type, **own}

    @cached_property
    def all_commands(self) -> Any:
        return self.commands | PlayerCommands

    @cached_property
    def _read_command(self) -> Callable[[object], Any]:
        return unions.reader(self.all_commands)

    @cached_property
    def _questions(self) -> dict[str, Question[S, Any]]:
        return {question.kind: question for question in self.questions}


def _asked(state: Position, fact: Asked) -> None:
    state.decisions = fact.decisions


def _handicapped(state: Position, fact: Handicapped) -> None:
    state.handicap = fact


def _answered(state: Position, fact: Answered) -> None:
    state.decisions = tuple(each for each in state.decisions if each.side != fact.side)
