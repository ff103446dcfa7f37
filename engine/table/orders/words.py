"""A line as people type it, reduced to the words that count."""

import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

_WORD = re.compile(r"#.*|[^\s,;#]+")
_QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_COMMENT = re.compile(r"\s*(?:#.*)?")
_SPACED_COMMENT = re.compile(r"(?<!\S)#(?!\S)")
_STRAIGHT = json.JSONDecoder(strict=False)
_DOUBLE = '"\u201c\u201d\u201e\u00ab\u00bb'
_CURLY = re.compile(f"[{_DOUBLE}]([^{_DOUBLE}]*)[{_DOUBLE}]{_COMMENT.pattern}")
#: Only free text runs on beyond these, and it is not read by the word.
_MOST_WORDS = 10_000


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
        typed = (m for m in _WORD.finditer(text) if m[0][0] != "#")
        found = list(islice(((word, m.span()) for m in typed if (word := fold(m[0]))), _MOST_WORDS))
        return cls(text, [word for word, _ in found], [at for _, at in found])

    def typed(self, index: int) -> str:
        return self.text[slice(*self.spans[index])]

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


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
