"""One command of a record, and all that came of it, laid open."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any

from msgspec import Struct, convert

from engine.record.canon import Json, plain
from engine.record.dice import mix
from engine.record.entries import Commanded, Entry, Roll, Share
from engine.record.file import Record
from engine.table.core.commands import TableCommand
from engine.table.core.facts import TABLE_FACTS
from engine.table.core.types import Malformed, Refusal
from engine.table.game import Game, cancelled, fact_of
from engine.table.narration.narrator import Narrator
from engine.table.order_text import write_order
from engine.table.title.definition import Title
from engine.table.title.presentation import Working
from engine.table.verify.trust import authorship, trust

_OUTCOME = "fact", "roll", None


class Die(Struct):
    seq: int
    roll: Roll
    #: How to work it out again.
    recipe: str
    #: What it was for, in words.
    about: str


class Explanation(Struct, kw_only=True):
    #: The command, or other entry, that this is about; and the last entry of its outcome.
    seq: int
    through: int
    stage: str
    command: Commanded | None = None
    order: str | None = None
    #: Whether its sender's key signed it, or only the host says that they sent it.
    authorship: str | None = None
    taken_back: bool
    happened: list[str] = []
    workings: list[Working] = []
    #: What was known before the dice, with the chance of each result.
    forecast: Json | None = None
    dice: list[Die] = []
    changes: list[str] = []
    before: Json
    after: Json = {}
    #: Of the whole record: who signed, who witnessed, and what the host could have done.
    trust: list[str] = []


def entries_of(entries: list[Entry], seq: int) -> list[int]:
    """The command that entry `seq` belongs to, its share if it has one, and its outcome. Notes may
    lie between the first two."""
    if not 1 <= seq <= len(entries):
        raise Malformed(f"The record has entries 1 to {len(entries)}.")
    if entries[seq - 1].body is None:
        raise Malformed(f"Entry {seq} is sealed in this view; the judge's record has it.")

    def body(seq: int) -> Json:
        return entries[seq - 1].body or {}

    def follows(seq: int) -> bool:
        """A question ends an outcome, so a sealed entry after one is the next command."""
        asked = body(seq - 1).get("fact", {}).get("type") in ("asked", "answered")
        return entries[seq - 1].kind in _OUTCOME and bool(body(seq) or not asked)

    def outcome(head: int) -> list[int]:
        return [head, *takewhile(follows, range(head + 1, len(entries) + 1))]

    while seq > 1 and follows(seq):
        seq -= 1
    if 0 < (covered := body(seq).get("for", 0)) < seq and body(covered).get("rolls"):
        return [covered, *outcome(seq)]
    if body(seq).get("rolls"):
        shares = (each.seq for each in entries[seq:] if (each.body or {}).get("for") == seq)
        return [seq, *outcome(share)] if (share := next(shares, None)) else [seq]
    return outcome(seq)


def span_of(entries: list[Entry], seq: int) -> tuple[int, int]:
    found = entries_of(entries, seq)
    return found[0], found[-1]


def explain(titles: Mapping[str, Title[Any]], record: Record, seq: int) -> Explanation:
    own = entries_of(record.entries, seq)
    first, last, share = own[0], own[-1], None
    narrator = Narrator(titles, record, last)
    game, presentation, found, stood = narrator.game, narrator.presentation, None, {}
    for moment in (each for each in narrator if each.entry.seq >= first and each.entry.seq in own):
        if found is None:
            found = Explanation(
                seq=first,
                through=last,
                stage=presentation.stage(game.state),
                authorship=authorship(record.entries, first),
                taken_back=first in cancelled(record.entries),
                before=plain(game.title.summary(game.state)),
            )
            stood = _places(game)
            if isinstance(moment.body, Commanded):
                _about_command(found, game, moment.body)
        if isinstance(moment.body, Share):
            share = moment.body
        elif isinstance(moment.body, Roll):
            roll, about = moment.body, presentation.purpose(moment.body.purpose)
            found.dice.append(Die(moment.entry.seq, roll, _recipe(game, roll, share), about))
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
    found.trust = trust(record.entries).sentences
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


def _recipe(game: Game[Any], roll: Roll, share: Share | None) -> str:
    table = game.table
    mixed = mix(table.created.game, table.dice.seeds).hex()
    key = roll.link or f'HMAC-SHA-256(the secret in the opened entry, "{roll.n}")'
    proof = f" The SHA-256 of that key is link {roll.n - 1} of the chain." if roll.link else ""
    message, parts = "mix", f"the key {key} and the mix {mixed}, both"
    if share:
        message = "mix || share"
        parts = f"the key {key}, the mix {mixed} and the witness's share {share.share}, all"
    return (
        f"{roll.low} + HMAC-SHA-256(key, {message}) mod {roll.high - roll.low + 1} = {roll.value}, "
        f"with {parts} as bytes.{proof}"
    )
