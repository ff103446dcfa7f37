"""Who plays which side."""

from collections import Counter
from collections.abc import Sequence

from engine.table.core.types import Side
from engine.tournament.state import Tournament


def balances(tournament: Tournament) -> Counter[str]:
    """How much more often each player has had the first side than the second."""
    first, second = tournament.created.sides
    seats = list(map(tournament.seats, tournament.fixtures.values()))
    found = Counter(each[first] for each in seats)
    found.subtract(each[second] for each in seats)
    return found


def seatings(
    tournament: Tournament, players: Sequence[str], balance: Counter[str]
) -> list[dict[Side, str]]:
    """One for each game of a match. `players` has the higher seed first."""
    first, second = sides = tournament.created.sides
    high, low = players
    wishes = tournament.entrants[high].prefers, tournament.entrants[low].prefers
    if balance[high] != balance[low]:
        high_first = balance[high] < balance[low]
    elif any(wishes):
        high_first = wishes[0] == first if wishes[0] else wishes[1] == second
    else:
        high_first = len(tournament.rounds) % 2 == 0
    orders = [(high, low), (low, high)][:: 1 if high_first else -1]
    return [dict(zip(sides, each, strict=True)) for each in orders[: 1 + tournament.created.mirror]]
