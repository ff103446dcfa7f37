"""The order of the field, and its tie-breaks."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, groupby

from msgspec import Struct

from engine.table.core.types import Side
from engine.tournament.results import DRAW, WIN, decide
from engine.tournament.state import Tournament

TIE_BREAKS = (
    "Players level on points are ranked head to head (their points against each other, if all of "
    "them have met), then by Sonneborn-Berger (the points of the opponents that they beat, and "
    "half those of any that they drew with), then by Buchholz (the points of all their opponents), "
    "and last by seeding. Byes and stand-ins add nothing to a tie-break."
)


class Standing(Struct, kw_only=True):
    place: int = 0
    player: str
    seed: int
    rating: int | None
    withdrawn: bool
    points: float = 0
    #: Matches, of which a mirror's two games are one.
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    head_to_head: float = 0
    sonneborn_berger: float = 0
    buchholz: float = 0


def standings(tournament: Tournament) -> list[Standing]:
    """From the matches that are decided. In a knock-out, whoever went further ranks higher."""
    entrants, format = tournament.entrants, tournament.created.format
    rows = {
        name: Standing(
            player=name, seed=seed, rating=entrants[name].rating, withdrawn=entrants[name].withdrawn
        )
        for name, seed in tournament.seeds.items()
    }
    #: What each player took from each opponent.
    taken: dict[str, dict[str, float]] = {name: {} for name in rows}
    reached: Counter[str] = Counter()
    for round in tournament.rounds:
        for match in round.matches:
            decided = decide(tournament, match)
            for name in match.contenders:
                halves = decided.points(name) if decided else 0
                reached[name] = round.number + (halves == WIN)
                if decided is None:
                    continue
                _count(rows[name], halves, bye=decided.how == "bye")
                opponents = [each for each in match.contenders if each != name]
                taken[name] |= dict.fromkeys(opponents, halves / 2)
                # In a round robin all play all, so a round without a rival is worth nothing.
                rows[name].points += halves / 2 if opponents or format != "round-robin" else 0
    if format == "round-robin":
        _forfeit(tournament, rows)

    def level(row: Standing) -> tuple[float, bool]:
        if format == "elimination":
            return -reached[row.player], row.withdrawn
        return -row.points, False

    ranked: list[Standing] = []
    for _, tied in groupby(sorted(rows.values(), key=level), level):
        ranked += _break_ties(list(tied), rows, taken)
    for place, row in enumerate(ranked, 1):
        row.place = place
    return ranked


def _count(row: Standing, halves: int, bye: bool) -> None:
    row.byes += bye
    row.won += halves == WIN and not bye
    row.drawn += halves == DRAW
    row.lost += halves == 0


def _forfeit(tournament: Tournament, rows: dict[str, Standing]) -> None:
    """Of two who will now never meet, the one who stayed longer has the point."""
    met, staying = meetings(tournament), set(rows)
    for gone in tournament.withdrawals:
        if gone in staying:
            staying.remove(gone)
            for name in staying:
                rows[name].points += frozenset((name, gone)) not in met


def meetings(tournament: Tournament) -> set[frozenset[str]]:
    return {frozenset(m.contenders) for m in tournament.matches if len(m.contenders) == 2}


def _break_ties(
    tied: list[Standing], rows: dict[str, Standing], taken: dict[str, dict[str, float]]
) -> Iterable[Standing]:
    names = [row.player for row in tied]
    all_met = all(b in taken[a] for a, b in combinations(names, 2))
    for row in tied:
        own = taken[row.player]
        row.head_to_head = sum(own.get(name, 0) for name in names) if all_met else 0
        row.sonneborn_berger = sum(share * rows[name].points for name, share in own.items())
        row.buchholz = sum(rows[name].points for name in own)
    return sorted(tied, key=lambda r: (-r.head_to_head, -r.sonneborn_berger, -r.buchholz, r.seed))


def wins_by_side(tournament: Tournament) -> dict[Side, int]:
    winners = Counter(each.outcome.winner for each in tournament.games.values() if each.outcome)
    return {side: winners[side] for side in tournament.created.sides}
