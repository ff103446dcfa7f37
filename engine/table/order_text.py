"""Whole texts of orders: read them into commands, and print commands as them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.record.canon import Json, canon, plain
from engine.record.clipping import clipped
from engine.table.core import commands as c
from engine.table.core.types import Command, Malformed, Side, Tagged
from engine.table.orders.context import Context, Sender
from engine.table.orders.forms import Form, Shorthand
from engine.table.orders.notes import note_in_full
from engine.table.orders.points import Points
from engine.table.orders.reader import TooManySteps
from engine.table.orders.text import NoMeaning, TextReader
from engine.table.orders.vocabulary import Names, Spelling, Units, Vocabulary
from engine.table.orders.words import Line
from engine.table.title.definition import Title

MAX_LINES = 5_000
#: In one submission.
MAX_COMMANDS = 1000
_MOST_MISTAKES = 20
#: Of a line with several meanings.
_SHOWN_READINGS = 4

_BECAUSE = "because {reasons:text}"
_KEY = "[key {key:word}]"


def _times(field: str, factor: int) -> Callable[[Json, Context], Json]:
    return lambda value, context: value | {field: value[field] * factor}


TABLE_FORMS = (
    Form(c.Note, "note {text}"),
    Form(c.Resign, "resign"),
    Form(c.Cancel, "cancel"),
    Form(c.TakeBack, "take-back|undo [{count:number}]"),
    Form(c.OfferTakeBack, "offer-take-back [{seq:number}]"),
    Form(c.AcceptTakeBack, "accept-take-back {seq:number}"),
    Form(c.DeclineTakeBack, "decline-take-back"),
    Form(c.Holiday, "holiday {days:number} days|day"),
    Form(c.GiveTime, "give-time {hours:number} hours|hour"),
    Form(c.Claim, "claim"),
    Form(c.BidForSide, "bid {halves:points} for {side}"),
    Form(c.PassBid, "pass-bid"),
    Form(c.Dispute, "dispute {seq:number} {text}"),
    Form(c.AnswerDispute, "answer-dispute {text}"),
    Form(c.WithdrawDispute, "withdraw-dispute"),
    Form(c.DeclineRuling, "decline-ruling"),
    Form(c.Dismiss, f"dismiss {_BECAUSE}"),
    Form(c.Rewind, f"rewind {{seq:number}} {_BECAUSE}"),
    Form(c.Correct, f"correct {{subject:word}} {{setting:word}} {{value:word}} {_BECAUSE}"),
    Form(c.ReplacePlayer, f"replace-player {{side:word}} with {{player:word}} {_KEY} {_BECAUSE}"),
    Form(c.AppointJudge, f"appoint-judge {{player:word}} {_KEY} {_BECAUSE}"),
    Form(c.NewKey, "new-key {key:word}"),
    Form(c.ReplaceKey, f"replace-key {{player:word}} {_KEY} {_BECAUSE}"),
    Form(c.SetWitness, f"set-witness none {_BECAUSE}"),
    Form(c.SetWitness, f"set-witness {{witness:url}} {_BECAUSE}"),
    Form(c.SetWitness, f"set-witness {{witness.url:url}} key {{witness.key:word}} {_BECAUSE}"),
    Form(c.Award, f"award draw {_BECAUSE}"),
    Form(c.Award, f"award to {{winner:word}} {_BECAUSE}"),
    Form(c.Resume, f"resume [{{seq:number}}] {_BECAUSE}"),
    Shorthand(c.Note, "secret=secret:true note {text}"),
    Shorthand(c.TakeBack, "takeback [{count:number}]"),
    Shorthand(c.Holiday, "holiday|vacation [for] {days:number} days|day"),
    Shorthand(c.Holiday, "holiday|vacation [for] {days:number} weeks|week", _times("days", 7)),
    Shorthand(c.GiveTime, "give-time {hours:number} days|day", _times("hours", 24)),
    Shorthand(c.Dispute, "dispute entry {seq:number} {text}"),
)
#: It is only printed; `note_in_full` reads it.
_NOTE = Form(c.Note, "note [secret=secret:true] [turn {turn:number}] [entry {seq:number}] {text}")
#: Read only during the bidding, since a title has its own use for these words.
_BIDDING_FORMS = (
    Form(c.PassBid, "pass"),
    Shorthand(c.PassBid, "[i] pass|no-bid"),
    Shorthand(c.BidForSide, "[i] bid {halves:points} [point|points|vp|vps] [for|on] {side}"),
    Shorthand(c.BidForSide, "[i] bid [for|on] {side} {halves:points} [point|points|vp|vps]"),
)


def standing_forms(command: type[Command], patterns: Mapping[str, type[Tagged]]) -> list[Form]:
    """Each order after the word `standing`, which may be left out if it is no order without."""
    return [
        Form(command, "standing none|clear=fresh:true"),
        Form(command, "standing"),
        *(Form(kind, f"standing {pattern}", into=command) for pattern, kind in patterns.items()),
        *(Form(kind, pattern, into=command) for pattern, kind in patterns.items()),
    ]


class Mistake(Struct, frozen=True):
    line: int
    message: str
    nearest: str | None = None


class BadOrders(Malformed):
    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__("\n".join(f"Line {each.line}: {each.message}" for each in mistakes))
        self.mistakes = mistakes


class Order(Struct, frozen=True):
    line: int
    command: Command


def read_orders(
    title: Title[Any], board: Any, text: str, sender: Sender | None = None
) -> list[Order]:
    """Raises BadOrders with every mistake; a text with one gives no commands at all."""
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise BadOrders([Mistake(MAX_LINES + 1, f"Orders can have at most {MAX_LINES} lines.")])
    orders: list[Order] = []
    mistakes: list[Mistake] = []
    single = gathered = 0
    context = context_of(board, sender)
    forms = (*title.forms, *TABLE_FORMS, *(_BIDDING_FORMS if sender and sender.bidding else ()))
    reader = TextReader(forms, vocabulary_in(title, context), context, "order")
    for number, line in enumerate(map(Line.of, lines), 1):
        if not line.words:
            continue
        try:
            read = _read_line(title, reader, line, number)
        except TooManySteps:
            message = "The orders are too long to read beyond here. Send fewer at a time."
            raise BadOrders([*mistakes, Mistake(number, message)]) from None
        if isinstance(read, Mistake):
            mistakes.append(read)
        else:
            orders += (Order(number, command) for command in read)
            context.named.update(unit for command in read for unit in _units_of(command))
            single += sum(not each.gathers for each in read)
            gathered += sum(len(getattr(each, each.gathers)) for each in read if each.gathers)
        # Up to MAX_LINES, the caller can tell a text with too many orders how many it has.
        if single > MAX_LINES:
            message = f"The text has too many orders; send up to {MAX_COMMANDS} at a time."
            raise BadOrders([*mistakes, Mistake(number, message)])
        if len(mistakes) == _MOST_MISTAKES or gathered > MAX_COMMANDS:
            break
    orders = _gathered(orders)
    for order in (each for each in orders if each.command.gathers):
        try:
            title.read_command(plain(order.command))
        except Malformed as error:
            mistakes.append(Mistake(order.line, f"Too many lines of this kind: {error.message}"))
    if mistakes:
        raise BadOrders(mistakes)
    return orders


def _gathered(orders: list[Order]) -> list[Order]:
    """The lines of a command that gathers become one order, where the first of them stands."""
    merged: dict[object, Order] = {}
    for index, order in enumerate(orders):
        field = order.command.gathers
        first = merged.setdefault(type(order.command) if field else index, order)
        if field and first is not order:
            items = getattr(first.command, field) + getattr(order.command, field)
            changes = {
                name: getattr(order.command, name)
                for name in plain(order.command)
                if name != "type"
            }
            command = replace(first.command, **changes | {field: items})
            merged[type(command)] = Order(first.line, command)
    # Standing orders go first, so that they hold even if the rest has to wait.
    return sorted(merged.values(), key=lambda each: not isinstance(each.command, c.StandingOrders))


def write_order(title: Title[Any], command: Command) -> str:
    """One line; for a command that gathers, one more for each item."""
    items = getattr(command, command.gathers) if command.gathers else ()
    head = replace(command, **{str(command.gathers): ()}) if items else command
    parts = [head, *items] if not items or len(plain(head)) > 1 else items
    return "\n".join(write_line(title, part) for part in parts)


def write_orders(title: Title[Any], commands: Iterable[Command]) -> str:
    return "".join(f"{write_order(title, command)}\n" for command in commands)


def write_line(title: Title[Any], part: Tagged) -> str:
    forms = (form for form in (*title.forms, *TABLE_FORMS, _NOTE) if form.makes is type(part))
    return next(filter(None, (form.write(part) for form in forms)))


def context_of(board: Any, sender: Sender | None) -> Context:
    """A game whose rules have failed has no board, and no position to go by."""
    if sender is None or board is None:
        return Context(board, None)
    return Context(board, Sender(sender.side, cache(sender.view), sender.bidding))


def vocabulary_in(title: Title[Any], context: Context) -> Vocabulary:
    """Short names and suggestions are only for the units that the sender knows of."""
    vocabulary, sender = dict(_vocabulary(title.vocabulary, context.board)), context.sender
    vocabulary |= {"points": Points(), "side": _sides(title, sender.bidding if sender else ())}
    if sender is None:
        return vocabulary

    def units(kind: str) -> Callable[[], set[str]]:
        def fits(side: str) -> bool:
            return sender.side is None or (side == sender.side) == (kind == "unit")

        return cache(lambda: {id for id, side in title.units(sender.view()).items() if fits(side)})

    return {
        kind: names.among(units(kind)) if isinstance(names, Units) else names
        for kind, names in vocabulary.items()
    }


def _sides(title: Title[Any], sides: Sequence[Side]) -> Names:
    if not sides:
        return Spelling("[a-z0-9_-]+", "a side")
    name = title.presentation.name
    return Names((), ((each, side) for side in sides for each in (name(side), side)))


@lru_cache(maxsize=16)
def _vocabulary(of: Any, board: Any) -> Vocabulary:
    vocabulary: Vocabulary = {} if board is None else of(board)
    return vocabulary


def _units_of(command: Command) -> Iterable[str]:
    return getattr(command, "units", None) or filter(None, [getattr(command, "unit", None)])


def _read_line(
    title: Title[Any], reader: TextReader, line: Line, number: int
) -> list[Command] | Mistake:
    def command(value: Json) -> Command:
        return title.read_command(note_in_full(line, value) if value["type"] == "note" else value)

    try:
        meanings = {
            canon(commands := [*map(command, values)]): commands for values in reader.meanings(line)
        }
    except NoMeaning as error:
        return Mistake(number, error.message, error.nearest)
    except Malformed as error:
        return Mistake(number, error.message)
    except UnicodeError:
        return Mistake(number, "The text has an escape that is no character.")
    direct = {k: v for k, v in meanings.items() if not isinstance(v[0], c.StandingOrders)}
    passes = {k: v for k, v in meanings.items() if isinstance(v[0], c.PassBid)}
    if len(meanings := passes or direct or meanings) > 1:
        ways = ("; ".join(write_order(title, one) for one in each) for each in meanings.values())
        return Mistake(number, several_meanings("order", ways))
    return next(iter(meanings.values()))


def several_meanings(noun: str, ways: Iterable[str]) -> str:
    either = " or ".join(f'"{clipped(way, 200)}"' for way in islice(ways, _SHOWN_READINGS))
    return f"The {noun} could mean {either}. Write the one that you mean."
