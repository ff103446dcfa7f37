"""Find the items that a player names."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.table.core.types import Refusal
from engine.table.orders.words import fold

#: A name that was typed with commas and no quotes comes in pieces.
_MOST_PIECES = 6


def with_counts(items: Sequence[str]) -> Counter[str]:
    """An item such as "Blank x12" is that many alike."""
    found: Counter[str] = Counter()
    for item in items:
        several = re.fullmatch(r"(.*\S) [x\u00d7]([0-9]{1,4})", item)
        found[several[1] if several else item] += int(several[2]) if several else 1
    return found


def among(named: Sequence[str], there: Sequence[str], where: str) -> tuple[str, ...]:
    """The items as they are spelt there, whatever their case, accents and punctuation here."""
    left, found, at = Counter(there), [], 0
    spellings: dict[str, list[str]] = {}
    for spelt in left:
        for key in dict.fromkeys((spelt.casefold(), _letters(spelt))):
            spellings.setdefault(key, []).append(spelt)
    while at < len(named):
        for end in range(at + 1, min(at + _MOST_PIECES, len(named)) + 1):
            name = ", ".join(named[at:end])
            alike = name, *spellings.get(name.casefold(), ()), *spellings.get(_letters(name), ())
            if item := next((each for each in alike if left[each]), None):
                break
        else:
            break
        left[item] -= 1
        found.append(item)
        at = end
    if not found or at < len(named):
        raise Refusal("cups", f"{where}: {'; '.join(there) or 'nothing'}. Name some of those.")
    return tuple(found)


def _letters(name: str) -> str:
    return " ".join(re.findall(r"[\w+-]+", re.sub("['\u2019]", "", fold(name)))) or name
