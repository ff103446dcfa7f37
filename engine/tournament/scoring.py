"""What each round has brought each player: a Swiss, a round robin, or a knock-out by itself."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.tournament.results import DRAW, WIN, decide, meetings, points
from engine.tournament.state import Round, Tournament


class Score(NamedTuple):
    """A `forfeit` never began. An `absence` is a round that was skipped, or one before a late
    entry or after a withdrawal."""

    kind: Literal["played", "forfeit", "bye", "absence", "running"]
    #: Never a stand-in.
    opponent: str | None = None
    #: Both in halves.
    points: int = 0
    share: int = 0


def score_cards(tournament: Tournament) -> dict[str, list[Score]]:
    """A play-off adds nothing to them. In a Swiss, each has one score for every round."""
    created = tournament.created
    cards: dict[str, list[Score]] = {name: [] for name in tournament.seeds}
    for round in tournament.rounds:
        if created.playoff and round.knock_out:
            break
        scored = dict(_scores(tournament, round))
        for name, card in cards.items():
            score = scored.get(name, Score("absence"))
            # In a round robin all play all, so a round without a rival is worth nothing.
            if score.opponent or created.format == "swiss" or (name in scored and round.knock_out):
                card.append(score)
    for winner, loser in forfeits(tournament):
        cards[winner].append(Score("forfeit", loser, tournament.points.win, WIN))
        cards[loser].append(Score("forfeit", winner, tournament.points.loss))
    return cards


def _scores(tournament: Tournament, round: Round) -> Iterator[tuple[str, Score]]:
    table = tournament.points

    def share(halves: int) -> int:
        return WIN if halves >= table.win else DRAW * (halves >= table.draw > table.loss)

    for name in round.skipping:
        yield name, Score("absence", None, table.skip, share(table.skip))
    for match in round.matches:
        decided, contenders = decide(tournament, match), match.contenders
        for name in contenders:
            rival = next((each for each in contenders if each != name), None)
            if decided is None:
                yield name, Score("running", rival)
                continue
            halves = points(tournament, match, decided, name)
            own = decided.share(name) if match.games else share(halves)
            begun = any(tournament.results[each.game].begun for each in match.games)
            yield (
                name,
                Score(("played" if begun else "forfeit") if rival else "bye", rival, halves, own),
            )


def forfeits(tournament: Tournament) -> list[tuple[str, str]]:
    """In a round robin, of two who will now never meet: the one who stayed longer, who wins."""
    if tournament.created.format != "round-robin" or not tournament.withdrawals:
        return []
    met, staying, found = meetings(tournament), list(tournament.seeds), []
    for gone in (each for each in tournament.withdrawals if each in staying):
        staying.remove(gone)
        found += [(name, gone) for name in staying if frozenset((name, gone)) not in met]
    return found
