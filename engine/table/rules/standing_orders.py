"""Standing orders: answers given in advance, so that the other side need not wait."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import replace

from engine.record.canon import Json
from engine.record.entries import Entry
from engine.table.core.commands import MAX_STANDING_ORDERS, StandingOrder, StandingOrders
from engine.table.core.facts import LinesUsed, Skipped
from engine.table.core.types import Command, Decision, Gap, Refusal, Side, type_name
from engine.table.game import Game, fact_of
from engine.table.order_text import write_line
from engine.table.title.definition import Title
from engine.table.title.question import allowed
from engine.table.title.standing import ListStep

RULE = "standing-orders"


class Cover(Struct):
    """A side's standing orders, for its player alone."""

    #: As text.
    orders: list[str]
    #: The coming decisions that would stop the game for this side.
    uncovered: list[Gap]
    #: What these orders do that a player might not expect, and the lines that they skipped.
    warnings: list[str]


def in_force(game: Game[Any], side: Side) -> list[StandingOrder]:
    if (filed := game.table.standing.get(side)) is None:
        return []
    lapsed, view, used = game.title.standing_rules.lapsed, game.positions[side], set(filed.used)
    return [
        order
        for line, order in enumerate(_orders(game.title, filed.command))
        if order.once not in filed.answered and line not in used and not lapsed(view, order)
    ]


def check(game: Game[Any], side: Side, command: StandingOrders) -> StandingOrders:
    """The whole new set, so that its entry is one whatever it holds."""
    rules, view = game.title.standing_rules, game.positions[side]
    too_many = f"A side has at most {MAX_STANDING_ORDERS} standing orders; clear some first."
    if len(command.orders) > MAX_STANDING_ORDERS:
        raise Refusal(RULE, too_many)
    for order in command.orders:
        if objection := rules.objection(view, side, order):
            raise Refusal(RULE, objection)
    new = [rules.completed(view, side, order) for order in command.orders]
    old = [] if command.fresh else in_force(game, side)
    kept = [rules.completed(view, side, o) for o in old if not any(n.replaces(o) for n in new)]
    if len(kept) + len(new) > MAX_STANDING_ORDERS:
        raise Refusal(RULE, too_many)
    return replace(command, orders=(*kept, *new), fresh=True)


def answer(game: Game[Any], decision: Decision) -> Command | None:
    if step := list_step(game, decision):
        return step.command
    if not (orders := in_force(game, decision.side)):
        return None
    view, question = game.positions[decision.side], game.title.question(decision)
    offered = game.title.standing_rules.answers(view, decision, orders)
    return next((each for each in offered if allowed(question.check, view, decision, each)), None)


def list_step(game: Game[Any], decision: Decision) -> ListStep | None:
    """A list serves only a decision that arose after it was filed, until its player steps in."""
    filed = game.table.standing.get(decision.side)
    if filed is None or not filed.left_to_lists:
        return None
    view, orders = game.positions[decision.side], _orders(game.title, filed.command)
    return game.title.standing_rules.list_step(view, decision, orders, set(filed.used))


def lines_used(game: Game[Any], decision: Decision, command: Command) -> LinesUsed | None:
    """If the command is the one that a list plays next."""
    if (step := list_step(game, decision)) is None or step.command != command:
        return None
    orders = _orders(game.title, game.table.standing[decision.side].command)
    skipped = (
        Skipped(write_line(game.title, orders[line]).removeprefix("standing "), no.rule, no.message)
        for line, no in step.skipped.items()
    )
    played = () if step.played is None else (step.played,)
    return LinesUsed(decision.side, (*step.skipped, *played), tuple(skipped))


def cover(game: Game[Any], side: Side) -> Cover:
    orders, standing_rules = in_force(game, side), game.title.standing_rules
    filed = game.table.standing.get(side)
    return Cover(
        orders=[write_line(game.title, order) for order in orders],
        uncovered=[]
        if game.table.result
        else list(standing_rules.gaps(game.positions[side], side, orders)),
        warnings=[
            *standing_rules.warnings(side, orders),
            *map(str, filed.skipped if filed else ()),
        ],
    )


def warnings(title: Title[Any], entries: Iterable[Entry], side: Side | None) -> list[str]:
    """On the standing orders that a side's submission files, and on its lines that are skipped."""
    found: list[str] = []
    skipped: list[Skipped] = []
    for entry in entries:
        body, fact = entry.body or {}, fact_of(entry)
        if entry.kind == "command" and body["command"]["type"] == "standing":
            found = list(
                title.standing_rules.warnings(body["side"], _orders(title, body["command"]))
            )
        elif fact and fact["type"] == type_name(LinesUsed) and fact["side"] == side:
            skipped += convert(fact, LinesUsed).skipped
    return [*found, *map(str, skipped)]


def _orders(title: Title[Any], value: Json) -> tuple[StandingOrder, ...]:
    command = title.read_command(value)
    assert isinstance(command, StandingOrders)
    return command.orders
