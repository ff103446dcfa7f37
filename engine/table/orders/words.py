"""A line as people type it, reduced to the words that count."""

import json
import re
import unicodedata
from dataclasses import dataclass

_WORD = re.compile(r"#.*|[^\s,;#]+")
_QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_COMMENT = r"\s*(?:#.*)?"
_STRAIGHT = re.compile(r'("(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*")' + _COMMENT)
_DOUBLE = '"\u201c\u201d\u201e\u00ab\u00bb'
_CURLY = re.compile(f"[{_DOUBLE}]([^{_DOUBLE}]*)[{_DOUBLE}]{_COMMENT}")


def fold(word: str) -> str:
    """Without case, accents, invisible marks or quotes, and with a plain dash for any dash."""
    letters = (
        "-" if unicodedata.category(each) == "Pd" or each == "\u2212" else each
        for each in unicodedata.normalize("NFKD", word)
        if unicodedata.category(each) not in ("Cf", "Mn")
    )
    return "".join(letters).casefold().replace("\u0142", "l").strip(_QUOTES)


@dataclass(frozen=True)
class Line:
    text: str
    words: list[str]
    #: Where in the text each word starts and ends.
    spans: list[tuple[int, int]]

    @classmethod
    def of(cls, text: str) -> "Line":
        found = [(fold(m[0]), m.span()) for m in _WORD.finditer(text) if m[0][0] != "#"]
        return cls(text, [word for word, _ in found if word], [at for word, at in found if word])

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
        if quoted := _STRAIGHT.fullmatch(rest):
            return str(json.loads(quoted[1], strict=False))
        if quoted := _CURLY.fullmatch(rest):
            return quoted[1]
        return re.sub(r"(^|\s+)#(\s.*)?$", "", rest)


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
