"""Standings and results as CSV. Archives hold these, so a column is never changed or removed."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from io import StringIO

from msgspec.structs import astuple

from engine.tournament.standings import Standing, standings
from engine.tournament.state import Tournament

_RESULTS = (
    *("round", "game", "date", "title", "scenario", "first_side", "first_player", "second_side"),
    *("second_player", "winner", "loser", "winning_side", "reason", "first_score", "second_score"),
    *("stand_in", "hash", "first_substitute", "second_substitute"),
    *("ending", "begun", "level", "bracket", "first_area_id", "second_area_id", "entry"),
    *("handicap_side", "handicap"),
)
#: What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_TEXT = re.compile(r"[\s=+\-@].*|[\d\s.eE-]*\d[\d\s.-]*|true|false", re.DOTALL | re.IGNORECASE)


class _Id(str):
    """One that a spreadsheet would show as it is, though as a number."""

    @classmethod
    def of(cls, id: str | None) -> str | None:
        return cls(id) if id and re.fullmatch(r"[1-9][0-9]{0,6}(\.[0-9]{0,2}[1-9])?", id) else id


def standings_csv(tournament: Tournament) -> bytes:
    return _csv(
        Standing.__struct_fields__,
        ((*astuple(row)[:-1], _Id.of(row.area_id)) for row in standings(tournament)),
    )


def results_csv(tournament: Tournament) -> bytes:
    return _csv(_RESULTS, _results(tournament))


TABLES: dict[str, Callable[[Tournament], bytes]] = {
    "standings.csv": standings_csv,
    "results.csv": results_csv,
}


def _results(tournament: Tournament) -> Iterator[Sequence[object]]:
    created = tournament.created
    for round in tournament.rounds:
        for match, fixture in ((m, fixture) for m in round.matches for fixture in m.games):
            if (outcome := tournament.outcome(fixture)) is None:
                continue
            noted, result = tournament.games[fixture.game], tournament.results[fixture.game]
            seats, winner = result.seats, result.seats.get(result.winner or "")
            yield (
                *(round.number, fixture.game, date.fromisoformat(noted.at[:10])),
                *(created.title, round.scenario),
                *(each for side in created.sides for each in (side, seats[side])),
                *(winner, winner and next(each for each in match.players if each != winner)),
                *(result.winner, outcome.reason),
                *(outcome.scores[s] / 2 if s in outcome.scores else None for s in created.sides),
                *(match.stand_in, noted.receipt.hash),
                *map(outcome.substitutes.get, created.sides),
                *(result.ending, result.begun, result.level, match.bracket),
                *(_Id.of(tournament.entrants[seats[side]].area_id) for side in created.sides),
                noted.receipt.seq,
                *(
                    (bids.side, bids.halves / 2)
                    if (bids := noted.bids) and bids.side
                    else (None, None)
                ),
            )


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads names."""
    text = StringIO()
    csv.writer(text).writerows([header, *(map(_cell, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if type(value) is str:
        return f"'{value}" if _NOT_TEXT.fullmatch(value) else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else value
