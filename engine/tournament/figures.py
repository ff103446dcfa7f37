"""The figures that the Boardgame Players Association asks a director to report."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from engine.table.core.types import Side
from engine.tournament.standings import Standing
from engine.tournament.state import Tournament


class Figures(Struct):
    players: int
    #: Those that began and have ended, and the seats in them.
    games: int
    player_starts: int
    top_six: list[str]


def figures(tournament: Tournament, rows: Sequence[Standing]) -> Figures:
    games = sum(result.begun for result in tournament.results.values())
    placed = [row.player for row in rows if not row.disqualified] if tournament.rounds else []
    return Figures(len(rows), games, 2 * games, placed[:6])


def wins_by_side(tournament: Tournament) -> dict[Side, int]:
    winners = Counter(result.winner for result in tournament.results.values() if result.begun)
    return {side: winners[side] for side in tournament.created.sides}
