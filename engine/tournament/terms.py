"""The terms by which an event is scored and ranked."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from engine.table.core.types import Malformed

#: The version of the rules of placing that a new event logs. Stored events keep their own.
RULES = 2
MOST_POINTS, MAX_LEVELS = 1000, 20

Format = Literal["elimination", "double-elimination", "round-robin", "swiss"]
KNOCK_OUTS = "elimination", "double-elimination"
SEEDS = "higher-seed", "lower-seed"

TieBreak = Literal["head-to-head", "sonneborn-berger", "buchholz", "buchholz-cut-1", "wins", "seed"]
USUAL_TIE_BREAKS: tuple[TieBreak, ...] = "head-to-head", "sonneborn-berger", "buchholz"
#: What a round without play adds to a Swiss tie-break.
Unplayed = Literal["nothing", "fide-2026"]

#: As a director gives it: a number for a row of `Points`, and a pair for a level of victory.
PointsTable = Mapping[str, float | Sequence[float]]
_ROWS = "win", "draw", "loss", "bye", "skip"


class Points(Struct, frozen=True):
    """In halves. `win` and `loss` are for a victory that has been given no level."""

    win: int
    draw: int
    loss: int
    bye: int
    skip: int
    #: The winner's and the loser's.
    levels: dict[str, tuple[int, int]]

    @property
    def table(self) -> dict[str, float | tuple[float, float]]:
        levels = {name: (won / 2, lost / 2) for name, (won, lost) in self.levels.items()}
        return {**levels, **{row: getattr(self, row) / 2 for row in _ROWS}}


USUAL_POINTS = Points(win=2, draw=1, loss=0, bye=2, skip=0, levels={})


def read_points(table: PointsTable) -> Points:
    """A win with no level is worth the least level, a bye a win, and a draw the mean."""
    rows: dict[str, int] = {}
    levels: dict[str, tuple[int, int]] = {}
    if len({name.casefold() for name in table}) < len(table):
        raise Malformed("The table of points has a name twice.")
    for name, value in table.items():
        halves = [_halves(each) for each in (value if isinstance(value, Sequence) else [value])]
        if name.casefold() == "win" and len(halves) == 2:
            rows["win"], rows["loss"] = halves
        elif name.casefold() in _ROWS:
            if len(set(halves)) != 1:
                raise Malformed(f"The points for a {name} are one number.")
            rows[name.casefold()] = halves[0]
        elif len(halves) != 2 or not name.strip() or not name.isprintable():
            wanted = "a level of victory, with the winner's points and the loser's"
            raise Malformed(f"{name!r} is none of {', '.join(_ROWS)}, nor {wanted}.")
        else:
            levels[name] = halves[0], halves[1]
    least = min(levels.values(), key=lambda each: (each[0], -each[1]), default=(2, 0))
    win, loss = rows.get("win", least[0]), rows.get("loss", least[1])
    draw = rows.get("draw", (win + loss) // 2)
    if not all(won > lost and won >= draw >= lost for won, lost in [(win, loss), *levels.values()]):
        raise Malformed("A win is worth more than a loss, and a draw lies between the two.")
    return Points(win, draw, loss, rows.get("bye", win), rows.get("skip", 0), levels)


def _halves(points: float) -> int:
    if not abs(points) <= MOST_POINTS or points * 2 % 1:
        raise Malformed(f"Points are whole or half numbers, from -{MOST_POINTS} to {MOST_POINTS}.")
    return int(points * 2)
