"""What a game's record says, and what a match's games come to."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from engine.record.entries import Entry
from engine.table.core.state import Table
from engine.table.core.types import Side
from engine.table.game import PUBLIC, Game, fact_of
from engine.tournament.endings import seated
from engine.tournament.events import Match, Outcome, Settled
from engine.tournament.state import Tournament

#: A player's share of a match, in halves.
WIN, DRAW = 2, 1


class Decided(NamedTuple):
    #: None for a draw, a double forfeit, or an empty place in a bracket.
    winner: str | None
    how: Literal["bye", "games", "score", "seeding", "side", "draw", "double-forfeit"]

    def share(self, player: str) -> int:
        return DRAW if self.how == "draw" else WIN * (player == self.winner)


def scores(game: Game[Any]) -> dict[Side, int]:
    """By the title's first metric, as anyone can see it; nothing for a title with none."""
    reporting = game.title.presentation.reporting
    if reporting is None or game.broken:
        return {}
    metric = next(iter(reporting.metrics(game.positions[PUBLIC])))
    return {side: round(2 * value) for side, value in metric.values.items()}


def settled(table: Table) -> Settled | None:
    if not table.bidding.settled_at:
        return None
    handicap, swapped = table.bidding.handicap, table.bidding.swapped
    return Settled(swapped, handicap.side, handicap.halves) if handicap else Settled(swapped)


def paired(table: Table) -> dict[Side, str]:
    """Whose game it is on each side, whoever has taken over the seat."""
    return seated(table.created.seats, settled(table))


def outcome_of(game: Game[Any]) -> Outcome | None:
    table = game.table
    if not table.result:
        return None
    seats = paired(table)
    substitutes = {side: name for side, name in table.players.items() if name != seats.get(side)}
    return Outcome(table.result.winner, table.result.reason, scores(game), substitutes)


def absentees(entries: Sequence[Entry]) -> list[str]:
    """Who had not joined when the game ended. A seat can still be taken after that."""
    missing = set((entries[0].body or {})["seats"].values())
    absent: list[str] | None = None
    for entry in entries:
        if entry.body and entry.kind == "joined":
            missing.discard(entry.body["player"])
        elif (fact := fact_of(entry)) and fact["type"] == "resumed":
            absent = None
        elif fact and fact["type"] == "ended" and absent is None:
            absent = sorted(missing)
    return absent or []


def decide(tournament: Tournament, match: Match) -> Decided | None:
    """None while any of its games is unfinished."""
    if len(match.players) < 2:
        return Decided(match.players[0] if match.players else None, "bye")
    created, games = tournament.created, match.games
    results = [tournament.results[each.game] for each in games if each.game in tournament.results]
    if len(results) < len(games):
        return None
    if len(results) == 1 and (side := results[0].winner):
        return Decided(results[0].seats[side], "games")
    if all(each.ending == "double-forfeit" for each in results):
        return Decided(None, "double-forfeit")
    if winner := _more([each.seats[each.winner] for each in results if each.winner], match):
        return Decided(winner, "games")
    draws_to = created.draws_to if match.bracket or not created.playoff else None
    drawn = [each for each in results if not each.winner and each.ending != "double-forfeit"]
    drawn = [each for each in drawn if each.begun or not created.bids]  # Else nobody had a side.
    if winner := _more([each.seats[draws_to] for each in drawn if draws_to in each.seats], match):
        return Decided(winner, "side")
    if not (created.mirror or match.bracket or draws_to):
        return Decided(None, "draw")
    # In one game the sides' scores need not be of a kind, so only a mirror compares them.
    totals = dict.fromkeys(match.players, 0)
    for fixture, result in zip(games, results, strict=True) if created.mirror else ():
        outcome = tournament.outcome(fixture)
        for side, player in result.seats.items():
            totals[player] += outcome.scores.get(side, 0) if outcome else 0
    if len(set(totals.values())) > 1:
        return Decided(max(totals, key=totals.__getitem__), "score")
    return Decided(match.contenders[-1 if draws_to == "lower-seed" else 0], "seeding")


def _more(winners: list[str], match: Match) -> str | None:
    """The player who has more of these games."""
    return next((each for each in match.players if 2 * winners.count(each) > len(winners)), None)


def points(tournament: Tournament, match: Match, decided: Decided, player: str) -> int:
    """In halves."""
    table = tournament.points
    if decided.how in ("bye", "draw"):
        return table.bye if decided.how == "bye" else table.draw
    level = tournament.results[match.games[0].game].level
    won, lost = table.levels[level] if level else (table.win, table.loss)
    return won if player == decided.winner else lost


def meetings(tournament: Tournament) -> set[frozenset[str]]:
    pairs = (match.contenders for match in tournament.matches)
    return {frozenset(pair) for pair in pairs if len(pair) == 2}
