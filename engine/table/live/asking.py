"""A question about the position, which changes nothing: odds, sight, or the cost of a path."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import convert

from engine.record.canon import Json, canon
from engine.table.core.types import Malformed, Tagged, type_name
from engine.table.game import Game, Reader
from engine.table.order_text import context_of, vocabulary_in
from engine.table.orders.context import Sender
from engine.table.orders.reader import TooManySteps
from engine.table.orders.text import TextReader
from engine.table.orders.words import Line
from engine.table.title.definition import Title
from engine.table.title.enquiries import Enquiries, Reply

LONGEST_QUESTION = 500


class BadQuestion(Malformed):
    pass


def ask(game: Game[Any], reader: Reader, question: str) -> Reply:
    """Raises BadQuestion, or a Refusal if the rules have no such attack or path."""
    title, view = game.title, game.fork(reader).state
    if title.enquiries is None:
        raise BadQuestion(
            f"In {title.name} the players keep the board, so there is nothing to ask."
        )
    sender = Sender(reader if reader in game.table.sides else None, lambda: view)
    try:
        enquiry = _read(title, title.enquiries, game.board, sender, question)
        reply = title.enquiries.answer(view, enquiry)
    except Malformed as error:
        raise BadQuestion(error.message) from error
    except TooManySteps as error:
        raise BadQuestion("The question can be read in too many ways. Use ids.") from error
    reply.seq, reply.text = game.table.seq, list(_in_words(reply))
    return reply


def _read(
    title: Title[Any], enquiries: Enquiries[Any], board: Any, sender: Sender, question: str
) -> Tagged:
    context = context_of(board, sender)
    reader = TextReader(enquiries.forms, vocabulary_in(title, context), context, "question")
    [value], *others = reader.meanings(Line.of(question.rstrip("? \n")))
    if others:
        names = [set(re.findall(r'"([^"]+)"', canon(each).decode())) for each in (value, others[0])]
        either = " or ".join(sorted(names[0] ^ names[1]))
        raise Malformed(f"The question could mean {either or 'two things'}. Write which you mean.")
    kinds = {type_name(form.makes): form.makes for form in enquiries.forms}
    return convert(value, kinds[value["type"]])


def _in_words(reply: Reply) -> Iterator[str]:
    for odds in reply.odds:
        yield odds.about
        yield from _chances(odds.forecast, "  ")
    if sight := reply.sight:
        yield f"{sight.reason} (rule {sight.rule})."
    if path := reply.path:
        yield f"The path costs {path.unit} {path.cost:g} of its {path.allowance:g} movement points."
        yield from (f"  {step.cost:>4g}  {step.reason} (rule {step.rule})" for step in path.steps)
    if objection := reply.objection:
        yield f"It would be refused: {objection.detail} (Rule: {objection.rule}.)"
    yield from reply.notes


def _chances(forecast: Json, indent: str) -> Iterator[str]:
    for each in forecast.get("modifiers", ()):
        yield f"{indent}{each['value']:>+4}  {each['reason']} (rule {each['rule']})"
    names = forecast.get("names", {})
    for result, chance in forecast["chances"].items():
        name = f"{names[result]} ({result})" if result in names else result
        yield from [f"{indent}{chance:>4.0%}  {name}"] if chance else ()
    for target in forecast.get("targets", ()):
        yield f"{indent}{target['target']}, if it is on target:"
        yield from _chances(target, indent + "  ")
