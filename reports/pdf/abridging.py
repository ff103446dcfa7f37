"""How much of the players' own words a report prints, so that nobody can swell it."""

from collections import Counter
from collections.abc import Hashable

from reports.plain import lines

#: In printed lines: of one note, of what is kept of a longer one, and of all by one author.
LONGEST_NOTE, OPENING, ALL_NOTES = 300, 10, 10_000
_CHARACTERS_A_LINE = 100


class Abridger:
    def __init__(self) -> None:
        self._printed = Counter[Hashable]()

    def note(self, author: Hashable, text: str) -> str:
        """Whole if there is room for it."""
        room = ALL_NOTES - self._printed[author]
        whole = shown = lines(text) if room > 0 else []
        if len(whole) > LONGEST_NOTE:
            shown = whole[:OPENING]
        self._printed[author] += sum(1 + len(line) // _CHARACTERS_A_LINE for line in shown)
        if room > 0 and shown is whole:
            return text
        return "\n".join([*shown, "[Too long to print. The attached record has all of it.]"])
