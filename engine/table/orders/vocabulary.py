"""The names that orders may use for units and places."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import pairwise

from engine.grid.hexes import Hex
from engine.table.orders.words import fold

#: Enough to show a player that a name is ambiguous.
MOST_MEANINGS = 3
_ORDINALS = {1: "st", 2: "nd", 3: "rd"}

Words = tuple[str, ...]


def _words(name: str) -> Words:
    return tuple(map(fold, name.split()))


class Names:
    """One kind of name. A spelling may have several words, and several meanings."""

    def __init__(self, values: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self._meanings: dict[Words, list[str]] = {}
        self._printed: dict[str, str] = {}
        for alias, value in aliases:
            meanings = self._meanings.setdefault(spelling := _words(alias), [])
            if len(meanings) < MOST_MEANINGS and value not in meanings:
                meanings.append(value)
            self._printed[" ".join(spelling)] = alias if alias[0].isalpha() else value
        for value in values:
            self._meanings[fold(value),] = [value]
            self._printed[fold(value)] = value
        self._openings = _openings(self._meanings)

    def look_up(self, words: Sequence[str]) -> list[str]:
        return self._meanings.get(tuple(words), [])

    def ends(self, words: Sequence[str], at: int) -> Iterator[int]:
        """Where a name that starts at this word might end."""
        for end in range(at + 1, len(words) + 1):
            yield end
            if tuple(words[at:end]) not in self._openings:
                return

    def suggestions(self) -> Mapping[str, str]:
        """By what a misspelling is compared with, the name as it is printed."""
        first_words = {each.split()[0]: name for each, name in self._printed.items() if " " in each}
        return first_words | self._printed


def _openings(spellings: Iterable[Words]) -> set[Words]:
    return {each[:count] for each in spellings for count in range(1, len(each))}


class Spelling(Names):
    """Any word of a pattern; with `words`, one that may have been typed with spaces in it."""

    def __init__(self, pattern: str, about: str, words: int = 1) -> None:
        super().__init__(())
        self._pattern, self.about, self._longest = re.compile(pattern), about, words

    def look_up(self, words: Sequence[str]) -> list[str]:
        two_numbers = any((a[-1] + b[0]).isdigit() for a, b in pairwise(words))
        return [word] if self._pattern.fullmatch(word := "".join(words)) and not two_numbers else []

    def ends(self, words: Sequence[str], at: int) -> Iterator[int]:
        return iter(range(at + 1, min(at + self._longest, len(words)) + 1))


class Units(Names):
    """RU-4 is also RU4 and RU 4. For short it is 4, 4th, or the name on its counter."""

    def __init__(self, ids: Iterable[str], names: Mapping[str, str] | None = None) -> None:
        ids = list(ids)
        super().__init__(ids, ((id.replace("-", x), id) for id in ids for x in ("", " ", " - ")))
        self._short: dict[Words, list[str]] = {}
        for id in ids:
            number = id.partition("-")[2]
            for name in {*map(_words, (number, _ordinal(number), (names or {}).get(id, "")))}:
                self._short.setdefault(name, []).append(id)
        self._openings |= _openings(self._short)
        self._among: Callable[[], Collection[str]] = lambda: ids

    def among(self, ids: Callable[[], Collection[str]]) -> "Units":
        """The same, but only these go by a short name, or are suggested."""
        narrowed = copy(self)
        narrowed._among = ids
        return narrowed

    def look_up(self, words: Sequence[str]) -> list[str]:
        short = (id for id in self._short.get(tuple(words), ()) if id in self._among())
        return super().look_up(words) or list(short)[:MOST_MEANINGS]

    def suggestions(self) -> Mapping[str, str]:
        return {fold(id): id for id in self._among()}


def _ordinal(number: str) -> str:
    if not number.isdecimal():
        return number
    return number + ("th" if number[-2:-1] == "1" else _ORDINALS.get(int(number[-1]), "th"))


#: By kind. The kind `unit` is for the sender's units, and `enemy` for the others'.
Vocabulary = Mapping[str, Names]


def unit_names(ids: Iterable[str], names: Mapping[str, str] | None = None) -> Units:
    return Units(ids, names)


def hex_names(hexes: Iterable[Hex], places: Iterable[tuple[str, Hex]]) -> Names:
    """0117 is also 117. A hex with a place in it goes by that name too, and by the name's last
    word if no other place ends in it."""
    hexes, places = list(hexes), list(places)
    endings = Counter(each[-1] for each in {_words(name) for name, _ in places})
    last_words = ((name.split()[-1], hex) for name, hex in places)
    short = [(word, hex) for word, hex in last_words if word.isalpha() and endings[fold(word)] == 1]
    return Names(hexes, [*((hex[1:], hex) for hex in hexes if hex[0] == "0"), *short, *places])
