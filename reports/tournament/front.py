"""The pages of the book that come from the tournament's own log."""

from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.platypus import Flowable

from engine.record.entries import Clock
from engine.table.narration.wording import span
from engine.table.title.definition import Title
from engine.table.title.presentation import capital, counted, listed, when
from engine.table.verify.trust import named
from engine.tournament import events as e
from engine.tournament.pairing import contenders, status
from engine.tournament.standings import TIE_BREAKS, Standing, wins_by_side
from engine.tournament.state import Tournament
from reports.pdf.covers import options_in_words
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
from reports.plain import lines
from reports.tournament.text import FORMATS

_PAIRING = {
    "elimination": "The bracket is seeded by rating, and the best seeds get any byes. Whoever "
    "goes further ranks higher. A single game that is drawn goes to the higher seed.",
    "round-robin": "Everyone meets everyone. A win is worth a point and a draw a half; an "
    "opponent who withdraws before the meeting forfeits it.",
    "swiss": "Players with like scores meet, and never twice. A win or a bye is worth a point, "
    "and a draw a half.",
}
_MIRROR = (
    "A match is two games, with the sides swapped. A split goes to the better score over both, "
    "and then to the higher seed."
)
_SINGLE = "Sides go by who has had them less, and then by the higher seed's preference."


def opening(
    tournament: Tournament, title: Title[Any], rows: Sequence[Standing]
) -> Iterator[Flowable]:
    created, name = tournament.created, title.presentation.name
    ended = [each for each in tournament.games.values() if each.outcome]
    wins = [f"{name(side)} {count}" for side, count in wins_by_side(tournament).items()]
    draws = sum(each.outcome is not None and each.outcome.winner is None for each in ended)
    running = f", and {len(tournament.unfinished)} unfinished" * bool(tournament.unfinished)
    yield paragraph(created.name, TITLE)
    yield paragraph(f"The book of a tournament of {title.name}", SUBTITLE)
    yield paragraph(_state(tournament, rows), RESULT)
    yield fields(
        {
            "Director": created.director,
            "Assistants": listed(tournament.assistants),
            "Dates": f"Created {when(created.at)}; last entry {when(tournament.at)}",
            "Players": str(len(rows)),
            "Rounds": str(len(tournament.rounds)),
            "Games": f"{len(ended)} played{running}",
            "Wins by side": capital("; ".join([*wins, *[f"drawn {draws}"] * bool(draws)])),
        }.items()
    )
    if tournament.rounds:
        yield from subheading("The top six" if len(rows) > 6 else "The places")
        top = [(row.place, row.player, _record(row), f"{row.points:g}") for row in rows[:6]]
        yield table(("Place", "Player", "Won, drawn, lost", "Points"), top, (1, 6, 3, 2))


def _state(tournament: Tournament, rows: Sequence[Standing]) -> str:
    if not tournament.rounds:
        return "It was called off." if tournament.closed else "Entries are open."
    if status(tournament) != "ended":
        return f"Play goes on. This is how it stands in round {len(tournament.rounds)}."
    knock_out = tournament.created.format == "elimination"
    if knock_out and len(contenders(tournament)) != 1:
        return "It ended with no winner."
    return f"{rows[0].player} won."


def rules(tournament: Tournament, title: Title[Any]) -> Iterator[Flowable]:
    created = tournament.created
    yield from heading("Rules of the event", room=200)
    yield fields(
        {
            "Format": capital(FORMATS[created.format] + ", in mirror matches" * created.mirror),
            "Scenario": f"{created.scenario}. {title.scenarios.get(created.scenario, '')}",
            "Options": options_in_words(created.options),
            "Clock": _clock(created.clock),
            "Orders": "Must be signed by their players" if created.signed else "May be unsigned",
            "Dice witness": named(created.witness) if created.witness else "none",
            "A round": counted(created.round_days, "day"),
        }.items()
    )
    yield paragraph(f"{_PAIRING[created.format]} {_MIRROR if created.mirror else _SINGLE}")
    yield paragraph(TIE_BREAKS)
    yield from map(paragraph, lines(created.about))


def _clock(clock: Clock | None) -> str:
    if clock is None:
        return "none"
    time = f"{span(clock.answer)} to answer" if clock.answer else f"{span(clock.bank or 0)} each"
    holiday = f", with {span(clock.holiday)} of holiday" * bool(clock.holiday)
    return f"{time}{holiday}; a time-out is a {clock.timeout}"


def entrants(tournament: Tournament, title: Title[Any]) -> Iterator[Flowable]:
    seeds = tournament.seeds
    field = sorted(tournament.entrants.values(), key=lambda e: seeds.get(e.player, len(seeds) + 1))
    rows = [
        (
            seeds.get(each.player, ""),
            each.player,
            "" if each.rating is None else each.rating,
            capital(title.presentation.name(each.prefers or "")),
            capital(", ".join(["stand-in"] * each.stand_in + ["withdrew"] * each.withdrawn)),
        )
        for each in field
    ]
    rated = any(each.rating is not None for each in field)
    choosy = any(each.prefers for each in field)
    header = "Seed", "Player", "Rating" * rated, "Preferred side" * choosy, ""
    yield from heading("Entrants")
    yield table(header, rows, (1, 6, 2, 3, 3))


def standings_table(rows: Sequence[Standing]) -> Iterator[Flowable]:
    header = "Place", "Player", "Points", "Won, drawn, lost", "Byes", "Head to head"
    lines = [
        (
            *(row.place, row.player + " (withdrew)" * row.withdrawn, f"{row.points:g}"),
            *(_record(row), row.byes),
            *(f"{each:g}" for each in (row.head_to_head, row.sonneborn_berger, row.buchholz)),
        )
        for row in rows
    ]
    yield from heading("Standings")
    yield table((*header, "Sonneborn-Berger", "Buchholz"), lines, (1, 5, 1.2, 2.6, 1, 2, 2.8, 1.6))


def _record(row: Standing) -> str:
    return f"{row.won}, {row.drawn}, {row.lost}"


def directions(tournament: Tournament) -> Iterator[str]:
    """What the director, or a player, decided beside the games."""
    begun = False
    for event in map(e.read_event, tournament.entries):
        match event:
            case e.RoundStarted(round=round, matches=matches):
                begun = True
                placed = [
                    " against ".join(m.players) + " (bye)" * (not m.games)
                    for m in matches
                    if m.by_hand
                ]
                words = f"Round {round} was paired by hand for {'; '.join(placed)}." * bool(placed)
            case e.Withdrew(player=player, by=by) if begun:
                how = "withdrew" if by == player else f"was withdrawn by {by}"
                words = f"{player} {how}. {event.reasons}"
            case e.DeadlineMoved(deadline=deadline):
                words = f"The deadline was moved to {when(deadline)}."
            case e.WitnessSet(witness=witness, reasons=reasons):
                new = f"the witness {named(witness)}" if witness else "no witness"
                words = f"The director gave later rounds {new}. {reasons}"
            case e.Closed(reasons=reasons):
                words = f"The director closed the event. {reasons}"
            case _:
                words = ""
        if words:
            yield f"{event.at[:10]}. {words}"
