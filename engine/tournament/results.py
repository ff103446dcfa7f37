"""What a match's games come to."""

from typing import Any, Literal, NamedTuple

from engine.table.core.types import Side
from engine.table.game import PUBLIC, Game
from engine.tournament.events import Match, Outcome
from engine.tournament.state import Tournament

#: Match points are counted in halves.
WIN, DRAW = 2, 1


class Decided(NamedTuple):
    #: None for a draw, or for an empty place in a bracket.
    winner: str | None
    how: Literal["bye", "games", "score", "seeding", "draw"]

    def points(self, player: str) -> int:
        return DRAW if self.how == "draw" else WIN * (player == self.winner)


def scores(game: Game[Any]) -> dict[Side, int]:
    """By the title's first metric, as anyone can see it; nothing for a title with none."""
    reporting = game.title.presentation.reporting
    if reporting is None or game.broken:
        return {}
    metric = next(iter(reporting.metrics(game.positions[PUBLIC])))
    return {side: round(2 * value) for side, value in metric.values.items()}


def outcome_of(game: Game[Any]) -> Outcome | None:
    table = game.table
    if not table.result:
        return None
    paired = table.created.seats
    substitutes = {side: name for side, name in table.players.items() if name != paired.get(side)}
    return Outcome(table.result.winner, table.result.reason, scores(game), substitutes)


def decide(tournament: Tournament, match: Match) -> Decided | None:
    """None while any of its games is unfinished."""
    if len(match.players) < 2:
        return Decided(match.players[0] if match.players else None, "bye")
    wins, totals = dict.fromkeys(match.players, 0), dict.fromkeys(match.players, 0)
    for fixture in match.games:
        if (outcome := tournament.outcome(fixture)) is None:
            return None
        for side, player in fixture.seats.items():
            wins[player] += side == outcome.winner
            totals[player] += outcome.scores.get(side, 0)
    if len(set(wins.values())) > 1:
        return Decided(max(wins, key=wins.__getitem__), "games")
    if not tournament.created.mirror and tournament.created.format != "elimination":
        return Decided(None, "draw")
    # In one game the sides' scores need not be of a kind, so only a mirror compares them.
    if tournament.created.mirror and len(set(totals.values())) > 1:
        return Decided(max(totals, key=totals.__getitem__), "score")
    return Decided(min(match.contenders, key=tournament.seeds.__getitem__), "seeding")
