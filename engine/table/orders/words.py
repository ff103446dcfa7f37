"""A line as people type it, reduced to the words that count."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import msgspec

_WORD = re.compile(r"#.*|[^\s,;#]+")
_QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_COMMENT = re.compile(r"\s*(?:#.*)?")
_SPACED_COMMENT = re.compile(r"(?<!\S)#(?!\S)")
_STRAIGHT = json.JSONDecoder(strict=False)
DOUBLE = '"\u201c\u201d\u201e\u00ab\u00bb'
_CURLY = re.compile(f"[{DOUBLE}]([^{DOUBLE}]*)[{DOUBLE}]{_COMMENT.pattern}")
_ITEM = re.compile(rf"\s*[{DOUBLE}]([^{DOUBLE}]+)[{DOUBLE}]((?: [x\u00d7][0-9]+)?)\s*(?=,|$)|[^,]+")
#: One that can be taken neither for several, nor for the words that may follow a list.
_PLAIN_ITEM = re.compile(r"(?i)(?!.*\b(?:to|secretly|openly|all of)\b)\w[\w .!?'()/&:+*-]*(?<! )")
#: Only free text runs on beyond these, and it is not read by the word.
_MOST_WORDS = 10_000
_BULLET = re.compile(r"\s*(?:[-*\u2013\u2022]|[0-9]{1,3}[.)])\s")
_DASH = "[-\u2010-\u2015\u2212]"
#: Within a word. A dash or a slash is one only where it cannot be part of an id.
_MARK = re.compile(
    rf"(?P<arrow>(?:{_DASH}{{1,2}}|=)?>|\u2192)|[+&():]|[.!](?=[.!]{{0,2}}$)|/(?=[A-Za-z])"
    rf"|(?<=[0-9]{{4}}){_DASH}|{_DASH}(?=[0-9]{{4}})|(?<=[0-9]{{3}})(?:{_DASH}|/)(?=[0-9]{{3}})"
)


def fold(word: str) -> str:
    """Without case, accents, invisible marks or quotes, and with a plain dash for any dash."""
    return (word.lower() if word.isascii() else "".join(map(_fold_letter, word))).strip(_QUOTES)


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    """One at a time, since to normalize a run of accents takes the square of its length."""
    parts = (
        "-" if unicodedata.category(each) == "Pd" or each == "\u2212" else each
        for each in unicodedata.normalize("NFKD", letter)
        if unicodedata.category(each) not in ("Cf", "Mn")
    )
    return "".join(parts).casefold().replace("\u0142", "l")


@dataclass(frozen=True)
class Line:
    text: str
    words: list[str]
    #: Where in the text each word starts and ends.
    spans: list[tuple[int, int]]

    @classmethod
    def of(cls, text: str) -> "Line":
        start = bullet.end() if (bullet := _BULLET.match(text)) else 0
        typed = (m for m in _WORD.finditer(text, start) if m[0][0] != "#")
        return cls._with(text, ((fold(m[0]), m.span()) for m in typed))

    @classmethod
    def _with(cls, text: str, words: Iterable[tuple[str, tuple[int, int]]]) -> "Line":
        found = list(islice((each for each in words if each[0]), _MOST_WORDS))
        return cls(text, [word for word, _ in found], [at for _, at in found])

    def with_marks_apart(self) -> "Line":
        """Each mark of punctuation as a word of its own, and any arrow as a dash."""
        return self._with(self.text, (part for span in self.spans for part in self._parts(*span)))

    def _parts(self, start: int, end: int) -> Iterator[tuple[str, tuple[int, int]]]:
        for mark in _MARK.finditer(self.text, start, end):
            yield fold(self.text[start : mark.start()]), (start, mark.start())
            yield "-" if mark["arrow"] else fold(mark[0]), mark.span()
            start = mark.end()
        yield fold(self.text[start:end]), (start, end)

    def typed(self, index: int) -> str:
        return self.text[slice(*self.spans[index])]

    def joined(self, index: int) -> bool:
        """Whether that word follows the last with no space between."""
        return 0 < index < len(self.spans) and self.spans[index - 1][1] == self.spans[index][0]

    def name(self, first: int, end: int) -> str | None:
        """Those words as they were typed, if they are one word or stand in quotes together."""
        typed = self.text[self.spans[first][0] : self.spans[end - 1][1]]
        inner = typed.strip(_QUOTES)
        quoted = len(inner) == len(typed) - 2 and '"' not in inner
        return inner if quoted or (end == first + 1 and inner == typed) else None

    def rest(self, index: int) -> str:
        """All after the first `index` words, as it was written, less quotes and a comment."""
        rest = self.text[self.spans[index - 1][1] :].strip()
        if rest.startswith('"'):
            with suppress(json.JSONDecodeError):
                text, end = _STRAIGHT.raw_decode(rest)
                if _COMMENT.fullmatch(rest, end):
                    return str(text)
        if quoted := _CURLY.fullmatch(rest):
            return quoted[1]
        return _SPACED_COMMENT.split(rest, 1)[0].rstrip()

    def items(self, index: int) -> list[str]:
        return read_items(self.rest(index))


def read_items(text: str) -> list[str]:
    """With commas between, and each in quotes or not; or, for any names at all, a JSON array."""
    if text.startswith("["):
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(text, type=list[str])
    return [item for match in _ITEM.finditer(text) if (item := _item(match))]


def write_items(items: Sequence[str]) -> str:
    if items and all(map(_PLAIN_ITEM.fullmatch, items)):
        return ", ".join(items)
    return json.dumps(list(items), ensure_ascii=False).replace("#", "\\u0023")


def _item(match: re.Match[str]) -> str:
    """With any count that follows its quotes."""
    return (match[0] if match[1] is None else f"{match[1].strip()}{match[2]}").strip()


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
