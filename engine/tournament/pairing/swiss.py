"""Swiss pairing, as the cheapest matching in which nobody meets an opponent twice.

Of the pairings with the most games, it takes the best by these, in order:

1. Nobody has a second bye, or a second stand-in.
2. A bye goes to the lowest score.
3. The fewest pairs reach down out of the top score group, then out of the top two, and so on.
4. A bye goes to the lowest seed.
5. Players who are due the same side are kept apart: first those who are two games over.
6. Among equals, the top half meets the bottom half.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from engine.tournament.results import meetings
from engine.tournament.scoring import score_cards
from engine.tournament.sides import balances
from engine.tournament.state import Tournament


def available(tournament: Tournament) -> list[str]:
    next = len(tournament.rounds) + 1
    return [each for each in tournament.active if next not in tournament.entrants[each].skips]


def pair(tournament: Tournament, by_hand: Sequence[Sequence[str]]) -> list[list[str]]:
    points = {name: sum(s.points for s in card) for name, card in score_cards(tournament).items()}
    placed = {name for group in by_hand for name in group}
    order = [name for name in available(tournament) if name not in placed]
    order.sort(key=lambda name: -points[name])
    meeting, resting = _costs(tournament, order, [points[name] for name in order])
    matched = _cheapest(meeting, resting, len(order) % 2)
    if (byes := len(order) - 2 * len(matched)) > 1:  # Some have no new opponent left.
        matched = _cheapest(meeting, resting, byes)
    pairs = [[order[a], order[b]] for a, b in matched]
    idle = set(order).difference(*pairs)
    return [*map(list, by_hand), *pairs, *([name] for name in order if name in idle)]


def _cheapest(
    meeting: dict[tuple[int, int], int], resting: list[int], byes: int
) -> list[tuple[int, int]]:
    """Each bye is matched as an opponent is."""
    import networkx  # It takes longer to import than all of hexlog.

    count = len(resting)
    costs = meeting | {(n, count + k): cost for n, cost in enumerate(resting) for k in range(byes)}
    most = max(costs.values(), default=0) + 1
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((a, b, most - cost) for (a, b), cost in costs.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(each), max(each)) for each in matched if max(each) < count)


def _costs(
    tournament: Tournament, order: list[str], points: list[int]
) -> tuple[dict[tuple[int, int], int], list[int]]:
    """Of each meeting that may be, and of each player's bye, by their places in `order`."""
    met, balance, size = meetings(tournament), balances(tournament), Counter(points)
    rested = {match.contenders[0] for match in tournament.matches if len(match.contenders) == 1}
    group = {score: n for n, score in enumerate(sorted(size))}
    # Each unit outweighs any sum of the costs before it.
    base = len(order) + 2
    same_side = base**3
    lopsided = same_side * base
    bye_seed = lopsided * base
    below = [bye_seed * base ** (2 + n) for n in range(len(group) + 1)]
    bye_score = below[-1] * base
    second_bye = bye_score * base**2
    #: The cost of a pair that reaches from a score down to the lowest.
    height = {score: sum(below[:n]) for score, n in group.items()}
    rest = [
        second_bye * (name in rested) + bye_score * group[score] + bye_seed * (len(order) - n)
        for n, (name, score) in enumerate(zip(order, points, strict=True))
    ]
    meeting = {}
    for a, b in combinations(range(len(order)), 2):
        if frozenset((order[a], order[b])) not in met:
            lean = balance[order[a]], balance[order[b]]
            clash = lean[0] * lean[1] > 0
            apart = size[points[a]] // 2 if points[a] == points[b] else 1
            meeting[a, b] = (
                height[points[a]]
                - height[points[b]]
                + lopsided * (clash and min(map(abs, lean)) > 1)
                + same_side * clash
                + (b - a - apart) ** 2
            )
    return meeting, rest
