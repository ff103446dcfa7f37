"""One command of a record, and all that came of it, laid open."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct, convert

from engine.record.canon import Json, plain
from engine.record.dice import mix
from engine.record.entries import Commanded, Entry, Roll
from engine.record.file import Record
from engine.table.core.commands import TableCommand
from engine.table.core.facts import TABLE_FACTS
from engine.table.core.types import Malformed, Refusal
from engine.table.game import Game, cancelled, fact_of
from engine.table.narration.narrator import Narrator
from engine.table.order_text import write_order
from engine.table.title.definition import Title
from engine.table.title.presentation import Working


class Die(Struct):
    seq: int
    roll: Roll
    #: How to work it out again.
    recipe: str


class Explanation(Struct, kw_only=True):
    #: The command, or other entry, that this is about; and the last entry of its outcome.
    seq: int
    through: int
    stage: str
    command: Commanded | None = None
    order: str | None = None
    taken_back: bool
    happened: list[str] = []
    workings: list[Working] = []
    #: What was known before the dice, with the chance of each result.
    forecast: Json | None = None
    dice: list[Die] = []
    changes: list[str] = []
    before: Json
    after: Json = {}


def span_of(entries: list[Entry], seq: int) -> tuple[int, int]:
    """The first and last entries of the command that entry `seq` belongs to."""
    if not 1 <= seq <= len(entries):
        raise Malformed(f"The record has entries 1 to {len(entries)}.")
    if entries[seq - 1].body is None:
        raise Malformed(f"Entry {seq} is sealed in this view; the judge's record has it.")

    def follows(entry: Entry) -> bool:
        return entry.kind in ("fact", "roll", None)

    first = last = seq
    while first > 1 and follows(entries[first - 1]):
        first -= 1
    while last < len(entries) and follows(entries[last]):
        last += 1
    return first, last


def explain(titles: Mapping[str, Title[Any]], record: Record, seq: int) -> Explanation:
    first, last = span_of(record.entries, seq)
    narrator = Narrator(titles, record, last)
    game, presentation, found, stood = narrator.game, narrator.presentation, None, {}
    for moment in (each for each in narrator if each.entry.seq >= first):
        if found is None:
            found = Explanation(
                seq=first,
                through=last,
                stage=presentation.stage(game.state),
                taken_back=first in cancelled(record.entries),
                before=plain(game.title.summary(game.state)),
            )
            stood = _places(game)
            if isinstance(moment.body, Commanded):
                _about_command(found, game, moment.body)
        if isinstance(moment.body, Roll):
            found.dice.append(Die(moment.entry.seq, moment.body, _recipe(game, moment.body)))
        elif moment.told:
            found.happened.append(f"{moment.told.text} {moment.note or ''}".strip())
        if (fact := fact_of(moment.entry)) and fact["type"] not in TABLE_FACTS:
            found.workings += _modifiers(fact)
            found.workings += presentation.workings(game.state, game.title.read_fact(fact))
    assert found is not None
    found.after, stands = plain(game.title.summary(game.state)), _places(game)
    found.changes = [
        f"{unit}: {stood.get(unit, 'off the map')} -> {stands.get(unit, 'off the map')}"
        for unit in sorted(stood.keys() | stands.keys())
        if stood.get(unit) != stands.get(unit)
    ]
    return found


def _places(game: Game[Any]) -> dict[str, str]:
    pieces = game.title.presentation.pieces(game.state)
    return {piece.unit: f"{piece.place}, {piece.condition}" for piece in pieces}


def _about_command(found: Explanation, game: Game[Any], body: Commanded) -> None:
    found.command = body
    if body.by is None:
        return
    command = game.title.read_command(body.command)
    found.order = write_order(game.title, command)
    decision = game.title.decision(game.state, body.side)
    if decision and not isinstance(command, TableCommand):
        try:
            found.forecast = game.title.question(decision).forecast(game.state, decision, command)
        except (KeyError, Refusal, AssertionError):
            found.forecast = None  # It rested on pieces that this reader did not yet know.


def _modifiers(fact: Json) -> Iterator[Working]:
    """Whatever field of the fact holds them."""
    for value in fact.values():
        for each in value if isinstance(value, list) else ():
            if isinstance(each, dict) and each.keys() == {"value", "reason", "rule"}:
                yield convert(each | {"value": f"{each['value']:+}"}, Working)


def _recipe(game: Game[Any], roll: Roll) -> str:
    table = game.table
    mixed = mix(table.created.game, table.dice.seeds).hex()
    key = roll.link or f'HMAC-SHA-256(the secret in the opened entry, "{roll.n}")'
    proof = f" The SHA-256 of that key is link {roll.n - 1} of the chain." if roll.link else ""
    return (
        f"{roll.low} + HMAC-SHA-256(key, mix) mod {roll.high - roll.low + 1} = {roll.value}, "
        f"with the key {key} and the mix {mixed}, both as bytes.{proof}"
    )
