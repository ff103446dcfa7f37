"""How a title obeys standing orders. It sees the view of the side that gave them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple

from engine.table.core.commands import StandingOrder
from engine.table.core.types import Command, Decision, Gap, Refusal, Side
from engine.table.title.play import S


class ListStep(NamedTuple):
    """What a list of moves does next. Lines go by their place among the side's orders."""

    #: Checked. With none, the player is asked, and no line is used.
    command: Command | None = None
    #: The line that gave it, unless it only ends the list.
    played: int | None = None
    skipped: Mapping[int, Refusal] = {}
    #: If the player is asked: why, as a sentence.
    stopped: str = ""


@dataclass(frozen=True, kw_only=True)
class StandingRules(Generic[S]):
    #: Answers to a decision, best first; the first legal one is taken. With none, it is asked.
    answers: Callable[[S, Decision, Sequence[Any]], Iterable[Command]]
    gaps: Callable[[S, Side, Sequence[Any]], Iterable[Gap]]
    warnings: Callable[[Side, Sequence[Any]], Iterable[str]]
    #: Why an order could never act, if it could not.
    objection: Callable[[S, Side, Any], str | None]
    #: The order with all that was left to the umpire filled in, each time that it is filed.
    completed: Callable[[S, Side, Any], StandingOrder] = lambda view, side, order: order
    #: Whether its time has passed.
    lapsed: Callable[[S, Any], bool] = lambda view, order: False
    #: From all the orders as filed, and the lines used since. It comes before `answers`, and is
    #: None for a decision that no list serves.
    list_step: Callable[[S, Decision, Sequence[Any], Collection[int]], ListStep | None] = (
        lambda view, decision, orders, used: None
    )
    #: What a bot that plays by mail files with a command, given the orders that it has in force.
    bot: Callable[[S, Decision, Command, Sequence[Any], Random], Iterable[StandingOrder]] = (
        lambda view, decision, command, orders, rng: ()
    )
