"""Match one line against the forms: its meanings, or else how far it made sense."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from engine.record.canon import Json
from engine.table.core.types import type_name
from engine.table.orders.forms import Form, Optional, Part, Slot, Word
from engine.table.orders.vocabulary import MOST_MEANINGS, Spelling, Vocabulary
from engine.table.orders.words import Line

END = "the end of the line"
OPEN_KINDS = ("number", "text", "list", "word", "url")
_MOST_VALUES = 99
_LONGEST_NAME = 8
#: Forms and names tried, for one text. A thousand moves of twenty hexes take under a third.
MOST_STEPS = 1_500_000

#: What a loose reading passes over. Never before free text or a name of the player's own making,
#: which it could be a part of.
_IDLE_WORDS = frozenset(("and", "then", "the", "please", "level"))
_IDLE = _IDLE_WORDS | frozenset("+&/()-:")
#: Only before a value: in `move 2 units to 1619`, the 2 is no unit's name.
_NOUNS = frozenset(("unit", "units", "hex", "hexes"))
_IDLE_BEFORE_A_VALUE = _IDLE | _NOUNS
_IDLE_IN_A_LIST = _IDLE_WORDS | _NOUNS | frozenset("+&/")
#: Only what cannot show that the line was meant to go on.
_IDLE_AT_THE_END = frozenset((*".!)", "please", "phase", "level", "floor"))
#: Elsewhere, a dash between two values might be meant as a range.
_IDLE_BETWEEN = {
    "path": _IDLE_BEFORE_A_VALUE,
    "via": _IDLE_BEFORE_A_VALUE,
    "route": _IDLE_BEFORE_A_VALUE | {"to", "into"},
}
_MOST_IDLE = 4
#: In brackets after a unit or a hex: factors, odds or movement points, too short to be a hex.
_FIGURES = re.compile(r"[0-9]{1,2}(?: ?[-:/.] ?[0-9]{1,2}){0,2}(?: ?(?:mps?|cf))?")

#: By field, the values that each of its words might mean.
Reading = dict[str, tuple[str, list[list[Any]]]]


class TooManySteps(Exception):
    pass


class Want(NamedTuple):
    #: A fixed word, a kind of value, or END.
    what: str
    form: Form


class LineReader:
    def __init__(self, line: Line, vocabulary: Vocabulary, steps: int, loose: bool = False) -> None:
        """`steps` are those taken before it. A `loose` reader allows for punctuation, and for
        words that say nothing."""
        self.steps, self._loose = steps, loose
        self.line = line.with_marks_apart() if loose else line
        self.words, self.vocabulary = self.line.words, vocabulary
        #: The furthest that any form got, and what was wanted there.
        self.reached = -1
        self.wanted: dict[Want, None] = {}

    def meanings(self, forms: Sequence[Form]) -> Iterator[tuple[Form, list[Json]]]:
        """Each way to read the line, as the JSON of its commands."""
        for form in forms:
            self._form = form
            for reading, end in self._match(form.parts, 0, {}):
                if (end := self._starts(end, _IDLE_AT_THE_END)[-1]) == len(self.words):
                    yield from ((form, v) for v in islice(_expand(form, reading), MOST_MEANINGS))
                else:
                    self._want(end, END)

    def _step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > MOST_STEPS:
            raise TooManySteps

    def _want(self, at: int, wanted: str) -> None:
        if at > self.reached:
            self.reached, self.wanted = at, {}
        if at == self.reached:
            self.wanted[Want(wanted, self._form)] = None

    def _starts(self, at: int, idle: Collection[str]) -> range:
        """Where the next part may start. A line that opens with a mark may be a quotation."""
        last = at
        while self._loose and last < min(at + _MOST_IDLE, len(self.words)):
            if self.words[last] not in idle or not (last or self.words[last].isalpha()):
                break
            last += 1
        return range(at, last + 1)

    def _match(
        self, parts: Sequence[Part], at: int, read: Reading
    ) -> Iterator[tuple[Reading, int]]:
        self._step()
        if not parts:
            yield read, at
            return
        part = parts[0]
        if isinstance(part, Optional):
            yield from self._match(parts[1:], at, read)
            for group in part.groups:
                others = Optional(tuple(each for each in part.groups if each is not group))
                yield from self._match((*group, others, *parts[1:]), at, read)
        elif isinstance(part, Word):
            if any(field in read for field, _ in part.sets):
                return
            starts = self._starts(at, _IDLE)
            if end := next(filter(None, (self._spelt(part, start) for start in starts)), None):
                sets: Reading = {field: ("", [[value]]) for field, value in part.sets}
                yield from self._match(parts[1:], end, read | sets)
            else:
                dash = self.words[at : at + 1] == ["-"]
                self._want(at if dash else starts[-1], part.spellings[0])
        elif part.field not in read:
            for values, end in self._fill(part, at):
                yield from self._match(parts[1:], end, read | {part.field: (part.repeat, values)})

    def _spelt(self, word: Word, at: int) -> int | None:
        """Where the word ends, if it stands here. Its dashes may be typed as spaces."""
        for spelling in word.spellings:
            for end in range(at + 1, min(at + 1 + spelling.count("-"), len(self.words)) + 1):
                if "-".join(self.words[at:end]) == spelling:
                    return end
        return None

    def _fill(self, slot: Slot, at: int) -> Iterator[tuple[list[list[Any]], int]]:
        if slot.kinds in (("text",), ("list",)):
            yield from self._rest(slot.kinds[0], at)
            return
        if slot.kinds == ("url",):
            self._want(at, "url")
            if "://" in "".join(self.words[at : at + 1]):
                yield [[self.line.typed(at)]], at + 1
            return
        if slot.kinds == ("word",):
            self._want(at, "word")
            for end in range(at + 1, min(at + _LONGEST_NAME, len(self.words)) + 1):
                if (name := self.line.name(at, end)) is not None and not self.line.joined(end):
                    yield [[name]], end
            return
        if slot.repeat == "+" and self.words[at : at + 1] == ["none"]:
            yield [], at + 1
        values: list[list[Any]] = []
        own_making = any(isinstance(self.vocabulary.get(kind), Spelling) for kind in slot.kinds)
        idle: Collection[str] = () if own_making else _IDLE_BEFORE_A_VALUE
        while len(values) < (_MOST_VALUES if slot.repeat else 1):
            meanings, at = self._value(slot.kinds, self._starts(at, idle))
            if not meanings:
                return
            idle = _IDLE_BETWEEN.get(slot.field.rpartition(".")[2], _IDLE_IN_A_LIST)
            values = [*values, meanings]
            yield values, at

    def _rest(self, kind: str, at: int) -> Iterator[tuple[list[list[Any]], int]]:
        if self._loose and self.words[at : at + 1] == [":"]:
            at += 1
        if self.line.joined(at) and self.words[at - 1] != ":":
            self._want(at, kind)
        elif text := self.line.rest(at):
            yield [[text if kind == "text" else self.line.items(at)]], len(self.words)
        else:
            self._want(len(self.words), kind)

    def _value(self, kinds: Sequence[str], starts: range) -> tuple[list[Any], int]:
        for at in starts:
            meanings, end = self._longest(kinds, at)
            if meanings:
                return self._confirmed(kinds, meanings, end)
        for kind in kinds:
            self._want(starts[-1], kind)
        return [], starts[-1]

    def _confirmed(
        self, kinds: Sequence[str], meanings: list[Any], at: int
    ) -> tuple[list[Any], int]:
        """A name may be followed, in brackets, by another for the same thing, by its figures, or by
        a name of the vocabulary's kind `counter`: Warsaw (2017), RU-4 (12-7), C-3 (Sniper)."""
        ahead = self.words[at : at + _LONGEST_NAME]
        if ahead[:1] != ["("] or ")" not in ahead or not {"unit", "enemy", "hex"} & {*kinds}:
            return meanings, at
        close = at + ahead.index(")")
        again, end = self._longest(kinds, at + 1)
        if end == close and (both := [each for each in meanings if each in again]):
            return both, close + 1
        inside, counters = self.words[at + 1 : close], self.vocabulary.get("counter")
        remark = _FIGURES.fullmatch(" ".join(inside)) or (counters and counters.look_up(inside))
        return meanings, close + 1 if remark else at

    def _longest(self, kinds: Sequence[str], at: int) -> tuple[list[Any], int]:
        """All that the longest spelling at this word might mean, and where that ends."""
        word = self.words[at] if at < len(self.words) else ""
        found: dict[int, list[Any]] = {}
        for kind in kinds:
            if names := self.vocabulary.get(kind):
                for end in names.ends(self.words, at):
                    self._step()
                    if meanings := names.look_up(self.words[at:end]):
                        found[end] = found.get(end, []) + meanings
            elif kind == "number" and word.isascii() and word.isdigit() and len(word) < 16:
                found.setdefault(at + 1, []).append(int(word))
            elif kind == word and kind not in OPEN_KINDS:
                found.setdefault(at + 1, []).append(word)
        return found.get(max(found, default=0), []), max(found, default=at)


def _expand(form: Form, reading: Reading) -> Iterator[list[Json]]:
    words = [(field, choices) for field, (_, values) in reading.items() for choices in values]
    for picked in product(*(choices for _, choices in words)):
        commands: list[Json] = [{"type": type_name(form.makes)}]
        for field, (repeat, _) in reading.items():
            values = [v for (f, _), v in zip(words, picked, strict=True) if f == field]
            each = values if repeat == "*" else [values] if repeat == "+" else values[:1]
            commands = [_with(command, field, value) for command in commands for value in each]
        into = form.into
        yield [{"type": type_name(into), str(into.gathers): commands}] if into else commands


def _with(command: Json, field: str, value: Any) -> Json:
    outer, _, inner = field.partition(".")
    return command | {outer: _with(command.get(outer, {}), inner, value) if inner else value}
