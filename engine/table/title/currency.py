"""What a title's handicaps are counted in."""

from typing import NamedTuple

from engine.table.components import points


class Currency(NamedTuple):
    #: With `{s}` for a plural's ending.
    unit: str
    #: The smallest step that makes a difference, in half points.
    least: int = 1

    @property
    def name(self) -> str:
        return self.unit.format(s="s")

    def amount(self, halves: int) -> str:
        return f"{points(halves)} {self.unit.format(s='s' * (halves != 2))}"


#: A stated number, which the players apply themselves.
POINTS = Currency("point{s}")
