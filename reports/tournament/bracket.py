"""A knock-out's brackets. A large one is drawn in parts, and then its last rounds."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from reportlab.platypus import Flowable, KeepTogether

from engine.table.title.shapes import INK, PAPER, Box, Label, Lines, Shape, Stroke, rectangle
from engine.tournament.events import Bracket, Match
from engine.tournament.results import decide
from engine.tournament.state import Tournament
from reports.pdf.pen import Figure, span
from reports.pdf.typeset import CAPTION, WIDTH, depth, heading, paragraph, subheading

_MATCHES, _COLUMNS = 16, 5
_ROW, _PITCH, _GAP, _TOP, _TEXT = 13.0, 34.0, 14.0, 18.0, 7.5
_EDGE, _LINK = Stroke("#8a9099", 0.5), Stroke(INK, 0.7)

#: Its heading, and its matches from top to bottom.
Column = tuple[str, Sequence[Match]]


def brackets(tournament: Tournament) -> Iterator[Flowable]:
    def columns(*brackets: Bracket) -> list[Column]:
        found = [
            (f"Round {round.number}", [each for each in round.matches if each.bracket in brackets])
            for round in tournament.rounds
        ]
        return [each for each in found if each[1]]

    parts = {
        "": columns("main"),
        "Losers' bracket": columns("losers"),
        "Grand final": columns("grand-final"),
        "For third place": columns("third-place"),
    }
    name = "Play-off" if tournament.qualifiers else "Bracket"
    for title, rounds in ((title, rounds) for title, rounds in parts.items() if rounds):
        drawn = [_figure(tournament, each) for each in _parts(rounds)]
        if title:
            yield KeepTogether([*subheading(title), drawn.pop(0)])
        else:
            yield from heading(name, room=depth(drawn[:1]) + 60)
        yield from drawn
    yield paragraph("Each name follows its seed, and the winner of a match is in bold.", CAPTION)


def _figure(tournament: Tournament, columns: Sequence[Column]) -> Flowable:
    height = _PITCH * max(len(matches) for _, matches in columns)
    return Figure(WIDTH, _TOP + height + 12, list(_shapes(tournament, columns, height)))


def _parts(rounds: Sequence[Column]) -> Iterator[Sequence[Column]]:
    parts = -(-max(len(matches) for _, matches in rounds) // _MATCHES)
    shown = list(takewhile(lambda each: len(each[1]) >= parts, rounds[:_COLUMNS])) or [rounds[0]]
    for n in range(parts):
        yield [(k, m[n * len(m) // parts : (n + 1) * len(m) // parts]) for k, m in shown]
    if len(shown) < len(rounds):
        yield from _parts(rounds[max(len(shown) - 1, 1) :])


def _shapes(tournament: Tournament, columns: Sequence[Column], height: float) -> Iterator[Shape]:
    pitch = (WIDTH + _GAP) / max(len(columns), 3)
    came_from: dict[str, tuple[float, float]] = {}
    for n, (title, matches) in enumerate(columns):
        left, arrivals, came_from = n * pitch, came_from, {}
        yield Label((left, 10), title, 8.5, bold=True, anchor="start")
        for k, match in enumerate(matches):
            middle = _TOP + height * (k + 0.5) / len(matches)
            for player in match.players:
                came_from[player] = left + pitch - _GAP, middle
                if player in arrivals and player != match.stand_in:
                    x, y = arrivals[player]
                    bend = x + _GAP / 2
                    yield Lines([[(x, y), (bend, y), (bend, middle), (left, middle)]], _LINK)
            yield from _box(tournament, match, Box(left, middle - _ROW, pitch - _GAP, _ROW))


def _box(tournament: Tournament, match: Match, top: Box) -> Iterator[Shape]:
    decided, seeds = decide(tournament, match), tournament.qualifiers or [*tournament.seeds]
    for row, player in enumerate([*match.players, "", ""][:2] if match.players else ()):
        box, won = (
            top._replace(top=top.top + row * _ROW),
            bool(decided and decided.winner == player),
        )
        text = f"{player} (stand-in)" if player == match.stand_in else player or "bye"
        label = Label((box.left + 18, box.top + 9.3), text, _TEXT, bold=won, anchor="start")
        while span(label)[1] > box.width - 21:
            label = label._replace(text=f"{label.text[:-2]}\N{HORIZONTAL ELLIPSIS}")
        yield from (rectangle(box, "#eef0f2" if won else PAPER, _EDGE), label)
        if player in match.contenders:
            yield Label(
                (box.left + 14.5, box.top + 9.3), str(seeds.index(player) + 1), 7, anchor="end"
            )
