"""The names that orders may use for units and places."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engine.grid.hexes import Hex
from engine.table.orders.words import fold

#: Enough to show a player that a name is ambiguous.
MOST_MEANINGS = 3


class Names:
    """One kind of name. A spelling may have several words, and several meanings."""

    def __init__(self, values: Iterable[str], aliases: Iterable[tuple[str, str]] = ()) -> None:
        self.meanings: dict[tuple[str, ...], list[str]] = {}
        #: What to suggest for a misspelling: each spelling as it is printed.
        self.printed: dict[str, str] = {}
        for alias, value in aliases:
            spelling = tuple(map(fold, alias.split()))
            meanings = self.meanings.setdefault(spelling, [])
            if len(meanings) < MOST_MEANINGS and value not in meanings:
                meanings.append(value)
            self.printed[" ".join(spelling)] = alias if alias[0].isalpha() else value
        for value in values:
            self.meanings[fold(value),] = [value]
            self.printed[fold(value)] = value
        self.longest = max(map(len, self.meanings), default=1)

    def look_up(self, words: Sequence[str]) -> list[str]:
        return self.meanings.get(tuple(words), [])


class Spelling(Names):
    """Any word of a pattern; with `words`, one that may have been typed with spaces in it."""

    def __init__(self, pattern: str, words: int = 1) -> None:
        super().__init__(())
        self._pattern, self.longest = re.compile(pattern), words

    def look_up(self, words: Sequence[str]) -> list[str]:
        return [word] if self._pattern.fullmatch(word := "".join(words)) else []


Vocabulary = Mapping[str, Names]


def unit_names(ids: Iterable[str]) -> Names:
    """RU-4 is also RU4, RU 4 and, if no other unit has that number, 4."""
    ids = list(ids)
    aliases = [
        (alias, id)
        for id in ids
        for alias in (id.replace("-", ""), id.replace("-", " "), id.partition("-")[2])
        if alias
    ]
    names = Names(ids, aliases)
    names.printed = {fold(id): id for id in ids}
    return names


def hex_names(hexes: Iterable[Hex], places: Iterable[tuple[str, Hex]]) -> Names:
    """0117 is also 117, and a hex with a place in it goes by that name too."""
    hexes = list(hexes)
    return Names(hexes, [*((hex[1:], hex) for hex in hexes if hex[0] == "0"), *places])
