"""An event's terms in words, for its book."""

from collections.abc import Iterator
from typing import Any

from reportlab.platypus import Flowable

from engine.record.entries import Bids, Clock
from engine.table.narration.wording import span
from engine.table.title.definition import Title
from engine.table.title.presentation import capital, counted
from engine.table.verify.trust import named
from engine.tournament.pairing import swiss_rounds
from engine.tournament.state import Tournament
from engine.tournament.terms import KNOCK_OUTS, SEEDS
from engine.tournament.tie_breaks import in_words
from reports.pdf.covers import options_in_words
from reports.pdf.typeset import fields, heading, paragraph
from reports.plain import lines
from reports.tournament.text import FORMATS

_BRACKET = (
    "The bracket is seeded by rating, and the best seeds get any byes. Whoever goes further ranks "
    "higher."
)
_PAIRING = {
    "elimination": _BRACKET,
    "double-elimination": f"{_BRACKET} A first loss leads to the losers' bracket, and a second "
    "out of the event, so the grand final is played again if both then have one loss.",
    "round-robin": "Everyone meets everyone. An opponent who withdraws before the meeting "
    "forfeits it.",
    "swiss": "Players with like scores meet, and never twice.",
}
_MIRROR = (
    "A match is two games, with the sides swapped. A split goes to the better score over both."
)
_SINGLE = "Sides go by who has had them less, and then by the higher seed's preference."


def rules(tournament: Tournament, title: Title[Any]) -> Iterator[Flowable]:
    created = tournament.created
    scenario = f"{created.scenario}. {title.scenarios.get(created.scenario, '')}"
    if by_round := "; ".join(f"round {n}, {s}" for n, s in enumerate(created.scenarios, 1)):
        scenario = (
            f"{capital(by_round)}. Later rounds: {created.scenario}, unless one says otherwise."
        )
    terms = {
        "Format": capital(FORMATS[created.format] + ", in mirror matches" * created.mirror),
        "Scenario": scenario,
        "Options": options_in_words(created.options),
        "Points": "" if created.format in KNOCK_OUTS else _points(tournament),
        "Clock": _clock(created.clock),
        "Orders": "Must be signed by their players" if created.signed else "May be unsigned",
        "Dice witness": named(created.witness) if created.witness else "none",
        "A round": counted(created.round_days, "day"),
    }
    yield from heading("Rules of the event", room=200)
    yield fields((name, words) for name, words in terms.items() if words or name != "Points")
    yield paragraph(" ".join(_sentences(tournament, title)))
    yield paragraph(in_words(tournament))
    yield from map(paragraph, lines(created.about))


def _sentences(tournament: Tournament, title: Title[Any]) -> Iterator[str]:
    created = tournament.created
    yield _PAIRING[created.format]
    if created.format == "swiss":
        yield f"The Swiss has {counted(swiss_rounds(tournament), 'round')}."
    if created.skips:
        yield f"Each player may skip {counted(created.skips, 'round')}."
    if created.stand_in:
        yield f"Whoever would have a bye plays a stand-in, {created.stand_in}."
    if created.playoff:
        yield (
            f"The top {created.playoff} then play a knock-out, seeded by their places, with any "
            "byes for the best. It decides their places, and adds no points."
        )
    if created.third_place:
        yield "The losers of the semi-finals play for third place."
    if created.unrated is not None:
        yield f"A player with no rating is seeded at {created.unrated}."
    yield _bids(created.bids, title) if created.bids else _MIRROR if created.mirror else _SINGLE
    if created.draws_to or created.playoff or created.mirror or created.format in KNOCK_OUTS:
        taker = created.draws_to or "higher-seed"
        who = f"the {taker.replace('-', ' ')}" if taker in SEEDS else title.presentation.name(taker)
        what = "A draw in the play-off" if created.playoff else "A draw"
        yield f"{what} goes to {who}."


def _bids(bids: Bids, title: Title[Any]) -> str:
    step = title.currency.amount(bids.step_halves or 1)
    how = f"and sealed; after {counted(bids.ties or 0, 'tie')} a die decides"
    if bids.first:
        how = f"open and rising, the {bids.first.replace('-', ' ')} first"
    return (
        f"The players bid for sides, which is a house rule. Bids are in steps of {step}, {how}. "
        "The winning bid is a handicap."
    )


def _points(tournament: Tournament) -> str:
    created, table = tournament.created, tournament.points
    rows = [f"{name} {won / 2:g} and {lost / 2:g}" for name, (won, lost) in table.levels.items()]
    win = "a win with no level" if rows else "a win"
    rows += f"{win} {table.win / 2:g} and {table.loss / 2:g}", f"a draw {table.draw / 2:g} each"
    rows += [f"a bye {table.bye / 2:g}"] * (created.format == "swiss")
    rows += [f"a skipped round {table.skip / 2:g}"] * bool(created.skips or table.skip)
    return f"To the winner and the loser: {'; '.join(rows)}"


def _clock(clock: Clock | None) -> str:
    if clock is None:
        return "none"
    time = f"{span(clock.answer)} to answer" if clock.answer else f"{span(clock.bank or 0)} each"
    holiday = f", with {span(clock.holiday)} of holiday" * bool(clock.holiday)
    return f"{time}{holiday}; a time-out is a {clock.timeout}"
