"""Standing orders: answers given in advance, so that the other side need not wait."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.record.canon import Json
from engine.record.entries import Entry
from engine.table.core.commands import MAX_STANDING_ORDERS, StandingOrder, StandingOrders
from engine.table.core.types import Command, Decision, Gap, Refusal, Side
from engine.table.game import Game
from engine.table.order_text import write_line
from engine.table.title.definition import Title
from engine.table.title.question import allowed

RULE = "standing-orders"


class Cover(Struct):
    """A side's standing orders, for its player alone."""

    #: As text.
    orders: list[str]
    #: The coming decisions that would stop the game for this side.
    uncovered: list[Gap]
    #: What these orders do that a player might not expect.
    warnings: list[str]


def in_force(game: Game[Any], side: Side) -> list[StandingOrder]:
    if (filed := game.table.standing.get(side)) is None:
        return []
    orders = _orders(game.title, filed.command)
    return [order for order in orders if order.once not in filed.answered]


def check(game: Game[Any], side: Side, command: StandingOrders) -> StandingOrders:
    """The whole new set, so that its entry is one whatever it holds."""
    old = [] if command.fresh else in_force(game, side)
    kept = (each for each in old if not any(new.replaces(each) for new in command.orders))
    orders = (*kept, *command.orders)
    if len(orders) > MAX_STANDING_ORDERS:
        message = f"A side has at most {MAX_STANDING_ORDERS}; begin again with standing none."
        raise Refusal(RULE, message)
    for order in command.orders:
        if objection := game.title.standing_rules.objection(game.positions[side], side, order):
            raise Refusal(RULE, objection)
    return replace(command, orders=orders, fresh=True)


def answer(game: Game[Any], decision: Decision) -> Command | None:
    if not (orders := in_force(game, decision.side)):
        return None
    view, question = game.positions[decision.side], game.title.question(decision)
    offered = game.title.standing_rules.answers(view, decision, orders)
    return next((each for each in offered if allowed(question.check, view, decision, each)), None)


def cover(game: Game[Any], side: Side) -> Cover:
    orders, standing_rules = in_force(game, side), game.title.standing_rules
    return Cover(
        orders=[write_line(game.title, order) for order in orders],
        uncovered=[]
        if game.table.result
        else list(standing_rules.gaps(game.positions[side], side, orders)),
        warnings=list(standing_rules.warnings(side, orders)),
    )


def warnings(title: Title[Any], entries: Iterable[Entry]) -> list[str]:
    """On the standing orders that these entries file, if they file any."""
    found: list[str] = []
    for body in (entry.body for entry in entries if entry.body and entry.kind == "command"):
        if body["command"]["type"] == "standing":
            found = list(
                title.standing_rules.warnings(body["side"], _orders(title, body["command"]))
            )
    return found


def _orders(title: Title[Any], value: Json) -> tuple[StandingOrder, ...]:
    command = title.read_command(value)
    assert isinstance(command, StandingOrders)
    return command.orders
