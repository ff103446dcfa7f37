"""Who did what against whom: a square for a round robin, and round by round for a Swiss."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from engine.tournament.results import decide
from engine.tournament.standings import Standing
from engine.tournament.state import Tournament
from reports.pdf.typeset import CAPTION, paragraph, table

_MARKS = "0", "\N{VULGAR FRACTION ONE HALF}", "1"


def crosstable(tournament: Tournament, rows: Sequence[Standing]) -> Iterator[Flowable]:
    place, square = {row.player: row.place for row in rows}, tournament.created.format != "swiss"
    cells: dict[tuple[str, int], str] = {(name, n): "x" for name, n in place.items() if square}
    for round in tournament.rounds:
        for match in round.matches:
            decided = decide(tournament, match)
            for name in match.contenders:
                mark = _MARKS[decided.points(name)] if decided else "?"
                rival = next((place[each] for each in match.contenders if each != name), None)
                if not square:
                    against = rival or ("stand-in" if match.stand_in else "bye")
                    cells[name, round.number] = f"{mark} ({against})"
                elif rival:
                    cells[name, rival] = mark
    count, across = (len(rows), 20) if square else (len(tournament.rounds), 7)
    for first in range(1, count + 1, across):
        columns = range(first, min(first + across, count + 1))
        header = "", "Player", *(str(n) if square else f"Round {n}" for n in columns), "Points"
        lines = [
            (r.place, r.player, *(cells.get((r.player, n), "") for n in columns), f"{r.points:g}")
            for r in rows
        ]
        yield table(header, lines, (20, 110, *[350 / across] * len(columns), 32))
    key = (
        "A column is the opponent in that place."
        if square
        else "The opponent's place is in brackets."
    )
    yield paragraph(f"A win is 1, a draw {_MARKS[1]}, and an unfinished match ?. {key}", CAPTION)
