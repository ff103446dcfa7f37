"""All play all, by the circle method."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from engine.tournament.results import meetings
from engine.tournament.state import Tournament


def unplayed(tournament: Tournament) -> Iterator[tuple[str, str]]:
    met = meetings(tournament)
    return (pair for pair in combinations(tournament.active, 2) if frozenset(pair) not in met)


def pair(tournament: Tournament, by_hand: Sequence[Sequence[str]]) -> list[list[str]]:
    """The turn of the circle with the most games left in it, and then any that still fit."""
    groups = [list(group) for group in by_hand]
    free = set(tournament.active).difference(*groups)
    left = [pair for pair in unplayed(tournament) if free.issuperset(pair)]
    wanted = set(map(frozenset, left))
    turns = ([p for p in turn if frozenset(p) in wanted] for turn in _circle([*tournament.seeds]))
    for pair in (*max(turns, key=len), *left):
        if free.issuperset(pair):
            groups.append(list(pair))
            free -= {*pair}
    return [*groups, *([player] for player in tournament.active if player in free)]


def _circle(players: list[str]) -> Iterator[list[tuple[str, str]]]:
    """The top two seeds meet last."""
    hub, *rim = players + [""] * (len(players) % 2)
    for _ in rim:
        ring = [hub, *rim]
        yield [(ring[n], ring[-1 - n]) for n in range(len(ring) // 2)]
        rim = [rim[-1], *rim[:-1]]
