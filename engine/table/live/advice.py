"""What a preview tells of a command beside its outcome: its words, its risks and its fields."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.record.canon import Json
from engine.table.core.commands import StandingOrders, TableCommand
from engine.table.core.types import Command, Side, Tagged
from engine.table.game import Game
from engine.table.order_text import write_line, write_order
from engine.table.title.controls import OrderField
from engine.table.title.definition import Title
from engine.table.title.presentation import capital
from engine.table.title.question import allowed


class Advice(Struct):
    #: What is known of the last command that the preview came to.
    forecast: Json | None = None
    notes: list[str] = []
    warnings: list[str] = []
    #: If there is just one command.
    label: str | None = None
    fields: list[OrderField] = []

    def add(self, game: Game[Any], side: Side | None, checked: Command) -> None:
        """Just before the command is played."""
        self.forecast = None
        if side is None or isinstance(checked, TableCommand):
            return
        title, view = game.title, game.state
        decision = title.decision(view, side)
        assert decision is not None
        self.forecast = title.question(decision).forecast(view, decision, checked)
        self.notes += title.controls.notes(view, side, checked)
        self.warnings += title.controls.warnings(view, side, checked)

    def describe(self, game: Game[Any], side: Side, command: Command) -> None:
        """A legal command. Of standing orders it names the last, which is the one being added."""
        last = (
            command.orders[-1]
            if isinstance(command, StandingOrders) and command.orders
            else command
        )
        self.label = label(game.title, game.positions[side], last)
        self.fields = list(_legal_fields(game, side, command))


def label(title: Title[Any], view: Any, order: Tagged) -> str:
    """A command or a standing order, in a player's words."""
    if words := title.controls.label(view, order):
        return words
    text = write_order(title, order) if isinstance(order, Command) else write_line(title, order)
    verb, space, rest = text.partition(" ")
    return capital(verb.replace("-", " ")) + space + rest


def _legal_fields(game: Game[Any], side: Side, command: Command) -> Iterator[OrderField]:
    """An option that would make the command illegal is left out."""
    title, view = game.title, game.positions[side]
    decision = None if isinstance(command, TableCommand) else title.decision(view, side)
    if decision is None:
        return
    check = title.question(decision).check
    for field in title.controls.fields(view, side, command):
        if not field.several and field.name in command.__struct_fields__:
            trials = ((o, replace(command, **{field.name: o.value})) for o in field.options)
            legal = [option for option, trial in trials if allowed(check, view, decision, trial)]
            field = replace(field, options=legal)
        if field.options or field.any_hex or field.each:
            yield field
