"""Swiss pairing, as the cheapest matching in which nobody meets an opponent twice."""

from collections.abc import Sequence
from itertools import combinations, groupby

from engine.tournament.sides import balances
from engine.tournament.standings import meetings, standings
from engine.tournament.state import Tournament

_BYE = ""
#: Each cost outweighs any sum of those after it.
_SECOND_BYE, _LOPSIDED, _POINTS, _SAME_SIDE, _ORDER = (10 ** (8 * n) for n in (4, 3, 2, 1, 0))


def pair(tournament: Tournament, by_hand: Sequence[Sequence[str]]) -> list[list[str]]:
    import networkx  # It takes longer to import than all of hexlog.

    free = set(tournament.active).difference(*by_hand)
    rows = [row for row in standings(tournament) if row.player in free]
    rows.sort(key=lambda row: (-row.points, row.seed))
    rank = {row.player: n for n, row in enumerate(rows)}
    level = {points: len([*alike]) for points, alike in groupby(rows, lambda row: row.points)}
    met, balance = meetings(tournament), balances(tournament)
    rested = {match.contenders[0] for match in tournament.matches if len(match.contenders) == 1}
    costs: dict[tuple[str, str], int] = {}
    for a, b in combinations(rows, 2):
        if frozenset((a.player, b.player)) not in met:
            lean = balance[a.player], balance[b.player]
            same_side = lean[0] * lean[1] > 0
            # Among equals, the top half meets the bottom half.
            apart = level[a.points] // 2 if a.points == b.points else 1
            costs[a.player, b.player] = (
                _LOPSIDED * (same_side and min(map(abs, lean)) > 1)
                + _POINTS * int(2 * (a.points - b.points)) ** 2
                + _SAME_SIDE * same_side
                + _ORDER * (rank[b.player] - rank[a.player] - apart) ** 2
            )
    for n, row in enumerate(reversed(rows) if len(rows) % 2 else ()):
        above_last = int(2 * (row.points - rows[-1].points))
        cost = _POINTS * 4 * above_last**2 + _ORDER * len(rows) ** 3 * n
        costs[row.player, _BYE] = _SECOND_BYE * (row.player in rested) + cost
    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, 2 * _SECOND_BYE - cost) for (a, b), cost in costs.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    pairs = [sorted(each, key=rank.__getitem__) for each in matched if _BYE not in each]
    pairs.sort(key=lambda each: rank[each[0]])
    idle = free.difference(*pairs)
    return [*map(list, by_hand), *pairs, *([row.player] for row in rows if row.player in idle)]
