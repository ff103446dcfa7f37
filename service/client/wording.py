"""The service's answers, for a terminal."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from engine.record.canon import Json
from engine.record.file import Record
from engine.table.narration.wording import span
from engine.table.order_text import write_order
from engine.table.title.presentation import when
from engine.table.verify.remarks import ruling_words
from engine.titles import TITLES
from service.client.checking import NotSent
from service.client.home import GameFolder

_MANY = 8
_NOT_SENT = {
    False: "WARNING. These orders are in your name, unsigned, and were not sent from this folder:",
    True: "Your key signed these orders, but this folder did not send them, or had them refused:",
}


def game_line(game: Json, side: str | None) -> str:
    others = [f"{player or 'a free seat'}" for s, player in game["seats"].items() if s != side]
    deadline = side and game["time"][side]["deadline"]
    due = f", due {when(deadline)}" if deadline else ""
    part = f"{side} against" if side else "between"
    return f"{game['id']}  {game['title']}, {part} {' and '.join(others)}{due}"


def table_matters(game: Json, side: str | None) -> Iterator[str]:
    """Clocks and offers."""
    for whose, time in game["time"].items() if game["clock"] and not game["result"] else ():
        left = "is out of time" if time["expired"] else f"has {span(time['left'])} left"
        left = f"must answer by {when(time['deadline'])}" if time["deadline"] else left
        holiday = (
            f", and has {span(time['holiday_left'])} of holiday" if time["holiday_left"] else ""
        )
        yield f"Clock: {whose} {left}{holiday}."
    if game["pending"]:
        yield "A roll waits for the witness. No clock runs meanwhile."
    if dispute := game["dispute"]:
        yield f"{dispute['side']} disputes entry {dispute['against']}, in entry {dispute['seq']}."
    if motion := game["motion"]:
        what = f'{ruling_words(motion)} because "..."'
        yield f"A ruling is proposed, and stands once every player has sent it: {what}."
    if offer := game["take_back"]:
        answer = f" Send accept-take-back {offer['seq']}, or decline-take-back."
        asked = f"A take-back from entry {offer['seq']} on is asked for by {offer['side']}."
        yield asked + (answer if side in offer["waiting_for"] else "")


def not_sent(record: Record, found: list[NotSent]) -> Iterator[str]:
    title = TITLES[record.created.title]
    for signed, heading in _NOT_SENT.items():
        own = [each.seq for each in found if each.signed == signed]
        yield from [heading] * bool(own)
        yield from (
            [f"  {len(own) - _MANY} earlier ones, from entry {own[0]}"] if own[_MANY:] else ()
        )
        for seq in own[-_MANY:]:
            command = title.read_logged((record.entries[seq - 1].body or {})["command"])
            yield f"  Entry {seq}: {write_order(title, command).splitlines()[0]:.80}"


def dispute_file(papers: Json) -> Iterator[str]:
    yield f"Entry {papers['dispute']['against']} is in dispute."
    yield from filter(None, [papers["authorship"]])
    for said in papers["statements"]:
        yield f"\n{said['player']} ({said['side']}), {when(said['at'])}, in entry {said['seq']}:"
        yield from (f"  | {line}" for line in said["text"].splitlines())
    if audit := papers["audit"]:
        checks = ", ".join(f"{name} {outcome}" for name, outcome in audit["checks"].items())
        yield f"\nThe service's audit: {audit['verdict']} ({checks})."
        yield from (f"  {finding['message']}" for finding in audit["findings"][:_MANY])
    yield from ("", *papers["trust"])
    used = "; ".join(f"{side} {span(time['used'])}" for side, time in papers["time"].items())
    yield f"\nTime used: {used}.\n\nNotices:"
    for sent in papers["deliveries"]:
        how = f"{'delivered' if sent['delivered'] else 'not delivered'}: {sent['detail']}"
        yield f"  {when(sent['at'])}, to {sent['player']}, about entry {sent['seq']}, {how}"


def standing(cover: Json | None) -> Iterator[str]:
    if cover is None:
        return
    if cover["orders"]:
        yield from ("", "Your standing orders:", *(f"  {order}" for order in cover["orders"]))
    yield from (f"Note: {warning}" for warning in cover["warnings"])
    if cover["uncovered"]:
        yield from ("", "With no standing order, the game will stop to ask you about:")
        yield from (
            f"  {gap['about']} (for example: {gap['example']})" for gap in cover["uncovered"]
        )


def kept_orders(folder: GameFolder) -> Iterator[str]:
    if folder.unanswered:
        yield "Your last orders had no answer. Send them again; they cannot be played twice."
    if kept := folder.kept:
        yield from ("", f"These orders are kept, in {folder.kept_file}:")
        yield from (f"  {line}" for line in kept.splitlines())
        send = f"hexlog send --kept --game {folder.path.name}"
        yield f"When they are due, send them with `{send}`, or drop them with --discard."


def legal_orders(orders: list[str]) -> Iterator[str]:
    """Of many that differ only in their last word, the first, and the other words in a comment."""
    for stem, group in groupby(orders, lambda order: order.rpartition(" ")[0]):
        first, *rest = group
        if stem and len(rest) >= _MANY:
            endings = " ".join(order.rpartition(" ")[2] for order in rest)
            rest = wrap(endings, 100, initial_indent="#   or ", subsequent_indent="#      ")
        yield from (first, *rest)


def forecast(odds: Json, indent: str = "  ") -> Iterator[str]:
    """Any title's: its figures, then its modifiers, then the chance of each result."""
    for name, value in odds.items():
        if not isinstance(value, list | dict):
            shown = ("no", "yes")[value] if isinstance(value, bool) else value
            yield f"{indent}{name.replace('_', ' ')}: {shown}"
    for each in odds.get("modifiers", ()):
        yield f"{indent}{each['value']:+} {each['reason']} ({each['rule']})"
    yield indent + "chances: " + ", ".join(f"{k} {v:.0%}" for k, v in odds["chances"].items())
    for target in odds.get("targets", ()):
        yield from forecast(target, indent + "  ")


def preview(answer: Json) -> Iterator[str]:
    yield f"Every line is well spelt. Orders tried and found legal: {answer['accepted']}."
    if unplayed := answer["unplayed"].splitlines():
        more = f" (and {len(unplayed) - 1} more)" if unplayed[1:] else ""
        yield f"It stops at a roll, a secret or a decision. Not played: {unplayed[0]}{more}"
    if answer["forecast"]:
        yield from ("", "The first roll, as things stand:", *forecast(answer["forecast"]))
    yield from standing(answer["standing"])
    yield from ("", "Nothing was sent.")


def outcome(answer: Json) -> Iterator[str]:
    yield f"Orders played: {answer['accepted']}. Receipt kept for entry {answer['receipt']['seq']}."
    if answer["pending"]:
        yield "The last of them stands, and its roll waits for the witness. You will be told."
    if refused := answer["refused"]:
        yield f"Line {refused['line']} was refused: {refused['detail']} (Rule: {refused['rule']}.)"
    yield from (f"Note: {warning}" for warning in answer["warnings"])
