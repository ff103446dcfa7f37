"""A bracket's places from top to bottom. The first two meet, and so on."""

from collections.abc import Iterable, Sequence

from engine.tournament.events import Bracket, Match
from engine.tournament.results import decide
from engine.tournament.state import Tournament

#: None where nobody has come through.
Place = str | None


def seeded(field: Sequence[str]) -> list[Place]:
    """The best seeds get any byes, and can meet only late."""
    order = [0]
    while len(order) < len(field):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return [field[seed] if seed < len(field) else None for seed in order]


def last_matches(tournament: Tournament, bracket: Bracket) -> list[Match]:
    for round in reversed(tournament.rounds):
        if found := [match for match in round.matches if match.bracket == bracket]:
            return found
    return []


def winners(tournament: Tournament, matches: Sequence[Match]) -> list[Place]:
    found: list[Place] = []
    for match in matches:
        decided = decide(tournament, match)
        winner = decided.winner if decided else None
        stays = winner in match.contenders and not tournament.entrants[winner].withdrawn
        found.append(winner if stays else None)
    return found


def losers(tournament: Tournament, match: Match) -> list[str]:
    """Those who have not withdrawn. After a double forfeit there may be two."""
    decided = decide(tournament, match)
    beaten = [each for each in match.contenders if decided and each != decided.winner]
    return [each for each in beaten if not tournament.entrants[each].withdrawn]


def players(slots: Iterable[Place]) -> list[str]:
    return [each for each in slots if each]


def groups(slots: Sequence[Place]) -> list[list[str]]:
    return [players(slots[n : n + 2]) for n in range(0, len(slots), 2)]


def has_a_game(slots: Sequence[Place]) -> bool:
    return any(len(group) == 2 for group in groups(slots))


def after_byes(slots: Sequence[Place]) -> list[Place]:
    return [group[0] if group else None for group in groups(slots)]


def playable(slots: list[Place]) -> list[Place]:
    """Withdrawals can leave a whole round with nothing but byes."""
    while len(slots) > 2 and not has_a_game(slots):
        slots = after_byes(slots)
    return slots


def arranged(places: Sequence[Place], by_hand: Sequence[Sequence[str]]) -> list[list[str]]:
    """A pair made by hand changes places within the bracket, and leaves the rest of it alone."""
    slots = [*places, *[None] * (len(places) % 2)]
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
    return groups(slots)
