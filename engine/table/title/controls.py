"""How a title's orders are given without typing: what each is called, and what can be chosen."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct

from engine.grid.hexes import Hex
from engine.table.core.types import Decision, Side, Tagged, type_name
from engine.table.title.play import S

Value = str | int | bool | tuple[str, ...]


class FieldOption(Struct, frozen=True):
    value: Value
    label: str


class OrderField(Struct, kw_only=True, omit_defaults=True):
    """A part of an order that the player chooses."""

    #: Its key in the order. A dot leads into an object, as in `command.unit`.
    name: str
    label: str
    options: list[FieldOption] = []
    #: Whether any hex of the map may be given, beside the options.
    any_hex: bool = False
    #: Whether it takes a list of values, and whether their order matters.
    several: bool = False
    ranked: bool = False
    #: What leaving it out means. Without this, it must be given, and a list cannot be empty.
    blank: str | None = None
    #: Whether most orders do without it, so that it is not worth asking about.
    minor: bool = False
    #: If its values are objects: the fields of each.
    each: list["OrderField"] = []


class OrderForm(Struct, kw_only=True, omit_defaults=True):
    """An order that is put together from fields, since there are too many like it to list."""

    label: str
    #: What the order has, by name, where no field says otherwise. Its `type` is among them.
    given: dict[str, Value]
    fields: list[OrderField] = []
    #: The heading that it comes under.
    group: str = ""
    #: Of a standing order: whether it is a line of a list. Filing any line replaces its list, so
    #: send it after all the orders in force.
    line: bool = False

    @property
    def can_be_filled_in(self) -> bool:
        return all(f.options or f.any_hex or f.each or f.blank is not None for f in self.fields)


def options(labels: Mapping[Any, str]) -> list[FieldOption]:
    return [FieldOption(value, label) for value, label in labels.items()]


def numbers(values: Iterable[int]) -> list[FieldOption]:
    return [FieldOption(value, str(value)) for value in values]


def form(kind: type[Tagged], label: str, *fields: OrderField, **given: Value) -> OrderForm:
    return OrderForm(label=label, given={"type": type_name(kind), **given}, fields=list(fields))


@dataclass(frozen=True, kw_only=True)
class Controls(Generic[S]):
    """Each is given the view of the side that orders, and so has nothing to give away."""

    #: A command or a standing order, in a player's words. With None, its text will do.
    label: Callable[[S, Any], str | None] = lambda view, order: None
    #: What may be varied in a legal command. An option need not be legal: it will be checked.
    fields: Callable[[S, Side, Any], Iterable[OrderField]] = lambda view, side, command: ()
    #: The legal orders that no candidate leads to: a unit's, or with None the side's.
    forms: Callable[[S, Decision, str | None], Iterable[OrderForm]] = lambda view, asked, unit: ()
    standing: Callable[[S, Side], Iterable[OrderForm]] = lambda view, side: ()
    #: In movement points, of each hex that a unit can move to now.
    costs: Callable[[S, Decision, str], Mapping[Hex, float]] = lambda view, decision, unit: {}
    #: Of a checked command: what it involves that its words and its forecast do not show, and
    #: what it risks that is worth stopping for.
    notes: Callable[[S, Side, Any], Iterable[str]] = lambda view, side, command: ()
    warnings: Callable[[S, Side, Any], Iterable[str]] = lambda view, side, command: ()
