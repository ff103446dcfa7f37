"""The book's cover, its entrants and its standings."""

from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.platypus import Flowable

from engine.table.title.definition import Title
from engine.table.title.presentation import capital, listed, when
from engine.tournament.figures import figures, wins_by_side
from engine.tournament.pairing import status
from engine.tournament.standings import Standing, winner
from engine.tournament.state import Entrant, Tournament
from engine.tournament.terms import KNOCK_OUTS
from reports.pdf.typeset import (
    RESULT,
    SUBTITLE,
    TITLE,
    fields,
    heading,
    paragraph,
    subheading,
    table,
)

_TIE_BREAKS = {
    "head-to-head": "Head to head",
    "sonneborn-berger": "Sonneborn-Berger",
    "buchholz": "Buchholz",
    "buchholz-cut-1": "Buchholz Cut-1",
}


def opening(
    tournament: Tournament, title: Title[Any], rows: Sequence[Standing]
) -> Iterator[Flowable]:
    created, name, found = tournament.created, title.presentation.name, figures(tournament, rows)
    begun = [each for each in tournament.results.values() if each.begun]
    wins = [f"{name(side)} {count}" for side, count in wins_by_side(tournament).items()]
    draws = sum(not each.winner and each.ending != "double-forfeit" for each in begun)
    others = {
        "never begun": len(tournament.results) - len(begun),
        "unfinished": len(tournament.unfinished),
    }
    games = [f"{found.games} played", *(f"{n} {words}" for words, n in others.items() if n)]
    yield paragraph(created.name, TITLE)
    yield paragraph(f"The book of a tournament of {title.name}", SUBTITLE)
    yield paragraph(_state(tournament, rows), RESULT)
    yield fields(
        {
            "Director": tournament.director,
            "Assistants": listed(tournament.assistants),
            "Dates": f"Created {when(created.at)}; last entry {when(tournament.at)}",
            "Players": str(found.players),
            "Rounds": str(len(tournament.rounds)),
            "Games": ", ".join(games),
            "Player starts": str(found.player_starts),
            "Wins by side": capital("; ".join([*wins, *[f"drawn {draws}"] * bool(draws)])),
        }.items()
    )
    if top := rows[: len(found.top_six)]:
        yield from subheading("The top six" if len(rows) > 6 else "The places")
        points = created.format not in KNOCK_OUTS
        lines = [(r.place, _name(r), _record(r), f"{r.points:g}" * points) for r in top]
        label = "Points before the play-off" if tournament.qualifiers else "Points" * points
        yield table(("Place", "Player", "Won, drawn, lost", label), lines, (1, 5, 3, 3))


def _state(tournament: Tournament, rows: Sequence[Standing]) -> str:
    if not tournament.rounds:
        return "It was called off." if tournament.closed else "Entries are open."
    if status(tournament) != "ended":
        return f"Play goes on. This is how it stands in round {len(tournament.rounds)}."
    return f"{name} won." if (name := winner(tournament, rows)) else "It ended with no winner."


def entrants(tournament: Tournament, title: Title[Any]) -> Iterator[Flowable]:
    seeds = tournament.seeds
    field = sorted(tournament.entrants.values(), key=lambda e: seeds.get(e.player, len(seeds) + 1))
    rows = [
        (
            seeds.get(each.player, ""),
            each.player,
            "" if each.rating is None else each.rating,
            each.area_id or "",
            capital(title.presentation.name(each.prefers or "")),
            capital(", ".join(_remarks(each))),
        )
        for each in field
    ]
    rated = any(each.rating is not None for each in field)
    known, choosy = any(each.area_id for each in field), any(each.prefers for each in field)
    header = "Seed", "Player", "Rating" * rated, "AREA id" * known, "Preferred side" * choosy, ""
    yield from heading("Entrants")
    yield table(header, rows, (1, 5, 1.5, 2, 3, 3))


def _remarks(entrant: Entrant) -> Iterator[str]:
    if entrant.stand_in or entrant.late:
        yield "stand-in" if entrant.stand_in else "late"
    if entrant.withdrawn:
        yield "disqualified" if entrant.disqualified else "withdrew"


def standings_table(tournament: Tournament, rows: Sequence[Standing]) -> Iterator[Flowable]:
    shown = [each for each in tournament.tie_breaks if each in _TIE_BREAKS]
    header = (
        "Place",
        "Player",
        "Points",
        "Won, drawn, lost",
        "Byes",
        *map(_TIE_BREAKS.__getitem__, shown),
    )
    lines = [
        (
            *(row.place, _name(row), f"{row.points:g}", _record(row), row.byes),
            *(f"{getattr(row, each.replace('-', '_')):g}" for each in shown),
        )
        for row in rows
    ]
    yield from heading("Standings")
    yield table(header, lines, (1, 4.6, 1.2, 2.6, 1, *(0.5 + len(each) / 7 for each in shown)))


def _name(row: Standing) -> str:
    return row.player + (" (disqualified)" if row.disqualified else " (withdrew)" * row.withdrawn)


def _record(row: Standing) -> str:
    return f"{row.won}, {row.drawn}, {row.lost}"
