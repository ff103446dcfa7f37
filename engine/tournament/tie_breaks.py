"""Order players who are level."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby
from typing import Any

from engine.tournament.results import WIN
from engine.tournament.scoring import Score, forfeits, score_cards
from engine.tournament.state import Tournament
from engine.tournament.terms import TieBreak

_WORDS: dict[TieBreak, str] = {
    "head-to-head": "head to head (their points against each other, if all of them have met)",
    "sonneborn-berger": "by Sonneborn-Berger (the points of the opponents that they beat, and "
    "half those of any that they drew with)",
    "buchholz": "by Buchholz (the points of all their opponents)",
    "buchholz-cut-1": "by Buchholz Cut-1 (the points of their opponents but the weakest)",
    "wins": "by the number of their wins",
    "seed": "by seeding",
}
_FIDE = (
    "Unplayed rounds follow article 16 of FIDE's tie-break regulations (C.07, from 1 March 2026). "
    "A bye, a game with a stand-in or a missed round counts as a game against an opponent with "
    "the player's own points, but no more than a draw for every round; a game that never began "
    "likewise, but no more than the paired opponent's. To their opponents, the rounds that a "
    "player missed at the end count as draws."
)


def in_words(tournament: Tournament) -> str:
    order = [*tournament.tie_breaks, "seed"]
    *first, last = (_WORDS[each] for each in order[: order.index("seed") + 1])  # type: ignore[index]
    steps = f"{', then '.join(first)}, and last {last}" if first else last
    fide = tournament.created.unplayed == "fide-2026"
    unplayed = _FIDE if fide else "Byes and stand-ins add nothing to a tie-break."
    return f"Players level on points are ranked {steps}. {unplayed}"


class Ranking:
    """Each player's points, and their value in each tie-break."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._seeds = tournament, tournament.seeds
        self._cards = cards = score_cards(tournament)
        self.points = {name: sum(s.points for s in card) / 2 for name, card in cards.items()}
        if tournament.created.rules < 2:  # Forfeits in a round robin gave only their points.
            for name in (name for pair in forfeits(tournament) for name in pair):
                cards[name].pop()
        self._fide = tournament.created.unplayed == "fide-2026"
        self._worth = {name: self._adjusted(name) for name in cards}
        self.values: dict[TieBreak, dict[str, float]] = {each: {} for each in _WORDS}
        for name, card in cards.items():
            faced = list(self._faced(name))
            # The cut takes a round that the player chose not to play, before any other.
            cut = min(faced, key=lambda each: (not _chosen(each[0]), each[1]), default=(None, 0))
            self.values["head-to-head"][name] = 0
            self.values["sonneborn-berger"][name] = sum(s.share / 2 * worth for s, worth in faced)
            self.values["buchholz"][name] = total = sum(worth for _, worth in faced)
            self.values["buchholz-cut-1"][name] = total - cut[1]
            self.values["wins"][name] = sum(score.share == WIN for score in card)
            self.values["seed"][name] = -self._seeds[name]

    def by_points(self) -> list[str]:
        """Whoever the staff have removed ranks below all the others."""
        entrants, removes = self._tournament.entrants, self._tournament.created.rules > 1

        def level(name: str) -> tuple[bool, bool, float]:
            each = entrants[name]
            return each.disqualified, each.removed and removes, -self.points[name]

        return self.by(level)

    def by(self, level: Callable[[str], Any]) -> list[str]:
        """The whole field, lowest `level` first."""
        order: list[TieBreak] = [*self._tournament.tie_breaks, "seed"]
        levels = groupby(sorted(self._seeds, key=level), level)
        return [name for _, tied in levels for name in self._broken(list(tied), order)]

    def _broken(self, tied: list[str], order: Sequence[TieBreak]) -> Iterator[str]:
        if len(tied) < 2:
            yield from tied
            return
        values = self.values[order[0]]
        if order[0] == "head-to-head":
            values |= self._head_to_head(tied)
        for _, still in groupby(sorted(tied, key=values.__getitem__, reverse=True), values.get):
            yield from self._broken(list(still), order[1:])

    def _head_to_head(self, tied: list[str]) -> dict[str, float]:
        names = set(tied)
        among = {
            name: [s for s in self._cards[name] if s.opponent in names and s.kind != "running"]
            for name in tied
        }
        met = {(name, score.opponent) for name in tied for score in among[name]}
        if not all(pair in met for pair in combinations(tied, 2)):
            return {}
        return {name: sum(score.points for score in among[name]) / 2 for name in tied}

    def _adjusted(self, name: str) -> float:
        """What a player is worth to their opponents (FIDE C.07, 16.3)."""
        points = self.points[name]
        for score in reversed(self._cards[name]) if self._fide else ():
            if not _chosen(score):
                break
            if score.kind == "absence":
                points += (self._tournament.points.draw - score.points) / 2
        return points

    def _faced(self, name: str) -> Iterator[tuple[Score, float]]:
        """Each round's opponent's points; for an unplayed one, a dummy's (FIDE C.07, 16.4)."""
        card, own = self._cards[name], self.points[name]
        for score in (each for each in card if each.kind != "running"):
            if score.opponent:
                worth = self._worth[score.opponent]
                yield score, min(own, worth) if self._fide and score.kind == "forfeit" else worth
            elif self._fide:
                yield score, min(own, self._tournament.points.draw / 2 * len(card))


def _chosen(score: Score) -> bool:
    """FIDE's voluntary unplayed round."""
    return score.kind == "absence" or (score.kind == "forfeit" and not score.share)
