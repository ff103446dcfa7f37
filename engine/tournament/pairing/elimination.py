"""Single elimination. The best seeds get any byes, and can meet only late."""

from collections.abc import Sequence

from engine.tournament.results import decide
from engine.tournament.state import Tournament

Place = str | None


def places(tournament: Tournament) -> list[Place]:
    """The bracket from top to bottom, with None where nobody has come through."""
    active = tournament.active
    if not tournament.rounds:
        order = [0]
        while len(order) < len(active):
            order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
        return [active[seed] if seed < len(active) else None for seed in order]
    found: list[Place] = []
    for match in tournament.rounds[-1].matches:
        decided = decide(tournament, match)
        winner = decided.winner if decided else None
        found.append(winner if winner in active and winner != match.stand_in else None)
    return found


def pair(tournament: Tournament, by_hand: Sequence[Sequence[str]]) -> list[list[str]]:
    """A pair made by hand changes places within the bracket, and leaves the rest of it alone."""
    slots = _even(places(tournament))
    # Withdrawals can leave a whole round with nothing but byes.
    while len(slots) > 2 and not any(len(group) == 2 for group in _groups(slots)):
        slots = _even([group[0] if group else None for group in _groups(slots)])
    fixed = {player for group in by_hand for player in group}
    for first, *other in sorted(by_hand, key=len, reverse=True):
        beside = slots.index(first) ^ 1
        if other:
            there = slots.index(other[0])
        elif slots[beside] is None:
            continue
        else:
            holes = [n for n, each in enumerate(slots) if not each and slots[n ^ 1] not in fixed]
            there = holes[-1] if holes else len(slots)
            slots += [] if holes else [None, None]
        slots[beside], slots[there] = slots[there], slots[beside]
    return _groups(slots)


def _even(slots: list[Place]) -> list[Place]:
    return slots + [None] * (len(slots) % 2)


def _groups(slots: Sequence[Place]) -> list[list[str]]:
    return [[each for each in slots[n : n + 2] if each] for n in range(0, len(slots), 2)]
