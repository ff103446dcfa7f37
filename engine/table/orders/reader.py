"""Match one line against the forms: its meanings, or else what went wrong."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice, product
from typing import Any

from engine.record.canon import Json
from engine.table.core.types import type_name
from engine.table.orders.forms import Form, Optional, Part, Slot, Word
from engine.table.orders.vocabulary import MOST_MEANINGS, Vocabulary
from engine.table.orders.words import Line

_END = "the end of the line"
_MOST_VALUES = 99
_LONGEST_NAME = 8
_OPEN_KINDS = ("number", "text", "list", "word", "url")
#: Forms and names tried, for one text. A thousand moves of twenty hexes take under a third.
MOST_STEPS = 1_500_000
#: Pairs of letters compared, to suggest one word.
_MOST_COMPARED = 500_000

#: By field, the values that each of its words might mean.
Reading = dict[str, tuple[str, list[list[Any]]]]


class TooManySteps(Exception):
    pass


class LineReader:
    def __init__(self, line: Line, vocabulary: Vocabulary, steps: int) -> None:
        """`steps` are those that the lines before it took."""
        self.steps = steps
        self.line, self.words = line, line.words
        self.vocabulary = vocabulary
        # The furthest that any form got, what was wanted there, and by which forms.
        self._reached = -1
        self._wanted: dict[str, None] = {}
        self._forms: dict[Form, None] = {}

    def meanings(self, forms: Sequence[Form]) -> Iterator[list[Json]]:
        """Each way to read the line, as the JSON of its commands."""
        for self._form in forms:
            for reading, end in self._match(self._form.parts, 0, {}):
                if end == len(self.words):
                    yield from islice(_expand(self._form, reading), MOST_MEANINGS)
                else:
                    self._want(end, _END)

    def complaint(self) -> tuple[str, str | None]:
        """Why there is no meaning, and the nearest valid word."""
        spellings: dict[str, str] = {}
        for wanted in self._wanted:
            if wanted in self.vocabulary:
                spellings |= self.vocabulary[wanted].printed
            elif wanted not in (*_OPEN_KINDS, _END):
                spellings[wanted] = wanted
        kinds = {*self.vocabulary, "number"}
        *some, last = (
            f"a {w}" if w in kinds else w if w in (*_OPEN_KINDS, _END) else f"'{w}'"
            for w in sorted(self._wanted, key=lambda each: each == _END)
        )
        expected = f"{', '.join(some)} or {last}" if some else last
        usage = " Write: " + " or ".join(form.usage for form in self._forms)
        if self._reached == len(self.words):
            return f"The order stops short; next should come {expected}.{usage}", None
        typed = self.line.typed(self._reached)[:40]
        nearest = _nearest(self.words[self._reached][:40], spellings)
        hint = f" Did you mean {nearest}?" if nearest else ""
        if self._reached == 0:
            orders = "" if nearest else f" The orders are {', '.join(sorted(self._wanted))}."
            return f"There is no order {typed!r}.{hint}{orders}", nearest
        return f"Found {typed!r} in place of {expected}.{hint}{usage}", nearest

    def _step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > MOST_STEPS:
            raise TooManySteps

    def _want(self, at: int, wanted: str) -> None:
        if at > self._reached:
            self._reached, self._wanted, self._forms = at, {}, {}
        if at == self._reached:
            self._wanted[wanted] = self._forms[self._form] = None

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
            if end := self._spelt(part, at):
                sets: Reading = {field: ("", [[value]]) for field, value in part.sets}
                yield from self._match(parts[1:], end, read | sets)
            else:
                self._want(at, part.spellings[0])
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
            if text := self.line.rest(at):
                items = [item.strip() for item in text.split(",") if item.strip()]
                yield [[text if slot.kinds == ("text",) else items]], len(self.words)
            else:
                self._want(len(self.words), "text")
            return
        if slot.kinds == ("url",):
            self._want(at, "url")
            if "://" in "".join(self.words[at : at + 1]):
                yield [[self.line.typed(at)]], at + 1
            return
        if slot.kinds == ("word",):
            self._want(at, "word")
            for end in range(at + 1, min(at + _LONGEST_NAME, len(self.words)) + 1):
                if (name := self.line.name(at, end)) is not None:
                    yield [[name]], end
            return
        if slot.repeat == "+" and self.words[at : at + 1] == ["none"]:
            yield [], at + 1
        values: list[list[Any]] = []
        while len(values) < (_MOST_VALUES if slot.repeat else 1):
            meanings, at = self._value(slot.kinds, at)
            if not meanings:
                return
            values = [*values, meanings]
            yield values, at

    def _value(self, kinds: Sequence[str], at: int) -> tuple[list[Any], int]:
        """All that the longest spelling at this word might mean, and where that ends."""
        word = self.words[at] if at < len(self.words) else ""
        found: dict[int, list[Any]] = {}
        for kind in kinds:
            if names := self.vocabulary.get(kind):
                ends = range(at + 1, min(at + names.longest, len(self.words)) + 1)
                self._step(len(ends))
                for end in ends:
                    if meanings := names.look_up(self.words[at:end]):
                        found[end] = found.get(end, []) + meanings
            elif kind == "number" and word.isascii() and word.isdigit() and len(word) < 16:
                found.setdefault(at + 1, []).append(int(word))
            elif kind == word and kind not in _OPEN_KINDS:
                found.setdefault(at + 1, []).append(word)
        if not found:
            for kind in kinds:
                self._want(at, kind)
        return found.get(max(found, default=0), []), max(found, default=at)


def _nearest(word: str, spellings: dict[str, str]) -> str | None:
    alike = [each for each in spellings if len(word) / 3 <= len(each) <= len(word) * 3]
    if len(word) * sum(map(len, alike)) > _MOST_COMPARED:
        return None
    close = get_close_matches(word, alike, 1, 0.5)
    return spellings[close[0]] if close else None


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
