"""The order of the field, and who has won."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from engine.tournament import pairing
from engine.tournament.results import DRAW, WIN, decide
from engine.tournament.scoring import forfeits
from engine.tournament.state import Tournament
from engine.tournament.terms import KNOCK_OUTS
from engine.tournament.tie_breaks import Ranking


class Standing(Struct, kw_only=True):
    place: int
    player: str
    seed: int
    rating: int | None
    withdrawn: bool
    #: A play-off adds nothing to these, or to the tie-breaks.
    points: float
    #: Matches, of which a mirror's two games are one.
    won: int = 0
    drawn: int = 0
    lost: int = 0
    byes: int = 0
    head_to_head: float
    sonneborn_berger: float
    buchholz: float
    buchholz_cut_1: float
    skipped: int
    disqualified: bool
    area_id: str | None


def standings(tournament: Tournament) -> list[Standing]:
    """From the matches that are decided. In a knock-out, whoever went further ranks higher."""
    ranking, seeds = Ranking(tournament), tournament.seeds
    if tournament.created.format in KNOCK_OUTS:
        order = ranking.by(_progress(tournament))
    elif tournament.qualifiers:
        order = sorted(ranking.by_points(), key=_progress(tournament))
    else:
        order = ranking.by_points()
    skipped, rows = Counter(name for round in tournament.rounds for name in round.skipping), {}
    for place, name in enumerate(order, 1):
        entrant = tournament.entrants[name]
        rows[name] = Standing(
            place=place,
            player=name,
            seed=seeds[name],
            rating=entrant.rating,
            withdrawn=entrant.withdrawn,
            points=ranking.points[name],
            head_to_head=ranking.values["head-to-head"][name],
            sonneborn_berger=ranking.values["sonneborn-berger"][name],
            buchholz=ranking.values["buchholz"][name],
            buchholz_cut_1=ranking.values["buchholz-cut-1"][name],
            skipped=skipped[name],
            disqualified=entrant.disqualified,
            area_id=entrant.area_id,
        )
    _count(tournament, rows)
    return list(rows.values())


def _count(tournament: Tournament, rows: dict[str, Standing]) -> None:
    for match in tournament.matches:
        if decided := decide(tournament, match):
            for name in match.contenders:
                row, share, bye = rows[name], decided.share(name), decided.how == "bye"
                row.byes += bye
                row.won += share == WIN and not bye
                row.drawn += share == DRAW
                row.lost += share == 0
    for winner, loser in forfeits(tournament) if tournament.created.rules > 1 else ():
        rows[winner].won += 1
        rows[loser].lost += 1


def _progress(tournament: Tournament) -> Callable[[str], tuple[float, ...]]:
    """How far each player has come in the knock-out, as a key that sorts the best first."""
    reached: dict[str, float] = {}
    losses: Counter[str] = Counter()
    alive = set(pairing.contenders(tournament))
    for round in tournament.rounds:
        for match in (each for each in round.matches if each.bracket):
            decided = decide(tournament, match)
            for name in match.contenders:
                won = bool(decided and decided.winner == name)
                losses[name] += bool(decided) and not won
                if match.bracket == "third-place":
                    reached[name] = round.number - 0.5 + won / 4
                else:
                    reached[name] = round.number + won
                    alive |= set() if decided else {name}
    double, first_rules = (
        tournament.created.format == "double-elimination",
        tournament.created.rules < 2,
    )

    def level(name: str) -> tuple[float, ...]:
        each = tournament.entrants[name]
        if name not in reached and tournament.qualifiers:
            return each.disqualified, True, 0, 0, 0
        out = first_rules or each.withdrawn or name not in alive
        lost = losses[name] if double and not out else 0
        return each.disqualified, out, lost, -reached.get(name, 0), each.withdrawn

    return level


def winner(tournament: Tournament, rows: Sequence[Standing]) -> str | None:
    """Of an event that is over, if it has one."""
    if not tournament.rounds or pairing.status(tournament) != "ended":
        return None
    first = tournament.entrants[rows[0].player]
    if first.disqualified or (first.removed and tournament.created.rules > 1):
        return None
    if not tournament.rounds[-1].knock_out:
        return first.player
    if left := pairing.contenders(tournament):
        return first.player if len(left) == 1 else None
    # The runner-up of a champion who has been disqualified.
    level = _progress(tournament)
    alone = len(rows) < 2 or level(first.player) != level(rows[1].player)
    return first.player if alone and not first.withdrawn and rows[-1].disqualified else None
