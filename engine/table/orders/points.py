"""A number of points, as it is typed. It means so many halves."""

import re
from collections.abc import Sequence
from typing import Any

from engine.table.orders.vocabulary import Spelling

#: Folding spells the sign for a half with a fraction slash.
_POINTS = re.compile(r"(?:\+ ?)?([0-9]{0,6}?)(?:(\.50*|1\u20442| 1[/\u2044]2|^1/2)|\.0+)?")


class Points(Spelling):
    def __init__(self) -> None:
        super().__init__("", "a number of whole or half points, such as 2 or 1.5", words=2)

    def look_up(self, words: Sequence[str]) -> list[Any]:
        found = _POINTS.fullmatch(" ".join(words))
        return [2 * int(found[1] or 0) + bool(found[2])] if found and any(found.groups()) else []
