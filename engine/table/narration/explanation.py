"""One command of a record, and all that came of it, laid open."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct, convert

from engine.record.canon import Json, plain
from engine.record.dice import mix
from engine.record.entries import Commanded, Entry, Roll, Share
from engine.record.file import Record
from engine.table.core.commands import TableCommand
from engine.table.core.types import Malformed, Refusal
from engine.table.game import Game
from engine.table.narration.narrator import Moment, Narrator, title_of
from engine.table.narration.numbering import move_numbers
from engine.table.narration.undone import undone
from engine.table.order_text import write_order
from engine.table.title.definition import Title
from engine.table.title.presentation import Working
from engine.table.verify.trust import authorship, trust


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
    #: Whether the command is sealed in this view, so that only its public outcome is told.
    sealed: bool = False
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
    #: The entry of each combat that the command led to.
    combats: list[int] = []


def entries_of(title: Title[Any], entries: list[Entry], seq: int) -> list[int]:
    """The command that entry `seq` belongs to, its share if it has one, and its outcome. Notes may
    lie between the first two."""
    if not 1 <= seq <= len(entries):
        raise Malformed(f"The record has entries 1 to {len(entries)}.")
    numbers = move_numbers(title, entries)
    return [each for each, number in enumerate(numbers, 1) if number == numbers[seq - 1]]


def span_of(title: Title[Any], entries: list[Entry], seq: int) -> tuple[int, int]:
    found = entries_of(title, entries, seq)
    return found[0], found[-1]


def explain(
    titles: Mapping[str, Title[Any]], record: Record, seq: int, combat: bool = False
) -> Explanation:
    """With `combat`, only the one that was fought at that entry, if its command led to several."""
    own = entries_of(title_of(titles, record), record.entries, seq)
    if all(record.entries[each - 1].body is None for each in own):
        raise Malformed(f"Entry {seq} is sealed in this view; the judge's record has it.")
    moments = [*_moments(Narrator(titles, record, own[-1], own[0] - 1), own)]
    fought = [each.entry.seq for each in moments if each.told and each.told.combat]
    part = _part(moments, fought, seq) if combat and seq in fought else own
    narrator = Narrator(titles, record, part[-1], own[0] - 1)
    game, presentation, share = narrator.game, narrator.presentation, None
    found = Explanation(
        seq=own[0],
        through=part[-1],
        stage=presentation.stage(game.state),
        authorship=authorship(record.entries, own[0]),
        sealed=moments[0].body is None,
        taken_back=own[0] in undone(record.entries),
        before={},
        combats=fought,
    )
    if isinstance(body := moments[0].body, Commanded):
        _about_command(found, game, body)
    for moment in _moments(narrator, own):
        if moment.entry.seq == part[0]:
            found.before, stood = plain(game.title.summary(game.state)), _places(game)
        if isinstance(moment.body, Share):
            share = moment.body
        elif moment.entry.seq in part:
            _add(found, game, moment, share)
    found.after, stands = plain(game.title.summary(game.state)), _places(game)
    found.changes = [
        f"{unit}: {stood.get(unit, 'off the map')} -> {stands.get(unit, 'off the map')}"
        for unit in sorted(stood.keys() | stands.keys())
        if stood.get(unit) != stands.get(unit)
    ]
    found.trust = trust(record.entries).sentences
    return found


def _moments(narrator: Narrator, seqs: list[int]) -> Iterator[Moment]:
    return (each for each in narrator if each.entry.seq in seqs)


def _part(moments: list[Moment], fought: list[int], seq: int) -> list[int]:
    """The entries of one combat: from the dice that lead up to it, to those of the next."""
    seqs = [each.entry.seq for each in moments]

    def start(combat: int) -> int:
        n = seqs.index(combat)
        while isinstance(moments[n - 1].body, Roll) or moments[n - 1].told is None:
            n -= 1
        return n

    bounds, place = [0, *map(start, fought[1:]), len(seqs)], fought.index(seq)
    return seqs[bounds[place] : bounds[place + 1]]


def _add(found: Explanation, game: Game[Any], moment: Moment, share: Share | None) -> None:
    presentation = game.title.presentation
    if isinstance(roll := moment.body, Roll):
        about = presentation.purpose(roll.purpose)
        found.dice.append(Die(moment.entry.seq, roll, _recipe(game, roll, share), about))
    elif moment.told and moment.body:
        found.happened.append(f"{moment.told.text} {moment.note or ''}".strip())
    if moment.fact:
        found.workings += _modifiers(plain(moment.fact))
        found.workings += presentation.workings(game.state, moment.fact)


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
